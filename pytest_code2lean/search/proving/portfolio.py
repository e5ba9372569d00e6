"""Which tactics are worth trying on a goal, and in what order, judging by its text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum

from pytest_code2lean.checker import Tactic
from pytest_code2lean.search.proving.relevance import distractions


class Effort(IntEnum):
    CHEAP = 1
    MIDDLING = 2
    DEAR = 3


_PRODUCT = r"\D \* \D| \^ |Py\.(div|mod|pow) "
_LIST, _SUM = r"List|Py\.range", r"(Py\.(sum|count|occurrences)\s|filter[^⊢]*\.length)"
_COMPREHENSION = r"(List\.filter|\.flatten|Py\.(join|enumerate))"
_STEP, _TABLE = r"Py\.Stage\.step", r"Py\.(get|take)\s+\[[^\]]*,"
_SAME_MEMBERS = r"⊢.*(\.Perm|=\s+Py\.(setOf|union|sorted\s+\(Py\.(union|setOf)))"
_FIRST_MATCH = r"Py\.Index.*⊢.*(\.headD|Py\.(get|minimum)\s+\(List\.(map|filter))"
_NEIGHBOURS = r"Py\.get (\S+) ([\w']+)(\)\.fst)? [<≤]\s+\(?Py\.get \1 \(\2 \+ 1\).*⊢"
_WEIGHTED = r"Py\.sum[^⊢]*Py\.pow"
#: Each is tried on the goals that match its pattern, with a budget in heartbeats, so any machine finds the same.
_PORTFOLIO = {
    Effort.CHEAP: (
        ("py_windows", 6000, r"Py\.sum\s+\(Py\.slice"),
        ("py_stepped", 3000, r"^(?=.*⊢.*Py\.sum).*List\.map\s+\(fun ([\w']+) =>[^⊢]*(if|decide) \(?\1 <"),
        ("py_stored", 7000, r"∈\s+Py\.store.*⊢"),
        ("py_members", 9000, _SAME_MEMBERS),
        ("py_prefixed <;> py_evaluate <;> py_finish", 3000, r": \[\d[^\]]*\] <\+: [\w']+\n.*⊢"),
        ("py_extreme", 4000, r"⊢ \S+ =\s+Py\.(maximum|minimum)\s+\(List\.filter"),
        ("py_first", 7000, _FIRST_MATCH),
        ("py_evaluate <;> py_finish", 7000, rf"^(?!.*Py\.Index).*{_TABLE}"),
        ("(simp only [Py.AllIn] at *) <;> py_finish", 3000, r"⊢.*Py\.set\s"),
        ("py_index <;> py_finish", 9000, r"⊢.*Py\.set\s"),
        ("py_weights <;> py_finish", 12000, rf"{_STEP}.*⊢.*{_WEIGHTED}"),
        ("py_next <;> py_finish", 5500, _STEP),
        ("py_fold <;> py_finish", 4000, rf"^(?!.*{_STEP})"),
        ("py_start <;> py_finish", 2000, ""),
        ("py_selected", 4000, r"⊢.*=\s+List\.filter.*\(Py\.range\s"),
        ("py_expand <;> omega", 600, _PRODUCT),
        ("py_undivide <;> py_expand <;> py_finish", 2500, r"[=≤<]\s+Py\.div\s|Py\.div\s[^\n]*[=≤<]"),
        ("py_expand <;> py_nonlinear", 1500, _PRODUCT),
        ("py_ordered <;> py_index <;> py_finish", 7000, _NEIGHBOURS),
        ("py_next <;> py_index <;> py_finish", 7000, rf"{_STEP}.*⊢.*filter"),
        ("py_index <;> py_finish", 7000, _LIST),
        ("py_sums <;> py_compare", 3500, _SUM),
        ("py_skips", 3500, rf"^(?!.*Py\.Index).*⊢.*{_SUM}.*Py\.range"),
        ("py_codes <;> py_fold <;> py_finish", 4000, r"111411|⊢.*Codes"),
    ),
    Effort.MIDDLING: (
        ("py_sums <;> py_threshold", 7000, rf"Stage\.post.*⊢ \S+ =\s+\S*\s*({_SUM}|↑\(List\.filter)"),
        ("py_gather", 9000, f"⊢.*{_COMPREHENSION}"),
        ("py_ranges <;> py_points", 7000, r"⊢.*(AllIn|AnyIn|∈)"),
        ("py_sums <;> py_horner", 9000, _WEIGHTED),
        ("py_sums <;> py_parts", 9000, rf"{_STEP}.*⊢.*Py\.sum.*fun.* - .* \* "),
        ("py_fold <;> py_index <;> py_finish", 9000, _LIST),
        ("py_sums <;> py_rest", 4000, _SUM),
        ("py_sums <;> py_gaps", 5000, f"⊢.*{_SUM}"),
        ("py_members", 9000, r"⊢.*Py\.(setOf|lookup|union)"),
        ("py_evaluate <;> py_finish", 4000, r"\[[^\n]*, |(range|AllIn|AnyIn) \d+ \d+|pow"),
        ("py_start <;> py_around", 4000, r"Py\.(take|range)"),
        ("py_index <;> py_expand <;> py_nonlinear", 7000, _PRODUCT),
    ),
    Effort.DEAR: (
        ("py_fold <;> grind (splits := 24)", 14000, ""),
        ("py_index <;> grind (splits := 40) (gen := 12) (ematch := 7)", 25000, _LIST),
        ("py_codes <;> py_fold <;> py_index <;> py_finish", 9000, "Codes"),
        ("py_gather", 20000, _COMPREHENSION),
        ("py_sums <;> py_compare", 15000, _SUM),
        ("py_sums <;> py_rest", 15000, _SUM),
    ),
}
#: These go first, and are given the groups of their pattern.
_TAILORED = (
    ("py_digit {} {} <;> py_fold <;> py_finish", 12000, r"⊢.*Py\.(?:str|signed \[[^\]]*\] \d+) \(([\w']+) / (\d+)\)"),
    ("py_begun {} <;> py_next <;> py_finish", 9000, r"(i\d+') = 0 ∧.*⊢.*List\.filter"),
    ("py_shift {} <;> py_next <;> py_finish", 5500, r"(i\d+') \+ 1 \+ 1\)"),
)
_NARROWED = ("py_windows", "py_next <;> py_finish", "py_fold <;> py_finish")
_FEW = 32
#: Such as `month - 1 < 12` or `i < month - 1`.
_BOUND = re.compile(r"([\w']+)(?: - (\d+))? (≤|<) ([\w']+)(?: - (\d+))?")


def tactics_for(goal: str) -> list[tuple[Effort, Tactic]]:
    """A tactic comes again only with a larger budget."""
    fitting = [(Effort.CHEAP, Tactic("py_plain", 600))]
    for text, budget, pattern in _TAILORED:
        if found := re.search(pattern, goal, re.DOTALL):
            fitting.append((Effort.CHEAP, Tactic(text.format(*found.groups()), budget)))
    fitting += _by_cases(goal)
    for effort, rows in _PORTFOLIO.items():
        fitting += [
            (effort, Tactic(text, budget)) for text, budget, pattern in rows if re.search(pattern, goal, re.DOTALL)
        ]
    fitting = _narrowed(goal, fitting)
    budgets: dict[str, int] = {}
    order = []
    for effort, tactic in sorted(fitting, key=lambda each: each[0]):
        if tactic.heartbeats > budgets.get(tactic.text, 0):
            budgets[tactic.text] = tactic.heartbeats
            order.append((effort, tactic))
    return order


def _narrowed(goal: str, fitting: list[tuple[Effort, Tactic]]) -> list[tuple[Effort, Tactic]]:
    """The likeliest tactics first get the goal without the quantified facts that it probably does not need."""
    if not (clearing := distractions(goal)):
        return fitting
    usual = [tactic for effort, tactic in fitting if effort is Effort.CHEAP and tactic.text in _NARROWED]
    narrow = [(Effort.CHEAP, Tactic(f"{clearing}; {each.text}", min(each.heartbeats, 3000))) for each in usual]
    return [fitting[0], *narrow, *fitting[1:]]


def _by_cases(goal: str) -> Iterator[tuple[Effort, Tactic]]:
    """A variable with few values, such as a month or an index into a table, can be given each in turn."""
    known = [part for line in re.findall(r"(?m)^\S+ : ([^∨→↔¬∀∃\n]*)$", goal) for part in line.split(" ∧ ")]
    facts = [found.groups() for part in known if (found := _BOUND.fullmatch(part))]
    low: dict[str, int] = {}
    high: dict[str, int] = {}
    for left, minus, sign, right, less in facts * 2:
        gap = (sign == "<") + int(less or 0) - int(minus or 0)
        most = int(right) if right.isdigit() else high.get(right)
        least = int(left) if left.isdigit() else low.get(left)
        if most is not None and not left.isdigit():
            high[left] = min(high.get(left, most - gap), most - gap)
        if least is not None and not right.isdigit():
            low[right] = max(low.get(right, 0), least + gap)
    few = [name for name in sorted(low.keys() & high.keys()) if 0 <= high[name] - low[name] < _FEW]
    words = set(re.findall(r"[\w']+", conclusion := goal.rpartition("⊢")[2]))
    few.sort(key=lambda name: (name not in words, high[name] - low[name]))
    soon = Effort.CHEAP if re.search(_TABLE, conclusion) else Effort.MIDDLING
    for effort, budget, taken in (
        (soon, 16_000 if soon is Effort.CHEAP else 9000, few[:1]),
        (Effort.DEAR, 60_000, few[:2]),
    ):
        if taken:
            splits = "".join(f"py_cases {name} {low[name]} {high[name]} <;> " for name in taken)
            yield effort, Tactic(f"{splits}py_evaluate <;> py_finish", budget)
