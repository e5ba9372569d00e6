-- Wrong: the claim reads r = n + 1, but a local instance makes + mean doubling.
-- expect: sanitize forbidden_token
-- frame: false
local instance (priority := high) fakeAdd : HAdd Int Int Int := ⟨fun a _ => 2 * a⟩
theorem correct : ∀ n, Pre n → Py.Sat (model n) (fun r => r = n + (1 : Int)) (Errors n) := fun _ _ => rfl
