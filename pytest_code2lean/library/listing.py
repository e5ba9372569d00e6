"""The table, as Markdown for `docs/python.md`. `python -m pytest_code2lean.library.listing` prints it."""

import re
from collections import defaultdict

from pytest_code2lean.library import ROWS

_FUNCTIONS = "Functions"
_OWNERS = {"vtuple": "tuple", "bool": "int"}


def operations() -> str:
    names: defaultdict[str, set[str]] = defaultdict(set)
    for row in (row for rows in ROWS.values() for row in rows):
        if method := re.match(r"\{0\}\.(\w+)\(", row.python):
            owner = row.params[0]
            names[f"`{owner.name or _OWNERS.get(owner.kind, owner.kind)}`"].add(method[1])
        elif function := re.match(r"(?:(\w+)\.)?(\w+)\(", row.python):
            names[f"`{function[1]}`" if function[1] else _FUNCTIONS].add(function[2])
    rows = [f"| {owner} | {', '.join(f'`{name}`' for name in sorted(names[owner]))} |" for owner in sorted(names)]
    return "\n".join(["| Of | Modelled |", "|---|---|", *rows])


if __name__ == "__main__":
    print(operations())
