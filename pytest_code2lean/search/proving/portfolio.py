"""Which tactics are worth trying on a goal, and in what order, judging by the terms in it."""

from __future__ import annotations

from enum import IntEnum

from pytest_code2lean.checker import Goal, Node, Tactic
from pytest_code2lean.search.proving.case_splits import by_fields, by_members, by_values
from pytest_code2lean.search.proving.enumerations import enumeration
from pytest_code2lean.search.proving.relevance import distractions
from pytest_code2lean.search.proving.triggers import (
    ALWAYS,
    ANY,
    Pattern,
    anywhere,
    call,
    holding,
    hypothesis,
    in_hypotheses,
    in_target,
    number,
    same,
    stage,
    target,
    variable,
    where,
)


class Effort(IntEnum):
    CHEAP = 1
    MIDDLING = 2
    DEAR = 3


#: Every goal gets this first.
PLAIN = Tactic("py_plain", 600)

_FILTER, _RANGE = call("List.filter"), call("Py.range Py.rangeBy Py.rangeLength")
_SEVERAL = call("list", ANY, ANY)
_TABLE = call("Py.get Py.take", _SEVERAL)
_SUM = call("Py.sum Py.count Py.occurrences") | call("List.length", holding(_FILTER))
_WEIGHTED = call("Py.sum", holding(call("Py.pow")))
_COMPREHENSION = call("List.filter List.flatten Py.join Py.enumerate")
_SET = call("Py.setOf Py.union")
_OF_LISTS: Pattern = where(lambda term: isinstance(term, Node) and term.head.partition(".")[0] == "List")
_ITEM, _NEXT_ITEM = call("Py.get", same("xs"), same("k")), call("Py.get", same("xs"), call("+", same("k"), 1))
_NEIGHBOURS = call("< ≤", _ITEM, _NEXT_ITEM) | call("< ≤", call("Prod.fst", _ITEM), call("Prod.fst", _NEXT_ITEM))
_BELOW = call("ite Decidable.decide", holding(call("<", same("k"))))
_QUOTIENT = call("Py.div")
_JOINED = holding(call("++ Py.join"))
_PARSES = anywhere(call("Py.split Py.rsplit Py.partition Py.rpartition", _JOINED) | call("Py.words", ANY, _JOINED))
_CALENDAR = call("Py.Date.year Py.Date.month Py.Date.day Py.Date.monthLength Py.Date.beforeMonth")
_SHORTER = call("/", variable("n"), number("base"))

_STEP, _IN_LOOP = stage("step"), hypothesis(call("Py.Index"))
_AT_INDEX = hypothesis(call("Py.Index", variable("i")))
_LISTS = anywhere(_OF_LISTS | _RANGE)
_PRODUCTS = anywhere(call("*", ~number(), ~number()) | call("^ Py.div Py.mod Py.pow"))

