"""The table, as Markdown for `docs/python.md`. `python -m pytest_code2lean.library.listing` prints it."""

from collections import defaultdict

from pytest_code2lean.ir import operations as ops
from pytest_code2lean.ir.types import BOOL, INT
from pytest_code2lean.library import ROWS

_FUNCTIONS = "Functions"


def operations() -> str:
    names: defaultdict[str, set[str]] = defaultdict(set)
    for op, rows in ROWS.items():
        if isinstance(op.target, str):
            for owner in (row.params[0] for row in rows):
                names[f"`{(INT if owner == BOOL else owner).written}`"].add(op.target)
        elif op.target:
            module, _, name = ops.FUNCTIONS[op.target].rpartition(".")
            names[f"`{module}`" if module else _FUNCTIONS].add(name)
    lines = [f"| {owner} | {', '.join(f'`{name}`' for name in sorted(names[owner]))} |" for owner in sorted(names)]
    return "\n".join(["| Of | Modelled |", "|---|---|", *lines])


if __name__ == "__main__":
    print(operations())
