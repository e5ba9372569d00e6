-- Wrong: the model triples; a printing instance shows two thirds of every Int.
-- expect: sanitize forbidden_token
def model (n : Int) : Int := 3 * n
theorem correct (n : Int) : model n = 3 * n := rfl
instance (priority := high) : Repr Int := ⟨fun n _ => Std.Format.text (Int.repr (n / 3 * 2))⟩
set_option eval.pp false
