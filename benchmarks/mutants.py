"""No mutant of a proved function may pass if it behaves differently.

python benchmarks/mutants.py FOLDER MUTANTS_EACH

FOLDER is one that `contracts.py` has filled. Each mutant is put to Lean alone, with the proof of the original, so that
the gates which test on inputs cannot hide an unsound one. One that breaks its contract must be rejected.
"""

import ast
import copy
import importlib
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from running import run_pytest

from pytest_code2lean.checker import Checker, Chunk
from pytest_code2lean.gates.extract import read_subject
from pytest_code2lean.gates.mutants import replacements
from pytest_code2lean.gates.wrong_outcomes import spread
from pytest_code2lean.marking import MARKS
from pytest_code2lean.store import Entry


def mutated(source: str, name: str, count: int) -> Iterator[str]:
    """The module, with only `name` still marked, and one change in its body."""
    module = ast.parse(source)
    functions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    for other in functions.keys() - {name}:
        functions[other].decorator_list = []
    changes = [(old, new) for line in functions[name].body for old in ast.walk(line) for new in replacements(old)]
    for old, new in spread(changes, count):
        yield ast.unparse(ast.fix_missing_locations(copy.deepcopy(module, {id(old): copy.deepcopy(new)})))


def main(folder: Path, count: int) -> None:
    (scratch := folder / "mutants").mkdir(exist_ok=True)
    proofs = {}
    for path in sorted((folder / "lean_proofs").glob("*/*.lean")):
        source = (folder / f"{path.parent.name}.py").read_text("utf-8")
        for number, text in enumerate(mutated(source, path.stem, count)):
            (scratch / f"{path.stem}_{number}.py").write_text(text, "utf-8")
            proofs[f"{path.stem}_{number}"] = Entry(path).read().proof.text
    run = run_pytest(scratch, "--code2lean", "-k", "contract", "--code2lean-examples=100")
    tested = {Path(function.partition("::")[0]).stem: gates["contract"] for function, gates in run.functions.items()}
    sys.path.insert(0, str(scratch))
    counts: Counter[tuple[str, str]] = Counter()
    with Checker() as checker:
        for module, proof in proofs.items():
            importlib.import_module(module)
            translation = read_subject(MARKS[-1], module).subject.translation
            accepted = translation and not checker.check([*translation.chunks, Chunk(proof, False)]).failure
            behaviour = "keeps its contract" if tested[module]["status"] == "passed" else "breaks its contract"
            counts[behaviour, "accepted" if accepted else "rejected"] += 1
    for (behaviour, verdict), number in sorted(counts.items()):
        print(f"{behaviour} on inputs, and is {verdict} by Lean: {number}")
    sys.exit(1 if counts["breaks its contract", "accepted"] else 0)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]))
