"""Goals as terms, the triggers on them, and goals about records and enums."""

import pytest

from pytest_code2lean.checker import Chunk, Label, Node
from pytest_code2lean.search.proving.goal_solver import Closer
from pytest_code2lean.search.proving.portfolio import Effort, tactics_for

TYPES = """
inductive Color | red | green | blue
  deriving DecidableEq, Inhabited
attribute [grind cases] Color
structure Order where
  price : Int
  tax : Int
  color : Color
  deriving DecidableEq, Inhabited
"""
CHUNKS = [Chunk(TYPES, trusted=True)]


def goal_of(checker, claim, **options):
    found = checker.goals(CHUNKS, claim, "intros", **options)
    assert found.failure is None
    return found.goals[0]


def node(head, *args):
    return Node(head, args)


def untyped(term):
    return node(term.head, *map(untyped, term.args)) if isinstance(term, Node) else term


@pytest.mark.parametrize(
    ("claim", "term"),
    [
        ("Py.get xs (-1) < 2 * n", node("<", node("Py.get", "xs", -1), node("*", 2, "n"))),
        ("n ∈ [1, n]", node("∋", node("list", 1, "n"), "n")),
        (f"n = -{10**30}", node("=", "n", -(10**30))),
        ("∃ n : Int, n = 0", node("∃", "n_1", node("Int"), node("=", "n_1", 0))),
        ("¬(n = 0 → False)", node("¬", node("→", node("=", "n", 0), node("False")))),
        (
            "xs.map (fun x => x) = []",
            node("=", node("List.map", node("fun", "x", node("Int"), "x"), "xs"), node("list")),
        ),
    ],
)
def test_a_goal_is_a_term_without_what_lean_infers(checker, claim, term):
    goal = goal_of(checker, f"∀ (xs : List Int) (n : Int), {claim}")
    named = checker.goals(CHUNKS, f"∀ (xs : List Int) (n : Int), {claim}", "intro xs n").goals[0]
    assert named.hypotheses == (("xs", node("List", node("Int")), False), ("n", node("Int"), False))
    assert untyped(named.target) == term
    assert [each.name for each in goal.hypotheses] == ["xs✝", "n✝"]


def test_a_term_has_its_type_and_a_proposition_has_none(checker):
    goal = goal_of(checker, "∀ xs : List Int, xs ≠ [] → xs.tail.length = 2")
    length, two = goal.target.args
    assert (goal.target.type, length.type, length.args[0].type) == (None, node("Nat"), node("List", node("Int")))
    assert two == Node("number", (2,), node("Nat"))
    assert [each.is_fact for each in goal.hypotheses] == [False, True]


def test_labels_are_data_and_are_not_printed(checker):
    claim = 'Py.Proving .step ("fn.a b", 2) 3 → Py.Raising (.other "Déjà") → True → 1 = 2 → 2 = 1'
    goal = goal_of(checker, claim)
    assert (goal.label, goal.exception, goal.text) == (Label("step", ("fn.a b", 2), 3), "Déjà", "")
    printed = goal_of(checker, claim, printed=True)
    assert (printed, printed.text) == (goal, "a✝ : 1 = 2\n⊢ 2 = 1")
    assert goal_of(checker, "Py.Raising .KeyError → False").exception == "KeyError"


def test_a_long_table_is_flat_and_a_deep_term_is_cut(checker):
    table = goal_of(checker, f"∀ i, Py.get ({list(range(1500))} : List Int) i = 0").target.args[0].args[0]
    assert untyped(table) == node("list", *range(1500))
    assert tactics_for(goal_of(checker, "∀ n : Int, " + " ∨ ".join(f"n = {k}" for k in range(600))))


@pytest.mark.parametrize(
    ("tactic", "fires", "does_not"),
    [
        ("py_expand <;> omega", "a * b = 0", "2 * a = b * 3"),
        ("py_windows", "Py.sum (Py.slice xs a b) = 0", "Py.sum xs = Py.len (Py.slice xs a b)"),
        ("py_sums <;> py_compare", "(xs.filter (· < a)).length = 0", "xs.filter (· < a) = Py.take xs xs.length"),
        (
            "py_ordered <;> py_index <;> py_finish",
            "Py.get xs a ≤ Py.get xs (a + 1) → False",
            "Py.get xs a ≤ Py.get xs (b + 1) → False",
        ),
        ("py_digit a 10 <;> py_fold <;> py_finish", "Py.str (a / 10) = xs", "Py.str (a / b) = xs"),
        ("py_shift a <;> py_next <;> py_finish", "Py.Index a → a + 1 + 1 = b", "Py.Index b → a + 1 + 1 = b"),
        (
            "py_cases a 1 12 <;> py_evaluate <;> py_finish",
            "0 < a ∧ a - 1 < 12 → a = b",
            "0 < a ∨ a - 1 < 12 → a = b",
        ),
        (
            "rename_i h'0 _; clear h'0; py_fold <;> py_finish",
            "(∀ k, Py.count xs k ≠ 7) → (∀ k, a < Py.get xs k) → ∃ k, a < Py.get xs k",
            "(∀ k ∈ xs, k ≠ 7) → (∀ k, a < Py.get xs k) → ∃ k, a < Py.get xs k",
        ),
    ],
)
def test_a_trigger_goes_by_the_terms(checker, tactic, fires, does_not):
    def tried(claim):
        (goal,) = checker.goals(CHUNKS, f"∀ (xs : List Int) (a b : Int), {claim}", "intro xs a b; intros").goals
        return [each.text for _, each in tactics_for(goal)]

    assert tactic in tried(fires)
    assert tactic not in tried(does_not)


