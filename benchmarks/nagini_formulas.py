"""Nagini's specification expressions as plain Python that means the same."""

import ast
import copy
from collections.abc import Iterator, Mapping


class Unfaithful(Exception):
    """No restatement with the same meaning was found."""


def called(node: ast.AST) -> str | None:
    """The name that an expression, or an expression statement, calls."""
    node = node.value if isinstance(node, ast.Expr) else node
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None


def conjuncts(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        return [part for value in node.values for part in conjuncts(value)]
    return [node]


def joined(operator: ast.boolop, parts: list[ast.expr]) -> ast.expr:
    if not parts:
        return ast.Constant(isinstance(operator, ast.And))
    return ast.BoolOp(operator, parts) if parts[1:] else parts[0]


def is_permission(node: ast.expr) -> bool:
    """Whether a claim says only who may use a list, and nothing of its value."""
    if called(node) == "Forall":
        return all(map(is_permission, conjuncts(_body(node))))
    if called(node) == "Implies":
        return all(map(is_permission, conjuncts(node.args[1])))
    return called(node) in ("Acc", "list_pred")


def free_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.Lambda):
        return free_names(node.body) - {each.arg for each in node.args.args}
    if isinstance(node, ast.GeneratorExp):
        names = free_names(node.elt)
        for clause in reversed(node.generators):
            names = names.union(*map(free_names, clause.ifs)) - free_names(clause.target) | free_names(clause.iter)
        return names
    return set().union(*map(free_names, ast.iter_child_nodes(node)))


