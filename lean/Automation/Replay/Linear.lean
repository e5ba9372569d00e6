/-!
Linear arithmetic on rationals, for `py_replay`, whose own is on integers.

`Py.Linear.clashes` gives a conjunction with one part for each set of comparisons that cannot all hold. The search supplies
a weight for each comparison, and the kernel checks that their weighted sum says that a negative number is not negative.
-/

namespace Py.Linear

inductive Whole
  | v (index : Nat) | k (value : Nat) | neg (a : Whole) | add (a b : Whole) | sub (a b : Whole) | mul (a b : Whole)

inductive Expr
  | v (index : Nat) | k (value : Nat) | neg (a : Expr) | add (a b : Expr) | sub (a b : Expr) | mul (a b : Expr)
  | div (a b : Expr) | pow (a : Expr) (power : Nat) | cast (a : Whole)

inductive Atom
  | le (a b : Expr) | lt (a b : Expr) | eq (a b : Expr) | ile (a b : Whole) | ilt (a b : Whole) | ieq (a b : Whole)

/-- An atom by its position, which holds or does not, and its weight. -/
inductive Bounds
  | nil | yes (atom : Nat) (weight : Int) (rest : Bounds) | no (atom : Nat) (weight : Int) (rest : Bounds)

noncomputable def item (other : α) (xs : List α) : Nat → α := xs.rec (fun _ => other) fun x _ rest i => i.rec x fun i _ => rest i

variable (qs : List Rat) (ns : List Int) (atoms : List Atom)

noncomputable def Whole.value (a : Whole) : Int :=
  a.rec (item 0 ns) (OfNat.ofNat ·) (fun _ a => -a) (fun _ _ a b => a + b) (fun _ _ a b => a - b) (fun _ _ a b => a * b)

noncomputable def Expr.value (a : Expr) : Rat :=
  a.rec (item 0 qs) (OfNat.ofNat ·) (fun _ a => -a) (fun _ _ a b => a + b) (fun _ _ a b => a - b) (fun _ _ a b => a * b)
    (fun _ _ a b => a / b) (fun _ n a => a ^ n) (fun a => (a.value ns : Int))

noncomputable def Atom.Holds (a : Atom) : Prop :=
  a.rec (·.value qs ns ≤ ·.value qs ns) (·.value qs ns < ·.value qs ns) (·.value qs ns = ·.value qs ns)
    (·.value ns ≤ ·.value ns) (·.value ns < ·.value ns) (·.value ns = ·.value ns)

noncomputable def atomAt (i : Nat) : Atom := item (.ile (.k 0) (.k 0)) atoms i

noncomputable def Bounds.Clash (b : Bounds) : Prop :=
  b.rec False (fun i _ _ rest => (atomAt atoms i).Holds qs ns → rest) (fun i _ _ rest => ¬(atomAt atoms i).Holds qs ns → rest)

noncomputable def AllClash (all : List Bounds) : Prop := all.rec True fun b _ rest => b.Clash qs ns atoms ∧ rest

/-- A constant, and a weight for each unknown: an integer or a rational, by its position. -/
structure Form where
  constant : Rat
  terms : List ((Bool × Nat) × Rat) := []

noncomputable def total : List ((Bool × Nat) × Rat) → Rat
  | [] => 0
  | (key, weight) :: rest => weight * (if key.1 then ((item 0 ns key.2 : Int) : Rat) else item 0 qs key.2) + total rest

noncomputable def Form.value (f : Form) : Rat := f.constant + total qs ns f.terms

def insert (key : Bool × Nat) (weight : Rat) : List ((Bool × Nat) × Rat) → List ((Bool × Nat) × Rat)
  | [] => [(key, weight)]
  | (other, old) :: rest => if other = key then (key, old + weight) :: rest else (other, old) :: insert key weight rest

/-- `f + c * g` -/
def Form.plus (f : Form) (c : Rat) (g : Form) : Form :=
  ⟨f.constant + c * g.constant, g.terms.foldr (fun term => insert term.1 (c * term.2)) f.terms⟩

def Form.times : Form → Form → Option Form
  | ⟨c, []⟩, g | g, ⟨c, []⟩ => some (plus ⟨0, []⟩ c g)
  | _, _ => none

def Whole.form : Whole → Option Form
  | v i => some ⟨0, [((true, i), 1)]⟩
  | k n => some ⟨n, []⟩
  | neg a => a.form.map (Form.plus ⟨0, []⟩ (-1))
  | add a b => a.form.bind fun f => b.form.map (f.plus 1)
  | sub a b => a.form.bind fun f => b.form.map (f.plus (-1))
  | mul a b => a.form.bind fun f => b.form.bind f.times

