"""What a file has that is worth trying, found without importing it."""

import ast
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from pathlib import Path

from pytest_code2lean.scanning.declaring import CONTRACTS
from pytest_code2lean.scanning.judging import State, judge
from pytest_code2lean.scanning.loading import UNREADABLE, Loader
from pytest_code2lean.source.files import python_files

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Definition = _Function | ast.ClassDef
_MARKS = ("lean_verified", "lean_law", "lean_invariant")
#: Any other `given` may be that of Hypothesis, from a module that passes it on.
_STEP_LIBRARIES = ("behave", "pytest_bdd")
_CONSTRUCTORS = ("__init__", "__new__", "__post_init__")
#: Importing one of these runs a program, or is pytest's to do.
_PROGRAMS = ("setup.py", "__main__.py", "conftest.py")
_LOGIC = (ast.operator, ast.cmpop, ast.boolop, ast.unaryop, ast.Call, ast.Subscript, ast.If, ast.IfExp, ast.Match)


class Kind(IntEnum):
    """The most promising first."""

    LAW = 0
    CONTRACT = 1
    READY = 2
    #: Only importing its module will tell whether it has a model.
    UNDECIDED = 3
    #: It only hands a value on, as a getter does.
    TRIVIAL = 4


class Rest(StrEnum):
    """Why a function has neither a theorem nor a counterexample."""

    NOT_PROVED = "not proved"
    WEAK = "with a claim that wrong code would meet too"
    FEW_INPUTS = "with too few inputs to test on"
    NO_MODEL = "outside the modelled Python"
    UNTYPED = "without annotations"
    MARKED = "already marked"
    STUB = "constructors and stubs"
    SCRIPT = "in scripts, which importing would run"
    NOT_IMPORTED = "in modules that could not be imported"
    FAILED = "on which this package failed"
    UNSEARCHED = "tested, with no time left for a proof"
    UNTRIED = "left untried"


OUT_OF_TIME = (Rest.UNSEARCHED, Rest.UNTRIED)


@dataclass(frozen=True)
class Candidate:
    file: Path
    line: int
    #: The attributes that lead to it from its module, between dots.
    name: str
    kind: Kind
    #: A guess at the work of proving it, to compare with others.
    cost: int = 0

    @property
    def rank(self) -> tuple[object, ...]:
        return max(self.kind, Kind.CONTRACT), self.cost, self.file, self.line

    @property
    def endings(self) -> set[str]:
        """Each dotted name that it or its class may have, depending on the folder from which it is imported."""
        parts = module_stem(self.file).parts
        names = {self.name, self.name.rpartition(".")[0]} - {""}
        return {".".join((*parts[start:], name)) for start in range(1, len(parts)) for name in names}


@dataclass(frozen=True)
class Survey:
    candidates: list[Candidate] = field(default_factory=list)
    rest: Counter[Rest] = field(default_factory=Counter)
    #: Why the file cannot be read.
    problem: str = ""


def module_stem(file: Path) -> Path:
    return file.parent if file.name == "__init__.py" else file.with_suffix("")


def survey(loader: Loader, file: Path, is_test: bool) -> Survey:
    """Of a test module, only the claims count."""
    try:
        tree = _parse(file)
    except UNREADABLE as error:
        return Survey(problem=str(error))
    found, origins, plain = Survey(), _origins(tree), dict[str, _Function]()
    # Of two definitions with one name, callers get the later.
    definitions = dict(_definitions(tree))
    decorators = {name: [_dotted(each, origins) for each in node.decorator_list] for name, node in definitions.items()}
    for name, node in definitions.items():
        if isinstance(node, ast.ClassDef):
            continue
        is_public = not node.name.startswith("_") or node.name == "__init__"
        # A class's invariant is a contract of each of its public methods.
        above = [each.split(".") for each in decorators[name] + decorators.get(name.rpartition(".")[0], []) * is_public]
        size = sum(1 for _ in ast.walk(node))
        if any(each[-1] in _MARKS for each in above):
            found.rest[Rest.MARKED] += 1
        elif any(each[-1] == "given" and each[0] not in _STEP_LIBRARIES for each in above):
            found.candidates.append(Candidate(file, node.lineno, name, Kind.LAW, size))
        elif any(each[-1] in CONTRACTS.get(each[0], ()) for each in above):
            found.candidates.append(Candidate(file, node.lineno, name, Kind.CONTRACT, size))
        elif is_test:
            continue
        elif node.name in _CONSTRUCTORS or all(map(_does_nothing, node.body)):
            found.rest[Rest.STUB] += 1
        elif not _is_annotated(node, "." in name):
            found.rest[Rest.UNTYPED] += 1
        else:
            plain[name] = node
    if plain:
        _judge(loader, file, plain, found)
    if _is_script(file, tree):
        return Survey(rest=found.rest + Counter({Rest.SCRIPT: len(found.candidates)}))
    return found