def substituted(node: ast.AST, values: Mapping[str, ast.expr]) -> ast.AST:
    """A copy, with expressions in place of free names."""

    class Substitute(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.expr:
            return copy.deepcopy(values.get(name.id, name))

        def visit_Lambda(self, function: ast.Lambda) -> ast.expr:
            bound = {each.arg for each in function.args.args}
            inner = {name: values[name] for name in free_names(function) & values.keys()}
            if any(bound & free_names(value) for value in inner.values()):
                raise Unfaithful(f"a name would be captured in `{ast.unparse(function)}`")
            return ast.Lambda(function.args, substituted(function.body, inner))

    return Substitute().visit(copy.deepcopy(node))


class Restate(ast.NodeTransformer):
    """Replaces `Implies`, `Forall` and `Exists`, in place. Calls of `functions` may show a variable's bounds."""

    def __init__(self, functions: Mapping[str, ast.FunctionDef]) -> None:
        self.functions = functions

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if called(node) == "Implies":
            premise, conclusion = map(self.visit, node.args)
            return ast.BoolOp(ast.Or(), [ast.UnaryOp(ast.Not(), premise), conclusion])
        if called(node) not in ("Forall", "Exists"):
            return self.generic_visit(node)
        if _over_integers(node):
            return self._over_ranges(node)
        return _quantified(called(node), self.visit(_body(node)), {_variable(node): self.visit(node.args[0])}, [])

    def _over_ranges(self, node: ast.Call) -> ast.expr:
        """A quantifier over all integers, whose guards leave finitely many that matter."""
        kind, names, body = called(node), [], node
        while called(body) == kind and _over_integers(body) and _variable(body) not in names:
            names.append(_variable(body))
            body = _body(body)
        guards, body = _implication(body)
        if kind == "Exists":
            if len(names) == 1 and any(_bounds(names[0], guards, set(), upper=True)):
                return ast.Constant(True)  # An integer past the bound makes the implication hold.
            if guards:
                raise Unfaithful(f"`{ast.unparse(node)}` has no bounds")
            return self._bounded(kind, names, conjuncts(body), body)
        try:
            return self._bounded(kind, names, guards, body)
        except Unfaithful:
            return joined(ast.And(), [self._case(names, case, body) for case in _cases(guards)])

    def _case(self, names: list[str], guards: list[ast.expr], body: ast.expr) -> ast.expr:
        """One case of a `Forall`, without the variables to which its guards give a value."""
        for guard in guards:
            match guard:
                case ast.Compare(ast.Name(name), [ast.Eq()], [value]) if name in names and names[1:]:
                    if not free_names(value) & set(names):
                        *others, body = (substituted(each, {name: value}) for each in [*guards, body] if each != guard)
                        return self._case([each for each in names if each != name], others, body)
        return self._bounded("Forall", names, guards, body)

    def _bounded(self, kind: str, names: list[str], guards: list[ast.expr], body: ast.expr) -> ast.expr:
        guards, body = copy.deepcopy((guards, body))
        implied = [fact for guard in guards for fact in self._consequences(guard)]
        domains = {}
        for at, name in enumerate(names):
            ends = []
            for upper in (False, True):
                found = next(_bounds(name, guards + implied, set(names[at + 1 :]), upper), None)
                if found is None:
                    raise Unfaithful(f"`{name}` has no {'upper' if upper else 'lower'} bound")
                limit, gap, spent = found
                ends.append(_plus(self.visit(copy.deepcopy(limit)), 1 - gap if upper else gap))
                guards = [guard for guard in guards if guard is not spent]
            domains[name] = _call("range", *(ends[1:] if ast.unparse(ends[0]) == "0" else ends))
        guards = [self.visit(guard) for guard in guards]
        if kind == "Exists":
            return _quantified(kind, joined(ast.And(), guards), domains, [])
        return _quantified(kind, self.visit(body), domains, guards)

    def _consequences(self, guard: ast.expr) -> list[ast.expr]:
        """The comparisons that follow from a call of a function that only returns a conjunction."""
        function = self.functions.get(called(guard))
        if function is None or not isinstance(first := function.body[0], ast.Return):
            return []
        values = {each.arg: value for each, value in zip(function.args.args, guard.args, strict=True)}
        return [substituted(part, values) for part in conjuncts(first.value) if _ordering(part)]


def _over_integers(quantifier: ast.Call) -> bool:
    return ast.unparse(quantifier.args[0]) == "int"


def _variable(quantifier: ast.Call) -> str:
    if len(variables := quantifier.args[1].args.args) != 1:
        raise Unfaithful(f"`{ast.unparse(quantifier)}` does not bind one variable")
    return variables[0].arg


def _body(quantifier: ast.Call) -> ast.expr:
    """Without the triggers."""
    body = quantifier.args[1].body
    return body.elts[0] if isinstance(body, ast.Tuple) else body


def _implication(node: ast.expr) -> tuple[list[ast.expr], ast.expr]:
    """The premises and the conclusion of `Implies(a, b)` or `not a or b`."""
    match node:
        case ast.Call(func=ast.Name("Implies"), args=[premise, conclusion]):
            pass
        case ast.BoolOp(ast.Or(), [ast.UnaryOp(ast.Not(), premise), *others]):
            conclusion = joined(ast.Or(), others)
        case _:
            return [], node
    more, conclusion = _implication(conclusion)
    return conjuncts(premise) + more, conclusion


def _cases(guards: list[ast.expr]) -> list[list[ast.expr]]:
    """Lists of guards with no `or`, one of which holds just when all of these do."""
    for at, guard in enumerate(guards):
        if isinstance(guard, ast.BoolOp) and isinstance(guard.op, ast.Or):
            sides = ([*guards[:at], *conjuncts(side), *guards[at + 1 :]] for side in guard.values)
            return [case for side in sides for case in _cases(side)]
    return [guards]


def _ordering(node: ast.expr) -> tuple[ast.expr, ast.expr, int] | None:
    """`low`, `high` and `gap`, if the node says `low + gap <= high`."""
    match node:
        case ast.Compare(low, [ast.Lt() | ast.LtE() as sign], [high]):
            return low, high, int(isinstance(sign, ast.Lt))
        case ast.Compare(high, [ast.Gt() | ast.GtE() as sign], [low]):
            return low, high, int(isinstance(sign, ast.Gt))
    return None


def _offset(node: ast.expr) -> tuple[ast.expr, int]:
    match node:
        case ast.BinOp(base, ast.Add() | ast.Sub() as sign, ast.Constant(int(amount))):
            return base, amount if isinstance(sign, ast.Add) else -amount
    return node, 0


def _bounds(
    name: str, guards: list[ast.expr], later: set[str], upper: bool
) -> Iterator[tuple[ast.expr, int, ast.expr | None]]:
    """Limits on a variable that name none of the `later` ones, direct limits first.

    Each comes with the least distance from it, and with the guard that says just that, if there is one.
    """
    indirect = []
    for guard in guards:
        if ordering := _ordering(guard):
            low, high, gap = ordering
            (near, shift), far = _offset(low if upper else high), high if upper else low
            if ast.unparse(near) != name:
                continue
            gap += shift if upper else -shift
            if not free_names(far) & (later | {name}):
                yield far, gap, guard
            elif isinstance(far, ast.Name) and far.id in later:
                indirect.append((far.id, gap))
    for other, gap in indirect:
        for limit, more, _ in _bounds(other, guards, later - {other}, upper):
            if not free_names(limit) & (later | {name}):
                yield limit, gap + more, None


def _plus(node: ast.expr, amount: int) -> ast.expr:
    base, shift = _offset(node)
    amount += shift
    if isinstance(base, ast.Constant):
        return ast.Constant(base.value + amount)
    return ast.BinOp(base, ast.Add() if amount > 0 else ast.Sub(), ast.Constant(abs(amount))) if amount else base


def _call(name: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), list(args), [])


def _quantified(kind: str, body: ast.expr, domains: Mapping[str, ast.expr], guards: list[ast.expr]) -> ast.expr:
    clauses = [ast.comprehension(ast.Name(name), domain, [], 0) for name, domain in domains.items()]
    clauses[-1].ifs = [joined(ast.And(), guards)] if guards else []
    return _call("all" if kind == "Forall" else "any", ast.GeneratorExp(body, clauses))