def Expr.form : Expr → Option Form
  | v i => some ⟨0, [((false, i), 1)]⟩
  | k n => some ⟨n, []⟩
  | neg a => a.form.map (Form.plus ⟨0, []⟩ (-1))
  | add a b => a.form.bind fun f => b.form.map (f.plus 1)
  | sub a b => a.form.bind fun f => b.form.map (f.plus (-1))
  | mul a b => a.form.bind fun f => b.form.bind f.times
  | div a b => a.form.bind fun f => b.form.bind fun g => if g.terms = [] then some (Form.plus ⟨0, []⟩ g.constant⁻¹ f) else none
  | pow a n => a.form.bind fun f => if f.terms = [] then some ⟨f.constant ^ n, []⟩ else none
  | cast a => a.form

/-- What an atom says, or its denial, at a weight of this sign: that a term is positive (`true`), or is not negative. -/
def Atom.gap (holds negative : Bool) : Atom → Option (Expr × Bool)
  | le a b => if holds then some (.sub b a, false) else some (.sub a b, true)
  | lt a b => if holds then some (.sub b a, true) else some (.sub a b, false)
  | eq a b => if holds then some (if negative then .sub a b else .sub b a, false) else none
  | ile a b => some (.cast (if holds then .sub b a else .sub (.sub a b) (.k 1)), false)
  | ilt a b => some (.cast (if holds then .sub (.sub b a) (.k 1) else .sub a b), false)
  | ieq a b => if holds then some (.cast (if negative then .sub a b else .sub b a), false) else none

def step (a : Atom) (holds : Bool) (weight : Int) (sum : Form) (strict : Bool) (rest : Form → Bool → Bool) : Bool :=
  (a.gap holds (weight < 0)).any fun gap => gap.1.form.any fun f => weight ≠ 0 && rest (sum.plus weight.natAbs f) (strict || gap.2)

noncomputable def Bounds.check (b : Bounds) : Form → Bool → Bool :=
  b.rec (fun sum strict => sum.terms.all (·.2 = 0) && (sum.constant < 0 || (strict && sum.constant = 0)))
    (fun i weight _ rest sum strict => step (atomAt atoms i) true weight sum strict rest)
    (fun i weight _ rest sum strict => step (atomAt atoms i) false weight sum strict rest)

variable {qs ns atoms}

private theorem plus_value (f g : Form) (c : Rat) : (f.plus c g).value qs ns = f.value qs ns + c * g.value qs ns := by
  have inserted (key weight terms) : total qs ns (insert key weight terms) = total qs ns ((key, weight) :: terms) := by
    fun_induction insert key weight terms <;> simp only [total] at * <;> grind only
  have merged (terms : List _) : total qs ns (terms.foldr (fun term => insert term.1 (c * term.2)) f.terms) = total qs ns f.terms + c * total qs ns terms := by
    induction terms <;> simp only [List.foldr, total, *] <;> clear inserted <;> grind only
  simp only [Form.value, Form.plus, merged]; clear inserted merged; grind only

private theorem constant_value (c : Rat) : Form.value qs ns ⟨c, []⟩ = c := Rat.add_zero c

private theorem times_value {f g r : Form} (h : f.times g = some r) : r.value qs ns = f.value qs ns * g.value qs ns := by
  unfold Form.times at h; split at h <;> cases h <;> simp only [plus_value, constant_value, Rat.zero_add, Rat.mul_comm]

private theorem whole_value (a : Whole) : ∀ f, a.form = some f → f.value qs ns = (a.value ns : Int) := by
  induction a <;> intro f h <;> simp only [Whole.form, Option.bind_eq_some_iff, Option.map_eq_some_iff, Option.some.injEq] at h
  case v => subst h; simp [Form.value, total, Whole.value, Rat.zero_add, Rat.add_zero]
  case k => subst h; exact constant_value _
  case neg a ih => obtain ⟨g, h, rfl⟩ := h; simp [plus_value, constant_value, ih g h, Whole.value, Rat.zero_add, Rat.neg_mul]
  case add a b l r => obtain ⟨f, h, g, k, rfl⟩ := h; simp [plus_value, l f h, r g k, Whole.value]
  case sub a b l r => obtain ⟨f, h, g, k, rfl⟩ := h; simp [plus_value, l f h, r g k, Whole.value, Rat.neg_mul, Rat.sub_eq_add_neg]
  case mul a b l r => obtain ⟨f, h, g, k, both⟩ := h; simp [times_value both, l f h, r g k, Whole.value]

