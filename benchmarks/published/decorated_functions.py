"""Unedited functions of six published projects, each with the icontract or deal contract that its authors wrote.

    CHECKOUTS=FOLDER python benchmarks/contracts.py SCRATCH benchmarks/published/decorated_functions.py

FOLDER holds a checkout of each project, under the repository's name. Their own dependencies have to be installed.

The list was fixed before any of it was tried. Candidates were a project's top-level functions with such a decorator
and with annotations of builtin types alone, outside its tests and its examples of bugs. Each project's were shuffled
with a fixed seed, and the first few were taken. A language model judged those to be pure.
"""

import importlib
import os
import sys
from pathlib import Path

from pytest_code2lean import lean_verified

#: By repository and commit: the folder to import from, and the functions.
FUNCTIONS = {
    "life4/deal@751c0a7e": (
        ".",
        "examples.min.my_min examples.sphinx.example examples.concat.concat examples.count.count",
        "examples.format.format",
    ),
    "pschanely/CrossHair@9a8e3a6b": (
        "crosshair/examples/icontract/correct_code",
        "showcase.make_csv_line showcase.csv_first_column arith.perimiter_length showcase.average",
    ),
    "Parquery/mapry@93515307": (
        ".",
        "mapry.cpp.naming.as_field mapry.naming.ucamel_case mapry.naming.camel_case",
    ),
    "Parquery/swagger-to@8ae40f89": (
        ".",
        "swagger_to.py_client._docstring swagger_to.py_client._arg_name swagger_to.elm_client._request_function_name",
    ),
    "helgster77/serenecode@4d4bcc68": (
        "src",
        "serenecode.checker.compositional_integration._parse_integration_target_list",
        "serenecode.adapters.coverage_suggestions._describe_uncovered_block",
        "serenecode.adapters.hypothesis_adapter._extract_violated_condition",
    ),
    "aas-core-works/aas-core-codegen@c641fba3": (
        ".",
        "aas_core_codegen.golang.naming._capitalize_or_leave_abbreviation aas_core_codegen.common.wrap_text_into_lines",
    ),
}

for repository, (folder, *lines) in FUNCTIONS.items():
    sys.path.append(str(Path(os.environ["CHECKOUTS"], repository.partition("/")[2].partition("@")[0], folder)))
    if "serenecode" in repository:
        importlib.import_module("serenecode.adapters.coverage_adapter")  # It is in a circle with one of those listed.
    for dotted in " ".join(lines).split():
        module, _, name = dotted.rpartition(".")
        lean_verified(getattr(importlib.import_module(module), name))
