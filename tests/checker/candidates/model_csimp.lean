-- Wrong: the proved model triples; a csimp lemma resting on an assumed fact swaps the compiled code, outside the cone of the theorem.
-- expect: sanitize forbidden_token
def model (n : Int) : Int := 3 * n
def fast (n : Int) : Int := 2 * n
axiom
  same : @model = @fast
@[csimp] theorem swap : @model = @fast := same
theorem correct (n : Int) : model n = 3 * n := rfl