private theorem expr_value (a : Expr) : ∀ f, a.form = some f → f.value qs ns = a.value qs ns := by
  have plain {g : Form} (h : g.terms = []) : g.constant = g.value qs ns := by rw [Form.value, h, total, Rat.add_zero]
  induction a <;> intro f h <;>
    simp only [Expr.form, Option.bind_eq_some_iff, Option.map_eq_some_iff, Option.some.injEq, Option.ite_none_right_eq_some] at h
  case v => subst h; simp [Form.value, total, Expr.value, Rat.zero_add, Rat.add_zero]
  case k => subst h; exact constant_value _
  case neg a ih => obtain ⟨g, h, rfl⟩ := h; simp [plus_value, constant_value, ih g h, Expr.value, Rat.zero_add, Rat.neg_mul]
  case add a b l r => obtain ⟨f, h, g, k, rfl⟩ := h; simp [plus_value, l f h, r g k, Expr.value]
  case sub a b l r => obtain ⟨f, h, g, k, rfl⟩ := h; simp [plus_value, l f h, r g k, Expr.value, Rat.neg_mul, Rat.sub_eq_add_neg]
  case mul a b l r => obtain ⟨f, h, g, k, both⟩ := h; simp [times_value both, l f h, r g k, Expr.value]
  case div a b l r =>
    obtain ⟨f, h, g, k, bare, rfl⟩ := h
    rw [plus_value, constant_value, plain bare, l f h, r g k, Rat.zero_add, Rat.mul_comm]; rfl
  case pow a n ih => obtain ⟨g, h, bare, rfl⟩ := h; rw [constant_value, plain bare, ih g h]; rfl
  case cast a => exact whole_value a f h

private def Above (strict : Bool) (x : Rat) : Prop := 0 ≤ x ∧ (strict = true → 0 < x)

private theorem gap_above {a : Atom} {holds negative : Bool} {gap} (h : a.gap holds negative = some gap) (known : a.Holds qs ns ↔ holds = true) :
    Above gap.2 (gap.1.value qs ns) := by
  have whole (w : Whole) (h : 0 ≤ w.value ns) : Above false ((Expr.cast w).value qs ns) := ⟨Rat.intCast_nonneg.2 h, nofun⟩
  have less (a b : Expr) : (Expr.sub a b).value qs ns = a.value qs ns - b.value qs ns := rfl
  have fewer (a b : Whole) : (Whole.sub a b).value ns = a.value ns - b.value ns := rfl
  have one : (Whole.k 1).value ns = 1 := rfl
  cases a <;> cases holds <;> cases negative <;> cases h <;> simp only [Atom.Holds, Bool.false_eq_true, iff_false, iff_true, if_true, if_false] at known ⊢
  all_goals first
    | (with_reducible apply whole); simp only [fewer, one]; omega
    | simp only [Above, less]; clear whole less fewer one; grind only

private theorem step_sound {a : Atom} {holds weight sum strict rest} (h : step a holds weight sum strict rest = true)
    (known : a.Holds qs ns ↔ holds = true) (above : Above strict (sum.value qs ns)) :
    ∃ sum strict, rest sum strict = true ∧ Above strict (sum.value qs ns) := by
  simp only [step, Option.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨gap, found, f, form, some, later⟩ := h
  have own := gap_above found known
  have positive : (0 : Rat) < weight.natAbs := Rat.natCast_pos.2 (by omega)
  have weak := Rat.mul_nonneg (Rat.le_of_lt positive) own.1; have strong := fun h => Rat.mul_pos positive (own.2 h)
  refine ⟨_, _, later, ?_⟩
  rw [plus_value, expr_value _ _ form]; generalize (weight.natAbs : Rat) * _ = part at *
  clear own found form later known; simp only [Above, Bool.or_eq_true] at *; grind only

private theorem clash (b : Bounds) : ∀ sum strict, b.check atoms sum strict = true → Above strict (sum.value qs ns) → b.Clash qs ns atoms := by
  induction b <;> intro sum strict h above
  case nil =>
    have zero (terms : List _) (h : terms.all (·.2 = 0) = true) : total qs ns terms = 0 := by
      induction terms <;> simp_all [total, Rat.zero_add, -List.all_eq_true]
    simp only [Bounds.check, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at h
    rw [Form.value, zero _ h.1, Above] at above; have := h.2; clear zero h; exfalso; grind only
  case yes ih => exact fun known => have ⟨_, _, a, b⟩ := step_sound h (by simpa using known) above; ih _ _ a b
  case no ih => exact fun known => have ⟨_, _, a, b⟩ := step_sound h (by simpa using known) above; ih _ _ a b

theorem clashes (qs : List Rat) (ns : List Int) (atoms : List Atom) (all : List Bounds)
    (h : all.all (·.check atoms ⟨0, []⟩ false) = true) : AllClash qs ns atoms all := by
  induction all with
  | nil => trivial
  | cons b all ih =>
    rw [List.all_cons, Bool.and_eq_true] at h
    exact ⟨clash b _ _ h.1 (by rw [constant_value]; exact ⟨Rat.le_refl, nofun⟩), ih h.2⟩

theorem apart (x y : Rat) : x = y ∨ x < y ∨ y < x := by grind

end Py.Linear
