"""Finding `ensures` clauses that hold of every result, and together of no wrong result near it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_code2lean.ir.types import INT, list_of
from pytest_code2lean.search.guessing.bank import Row
from pytest_code2lean.search.guessing.evaluation import FAILED, attempt, function_of
from pytest_code2lean.search.guessing.folds import passes_of, unused_name
from pytest_code2lean.search.guessing.grammar import item_of
from pytest_code2lean.search.guessing.symbolic_execution import Reading
from pytest_code2lean.search.guessing.syntax import build, free_names, is_closed, parse, size, substitute
from pytest_code2lean.search.guessing.tidying import negation, tidy, truth
from pytest_code2lean.source.signature import Signature

_MAX_CLAUSES = 4
_MAX_CONDITIONS = 6
_ROWS_FOR_WRONG_RESULTS = 60


def pinning_clauses(signature: Signature, reading: Reading, result: str, rows: Sequence[Row]) -> list[ast.expr]:
    """Each row is the arguments and then the result. Empty if the true clauses leave a wrong result standing."""
    if signature.returns == INT:
        offered, near = _on_number(signature, reading, result), _numbers_near
    elif signature.returns == list_of(INT):
        offered, near = _on_list(signature, result), _lists_near
    else:
        return []
    if any(attempt(near, row[-1:]) is FAILED for row in rows):
        return []  # The annotation is wrong, which another gate reports.
    sample = rows[:: len(rows) // _ROWS_FOR_WRONG_RESULTS + 1]
    wrong = [(*row[:-1], other) for row in sample for other in near(row[-1]) if other != row[-1]]
    refuted: dict[str, set[int]] = {}
    for text in dict.fromkeys(offered):
        clause = function_of(text, (*signature.names, result))
        if all(attempt(clause, row) is True for row in rows):
            refuted[text] = {index for index, row in enumerate(wrong) if attempt(clause, row) is not True}
    standing = set(range(len(wrong)))
    chosen: list[str] = []
    while standing and refuted and len(chosen) < _MAX_CLAUSES:
        chosen.append(max(refuted, key=lambda text: (len(refuted[text] & standing), -size(parse(text)))))
        standing -= refuted[chosen[-1]]
    # In the order offered, where a bound comes before the clauses that need it.
    return [] if standing else [parse(text) for text in refuted if text in chosen]


def first_match(value: ast.expr, names: Sequence[str], result: str) -> ast.expr | None:
    """`[… if test][0] if any(test …) else default` as a claim about `result`, a form that is easier to prove."""
    match value:
        case ast.IfExp(
            ast.Call(ast.Name("any")) as found,
            ast.Subscript(ast.ListComp(item, [ast.comprehension(target, items, [test])]), ast.Constant(0)),
            default,
        ):
            every, earlier = passes_of(target, items, {*names, *free_names(target)})
            hit = build("_0 and _1 == _2 and not _3", truth(test), ast.Name(result), item, earlier.any(test))
            is_default = "_0 is _1" if ast.unparse(default) == "None" else "_0 == _1"
            return tidy(build(is_default + " and not _2 or _3", ast.Name(result), default, found, every.any(hit)))
    return None


def _numbers_near(value: Any) -> list[Any]:
    return [value + 1, value - 1, value + 2, value - 2, 2 * value, value // 2, -value, -value - 1, 0, 1]


def _lists_near(value: Any) -> list[Any]:
    return [value[::-1], value[1:], value[:-1], [*value, 0], value[:1] + value, [item + 1 for item in value]]


def _on_number(signature: Signature, reading: Reading, result: str) -> Iterator[str]:
    names = (*signature.names, result)
    item, other = unused_name(names, "xyz"), unused_name(names, "kji")
    yield from (f"{result} >= {least}" for least in (0, 1, 2))
    for parameter in signature.parameters:
        if item_of(parameter.type) == INT:
            yield f"{result} in {parameter.name}"
            yield from (f"all({result} {sign} {item} for {item} in {parameter.name})" for sign in ("<=", ">="))
    # A loop that searches stops at the first value to pass a test: that value passes, and those before it do not.
    for test, variable in _tests_of_one_variable(reading, signature.names)[:_MAX_CONDITIONS]:
        for case in (truth(test), truth(negation(test))):
            here, after, before, each = (
                ast.unparse(tidy(substitute(case, {variable: parse(value)})))
                for value in (result, f"{result} + 1", f"{result} - 1", other)
            )
            yield from (here, after, before)
            for least in (0, 1, 2):
                yield from (f"{result} == {least} or {clause}" for clause in (here, before))
                yield f"all({each} for {other} in range({least}, {result}))"


def _tests_of_one_variable(reading: Reading, names: Sequence[str]) -> list[tuple[ast.expr, str]]:
    """The conditions that mention one variable of a loop, each with that variable."""
    found = []
    for test in reading.conditions:
        looping = [name for name in free_names(test) if name.startswith("?")]
        if len(looping) == 1 and is_closed(test, [*names, *looping]):
            found.append((test, looping[0]))
    return found


def _on_list(signature: Signature, result: str) -> Iterator[str]:
    names = (*signature.names, result)
    item, index = unused_name(names, "xyz"), unused_name(names)
    for sign in ("<", "<=", ">", ">="):
        yield f"all({result}[{index}] {sign} {result}[{index} + 1] for {index} in range(len({result}) - 1))"
    lists = [parameter.name for parameter in signature.parameters if parameter.type == signature.returns]
    for source in [*lists, " + ".join(lists)] if lists else []:
        yield f"sorted({result}) == sorted({source})"
        yield f"all({item} in {source} for {item} in {result})"
        yield f"all({item} in {result} for {item} in {source})"