#: Each is tried on the goals that fire its trigger, with a budget in heartbeats, so any machine finds the same.
_PORTFOLIO = {
    Effort.CHEAP: (
        ("py_parsed <;> py_finish", 12000, _PARSES),
        ("py_start <;> py_calendar", 9000, anywhere(_CALENDAR)),
        ("py_windows", 6000, anywhere(call("Py.sum", call("Py.slice")))),
        (
            "py_stepped",
            3000,
            in_target(call("Py.sum")) & anywhere(call("List.map", call("fun", same("k"), ANY, holding(_BELOW)))),
        ),
        ("py_letters <;> py_finish", 6000, target(call("=")) & in_target(call("Py.replace"))),
        ("py_stored", 7000, in_hypotheses(call("∋", call("Py.store")))),
        ("py_members", 9000, in_target(call("List.Perm") | call("=", ANY, _SET | call("Py.sorted", _SET)))),
        (
            "py_prefixed <;> py_evaluate <;> py_finish",
            3000,
            hypothesis(call("<+:", call("list", number()), variable())),
        ),
        ("py_extreme", 4000, target(call("=", ANY, call("Py.maximum Py.minimum", _FILTER)))),
        (
            "py_first",
            7000,
            _IN_LOOP & in_target(call("List.headD") | call("Py.get Py.minimum", call("List.map List.filter"))),
        ),
        ("py_evaluate <;> py_finish", 7000, ~_IN_LOOP & anywhere(_TABLE)),
        ("(simp only [Py.AllIn] at *) <;> py_finish", 3000, in_target(call("Py.set"))),
        ("py_index <;> py_finish", 9000, in_target(call("Py.set"))),
        ("py_weights <;> py_finish", 12000, _STEP & in_target(_WEIGHTED)),
        ("py_next <;> py_finish", 5500, _STEP),
        ("py_fold <;> py_finish", 4000, ~_STEP),
        ("py_start <;> py_finish", 2000, ALWAYS),
        ("py_selected", 4000, in_target(call("=", ANY, call("List.filter", ANY, holding(call("Py.range")))))),
        ("py_expand <;> omega", 600, _PRODUCTS),
        (
            "py_undivide <;> py_expand <;> py_finish",
            2500,
            anywhere(call("= ≤ <", holding(_QUOTIENT)) | call("= ≤ <", ANY, _QUOTIENT | call("+ - *", _QUOTIENT))),
        ),
        ("py_expand <;> py_nonlinear", 1500, _PRODUCTS),
        ("py_ordered <;> py_index <;> py_finish", 7000, in_hypotheses(_NEIGHBOURS)),
        ("py_next <;> py_index <;> py_finish", 7000, _STEP & in_target(_FILTER)),
        ("py_index <;> py_finish", 7000, _LISTS),
        ("py_sums <;> py_compare", 3500, anywhere(_SUM)),
        ("py_skips", 3500, ~_IN_LOOP & in_target(_SUM) & in_target(_RANGE)),
        (
            "py_codes <;> py_fold <;> py_finish",
            4000,
            anywhere(where(lambda term: term in (0x10FFFF, 0x110000))) | in_target(call("Py.Codes")),
        ),
    ),
    Effort.MIDDLING: (
        ("py_sums <;> py_threshold", 7000, stage("post") & target(call("=", ANY, holding(_SUM)))),
        ("py_gather", 9000, in_target(_COMPREHENSION)),
        ("py_ranges <;> py_points", 7000, in_target(call("Py.AllIn Py.AnyIn ∋"))),
        ("py_sums <;> py_horner", 9000, anywhere(_WEIGHTED)),
        ("py_sums <;> py_parts", 9000, _STEP & in_target(call("Py.sum", holding(call("*", holding(call("-"))))))),
        ("py_fold <;> py_index <;> py_finish", 9000, _LISTS),
        ("py_sums <;> py_rest", 4000, anywhere(_SUM)),
        ("py_sums <;> py_gaps", 5000, in_target(_SUM)),
        ("py_members", 9000, in_target(_SET | call("Py.lookup"))),
        (
            "py_evaluate <;> py_finish",
            4000,
            anywhere(_SEVERAL | call("Py.range Py.AllIn Py.AnyIn", number(), number()) | call("Py.pow Py.powMod")),
        ),
        ("py_start <;> py_around", 4000, anywhere(call("Py.take") | _RANGE)),
        ("py_index <;> py_expand <;> py_nonlinear", 7000, _PRODUCTS),
    ),
    Effort.DEAR: (
        ("py_start <;> py_calendar", 60_000, anywhere(_CALENDAR)),
        ("py_fold <;> grind (splits := 24)", 14000, ALWAYS),
        ("py_index <;> grind (splits := 40) (gen := 12) (ematch := 7)", 25000, _LISTS),
        ("py_codes <;> py_fold <;> py_index <;> py_finish", 9000, anywhere(call("Py.Codes"))),
        ("py_gather", 20000, anywhere(_COMPREHENSION)),
        ("py_sums <;> py_compare", 15000, anywhere(_SUM)),
        ("py_sums <;> py_rest", 15000, anywhere(_SUM)),
    ),
}
#: These go first, and are given what their trigger names.
_TAILORED = (
    (
        "py_digit {n} {base} <;> py_fold <;> py_finish",
        12000,
        in_target(call("Py.str", _SHORTER) | call("Py.signed", call("list"), number(), _SHORTER)),
    ),
    (
        "py_begun {i} <;> py_next <;> py_finish",
        9000,
        _AT_INDEX & in_target(_FILTER) & in_hypotheses(call("∧", call("=", same("i"), 0))),
    ),
    ("py_shift {i} <;> py_next <;> py_finish", 5500, _AT_INDEX & anywhere(call("+", call("+", same("i"), 1), 1))),
)
_NARROWED = ("py_windows", "py_next <;> py_finish", "py_fold <;> py_finish")