RATE = "(match {}.color with | .red => 1 | .green => 2 | .blue => 3 : Int)"
#: The type and the body of a model of `o` and `os`, what holds of its result `r`, and the rules.
RECORDS = {
    "fields": ("Int", ".ok (o.price + o.tax)", "r - o.tax = o.price", ""),
    "update": ("Order", ".ok { o with tax := 0 }", "r.price = o.price ∧ r.tax = 0 ∧ r.color = o.color", ""),
    "equality": ("Order", "if o.tax = 0 then .ok o else .ok { o with tax := 0 }", "r = ⟨o.price, 0, o.color⟩", ""),
    "equal items": (
        "Bool",
        ".ok (decide (o = Py.get os 0))",
        "r = decide (o.price = (Py.get os 0).price ∧ o.tax = (Py.get os 0).tax ∧ o.color = (Py.get os 0).color)",
        "",
    ),
    "update back": ("Order", ".ok { o with tax := o.tax + 0 }", "r = o", ""),
    "inequality": ("Bool", ".ok (decide ({ o with tax := 1 } = o))", "r = decide (o.tax = 1)", ""),
    "chosen record": (
        "Order",
        ".ok (if o.tax < 0 then { o with tax := 0 } else o)",
        "0 ≤ r.tax ∧ r.price = o.price",
        "",
    ),
    "match": (
        "Int",
        "match o.color with | .red => .ok 1 | .green => .ok 2 | .blue => .ok 3",
        f"r = {RATE.format('o')}",
        "",
    ),
    "match in a term": ("Int", f".ok ({RATE.format('o')} * o.tax)", "0 ≤ o.tax → o.tax ≤ r", ""),
    "last member": (
        "Color",
        "if o.color = .red ∨ o.color = .green then .ok Color.blue else .ok o.color",
        "r = .blue",
        "",
    ),
    "table by position": ("Int", ".ok (Py.get ([5, 7, 9] : List Int) o.color.ctorIdx)", "r % 2 = 1", ""),
    "two members": (
        "Bool",
        ".ok (decide (o.color = (Py.get os 0).color))",
        "r = decide (o.color.ctorIdx = (Py.get os 0).color.ctorIdx)",
        "",
    ),
    "loop": (
        "Int",
        "Py.forRange ⟨1, os⟩ 0 (Py.len os) (0 : Int) (fun i t => if (Py.get os i).color = .red then Py.next (t + 1)"
        " else if (Py.get os i).color = .green then Py.next (t + 2) else Py.next (t + 3)) .ok",
        f"r = Py.sum (os.map fun x => {RATE.format('x')})",
        f"for 1 fun os _ i t => t = Py.sum ((Py.take os i).map fun x => {RATE.format('x')})",
    ),
    "loop that updates": (
        "Order",
        "Py.forRange ⟨1, os⟩ 0 (Py.len os) o (fun i o => Py.next { o with tax := o.tax + (Py.get os i).tax }) .ok",
        "r = { o with tax := o.tax + Py.sum (os.map (·.tax)) }",
        "for 1 fun os e i o => o = { e with tax := e.tax + Py.sum ((Py.take os i).map (·.tax)) }",
    ),
}


@pytest.mark.parametrize(("result", "body", "post", "rules"), RECORDS.values(), ids=RECORDS)
def test_goals_about_records_and_enums_close(checker, result, body, post, rules):
    problem = f"""
def model (o : Order) (os : List Order) : Py.Res {result} := {body}
def Statement : Prop := ∀ o os, Py.Sat (model o os) (fun r => {post}) fun _ => False
"""
    chunks, script = [*CHUNKS, Chunk(problem, True)], f"delta Statement\nintro o os\npy_vc model [{rules}]\npy_tidy []"
    closer = Closer(checker, chunks, 300)
    goals = closer.goals("Statement", script)
    left = closer.resisting("Statement", script, goals, Effort.MIDDLING)
    assert not left, closer.printed("Statement", script, left[0])
    proof = Chunk(f"theorem correct : Statement := by\n{closer.proof(script, goals)}", trusted=False)
    assert checker.check([*chunks, proof]).failure is None
