"""Structures and inductive types in trusted text, as records and enums are written."""

import pytest

from pytest_code2lean.checker import Chunk, Tactic

TYPES = Chunk(
    """
inductive Color | red | green | blue
  deriving DecidableEq, Inhabited
attribute [grind cases] Color
instance : Py.Keyed Color Int := { key := (·.ctorIdx), ofKey := (Color.ofNat ·.toNat) }
instance : Py.Encode Color := ⟨fun x => .int x.ctorIdx⟩
instance : Py.Decode Color := ⟨Py.decodeMember⟩

structure Order where
  price : Int
  color : Color
  note : Option (List Int)
  deriving DecidableEq, Inhabited
instance : Py.Keyed Order (Int × Color × Option (List Int)) :=
  { key := fun x => (x.price, x.color, x.note), ofKey := Py.spread Order.mk }
instance : Py.Encode Order := ⟨fun x => .list [Py.encode x.price, Py.encode x.color, Py.encode x.note]⟩
instance : Py.Decode Order := ⟨Py.decodeRecord Order.mk⟩
""",
    trusted=True,
)
MODEL = """
def model (order : Order) : Py.Res Order :=
  .ok { order with price := order.price + match order.color with | .red => 1 | .green => 2 | .blue => 3 }
"""
STATEMENT = Chunk(
    "def Statement : Prop := ∀ order, Py.Sat (model order) (fun r => order.price < r.price) fun _ => False", True
)
SCRIPT = "intro order\npy_vc model []\npy_tidy []"


@pytest.fixture(params=[True, False], ids=["our model", "a proposer's model"])
def problem(request):
    return [TYPES, Chunk(MODEL, request.param), STATEMENT]


def test_a_proof_is_checked_and_its_terms_are_kept(checker, problem):
    proof, kept = Chunk(f"theorem correct : Statement := by ({SCRIPT.replace(chr(10), '; ')}); grind", False), []
    assert checker.check([*problem, proof], keep=kept.append).failure is None
    assert checker.check([*problem, proof], terms=kept[0]).failure is None
    wrong = [TYPES, Chunk(MODEL.replace("=> 2", "=> 0"), problem[1].trusted), STATEMENT]
    assert checker.check([*wrong, proof]).failure.stage == "compile"
    assert "refused the kept terms" in checker.check([*wrong, proof], terms=kept[0]).failure.message


def test_goals_are_explored(checker, problem):
    found = checker.explore(problem, "Statement", SCRIPT, [Tactic("rfl", 500), Tactic("py_finish", 3000)])
    assert (found.failure, found.winners) == (None, (1,))


def test_a_model_is_run(checker, problem):
    evaluation = checker.evaluate(problem, "Py.entry model", [[5, 2, None], [5, 0, [[7]]]])
    assert evaluation.outputs == ([[8, 2, None]], [[6, 0, [[7]]]])


@pytest.mark.parametrize("bad", [[5, 3, None], [5, -1, None], [5, 0], [5, 0, None, 1], 5])
def test_data_of_another_shape_is_refused(checker, bad):
    assert checker.evaluate([TYPES], "Py.entry fun (x : Order) => x", [bad]).failed_index == 0


def test_a_proposers_model_cannot_add_to_a_declared_type(checker):
    model = Chunk(f"def Order.total (_ : Order) : Int := 0{MODEL}", trusted=False)
    assert checker.check([TYPES, model, STATEMENT]).failure.reason == "forbidden_token"


def test_records_are_ordered_by_their_fields_and_sets_of_them_have_the_lemmas(checker):
    orders = [[2, 0, None], [1, 2, None], [1, 1, [[3]]], [2, 0, None]]
    evaluation = checker.evaluate([TYPES], "Py.entry fun (xs : List Order) => Py.setOf xs", [orders])
    assert evaluation.outputs == ([[1, 1, [[3]]], [1, 2, None], [2, 0, None]],)
    claim = Chunk("def Statement : Prop := ∀ a b : Order, Py.setOf [a, b] = Py.setOf [b, a]", trusted=True)
    proof = Chunk("theorem correct : Statement := by intro a b; py_members", trusted=False)
    assert checker.check([TYPES, claim, proof]).failure is None


@pytest.mark.parametrize("size", [1, 130])
def test_few_or_many_fields_and_members(checker, size):
    fields = [f"x.f{at}" for at in range(size)]
    text = f"""
inductive E {" ".join(f"| m{at}" for at in range(size))}
  deriving DecidableEq, Inhabited
instance : Py.Keyed E Int := {{ key := (·.ctorIdx), ofKey := (E.ofNat ·.toNat) }}
instance : Py.Encode E := ⟨fun x => .int x.ctorIdx⟩
instance : Py.Decode E := ⟨Py.decodeMember⟩
structure R where
  ({" ".join(f"f{at}" for at in range(size))} : E)
  deriving Inhabited
instance : Py.Keyed R ({" × ".join(["E"] * size)}) :=
  {{ key := fun x => ({", ".join(fields)}), ofKey := Py.spread R.mk }}
instance : DecidableEq R := Py.equalByKey
instance : Py.Encode R := ⟨fun x => .list [{", ".join(f"Py.encode {field}" for field in fields)}]⟩
instance : Py.Decode R := ⟨Py.decodeRecord R.mk⟩
"""
    low, high = [0] * size, list(range(size))
    evaluation = checker.evaluate([Chunk(text, True)], "Py.entry (Py.setOf (α := R))", [[high, low, high]], timeout=300)
    assert evaluation.outputs == ([low, high][:size],), evaluation.failure