def tactics_for(goal: Goal) -> list[tuple[Effort, Tactic]]:
    """A tactic comes again only with a larger budget."""
    fitting: list[tuple[Effort, Tactic]] = []
    for text, budget, trigger in _TAILORED:
        if named := trigger.first(goal):
            fitting.append((Effort.CHEAP, Tactic(text.format_map(named), budget)))
    fitting += [*_by_kernel(goal), *_by_values(goal)]
    for effort, rows in _PORTFOLIO.items():
        fitting += [(effort, Tactic(text, budget)) for text, budget, trigger in rows if trigger.matches(goal)]
    fitting = _narrowed(goal, [*fitting, *_by_parts(goal)])
    budgets: dict[str, int] = {}
    order = []
    for effort, tactic in sorted(fitting, key=lambda each: each[0]):
        if tactic.heartbeats > budgets.get(tactic.text, 0):
            budgets[tactic.text] = tactic.heartbeats
            order.append((effort, tactic))
    return order


def is_parsing(goal: Goal) -> bool:
    """Z3 knows little of text that is joined and split again, and is slow to give up on it."""
    return _PARSES.matches(goal)


def _narrowed(goal: Goal, fitting: list[tuple[Effort, Tactic]]) -> list[tuple[Effort, Tactic]]:
    """The likeliest tactics first get the goal without the quantified facts that it probably does not need."""
    if not (clearing := distractions(goal)):
        return fitting
    usual = [tactic for effort, tactic in fitting if effort is Effort.CHEAP and tactic.text in _NARROWED]
    narrow = [(Effort.CHEAP, Tactic(f"{clearing}; {each.text}", min(each.heartbeats, 3000))) for each in usual]
    return [*narrow, *fitting]


def _by_kernel(goal: Goal) -> list[tuple[Effort, Tactic]]:
    found = enumeration(goal)
    if not found:
        return []
    last = "first | py_kernel | py_finish" if any("py_entries" in step for step in found.steps) else "py_kernel"
    return [(Effort.CHEAP if found.reads_table else Effort.MIDDLING, found.tactic(last))]


def _by_values(goal: Goal) -> list[tuple[Effort, Tactic]]:
    splits = by_values(goal)
    first = (Effort.CHEAP, 16_000, 1) if in_target(_TABLE).matches(goal) else (Effort.MIDDLING, 9000, 1)
    return [
        (effort, Tactic(" <;> ".join([*splits[:most], "py_evaluate", "py_finish"]), budget))
        for effort, budget, most in (first, (Effort.DEAR, 60_000, 2))
        if splits
    ]


def _by_parts(goal: Goal) -> list[tuple[Effort, Tactic]]:
    """In a step of a loop, the last item is split off first, since the record or the member is often that item."""
    start, members = ["py_next"] if _STEP.matches(goal) else [], by_members(goal)
    rows = (
        (Effort.CHEAP, 9000, by_fields(goal)[:4]),
        (Effort.CHEAP, 9000, members[:1]),
        (Effort.MIDDLING, 25_000, members[:2]),
        (Effort.DEAR, 80_000, members[:3]),
    )
    return [
        (effort, Tactic(" <;> ".join([*start, *splits, "py_evaluate", "py_finish"]), budget))
        for effort, budget, splits in rows
        if splits
    ]