def _judge(loader: Loader, file: Path, nodes: Mapping[str, _Function], found: Survey) -> None:
    loader.load(file)
    functions = {each.__qualname__: each for each in loader.declaring.functions.get(str(file), ())}
    for name, node in nodes.items():
        function = functions.get(name)
        judged = judge(function, function in loader.declaring.marked) if function else None
        if judged is None or judged.state is State.UNDECIDED:
            found.candidates.append(Candidate(file, node.lineno, name, Kind.UNDECIDED))
        elif judged.state is State.READY:
            has_logic = any(isinstance(part, _LOGIC) for line in node.body for part in ast.walk(line))
            kind = Kind.READY if has_logic else Kind.TRIVIAL
            found.candidates.append(Candidate(file, node.lineno, name, kind, judged.cost))
        else:
            rest = {State.MARKED: Rest.MARKED, State.CRASHED: Rest.FAILED, State.NEEDS_TYPES: Rest.UNTYPED}
            found.rest[rest.get(judged.state, Rest.NO_MODEL)] += 1


def marked_under(root: Path) -> set[str]:
    """The dotted names of what one module marks in another, as in `lean_law(test_cart.test_total)`."""
    marked = set()
    for file in python_files(root):
        try:
            tree = _parse(file) if b"pytest_code2lean" in file.read_bytes() else ast.Module([], [])
        except UNREADABLE:
            continue
        origins = _origins(tree)
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and _dotted(node, origins).rpartition(".")[2] in _MARKS:
                marked |= {_dotted(each, origins) for each in node.args}
    return marked


def _parse(file: Path) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(file.read_bytes(), file)
        compile(tree, file, "exec", dont_inherit=True)
    return tree


def _definitions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, _Definition]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _Definition):
            # A property's name leads to its getter.
            if not any(getattr(each, "attr", "") in ("setter", "deleter") for each in child.decorator_list):
                yield prefix + child.name, child
            if isinstance(child, ast.ClassDef):
                yield from _definitions(child, f"{prefix}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from _definitions(child, prefix)


def _origins(tree: ast.Module) -> dict[str, str]:
    """For each imported name, the dotted name that it stands for."""
    origins: dict[str, str] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                origins |= {each.asname: each.name for each in names if each.asname}
            case ast.ImportFrom(str(module), [ast.alias("*")]):
                origins |= {name: f"{module}.{name}" for name in CONTRACTS.get(module, ("given",))}
            case ast.ImportFrom(module, names):
                origins |= {each.asname or each.name: f"{module or ''}.{each.name}".lstrip(".") for each in names}
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("import_module"), [ast.Constant(str(module))])):
                origins[name] = module
    return origins


def _dotted(node: ast.expr, origins: Mapping[str, str]) -> str:
    """Of a call, that of what is called."""
    match node:
        case ast.Name(name):
            return origins.get(name, name)
        case ast.Attribute(value, name):
            return f"{_dotted(value, origins)}.{name}"
        case ast.Call(function):
            return _dotted(function, origins)
    return ""


def _does_nothing(line: ast.stmt) -> bool:
    return isinstance(line, ast.Pass | ast.Raise) or (isinstance(line, ast.Expr) and type(line.value) is ast.Constant)


def _is_annotated(node: _Function, is_method: bool) -> bool:
    parameters = [*node.args.posonlyargs, *node.args.args][is_method:] + node.args.kwonlyargs
    return node.returns is not None and all(each.annotation for each in parameters)


def _is_script(file: Path, tree: ast.Module) -> bool:
    """Also a file outside any package that calls one of its own functions for the effect, as in `main()`."""
    own = {node.name for node in tree.body if isinstance(node, _Function)}
    statements = (node.value for node in tree.body if isinstance(node, ast.Expr))
    acts = any(
        isinstance(part, ast.Call) and _dotted(part, {}) in own for each in statements for part in ast.walk(each)
    )
    marks = any(getattr(node, "module", "") == "pytest_code2lean" for node in tree.body)
    return file.name in _PROGRAMS or (acts and not marks and not file.with_name("__init__.py").exists())
