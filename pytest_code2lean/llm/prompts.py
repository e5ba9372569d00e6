"""Filling the templates. Values are put in once, as text, and are never read as part of a template."""

import re
from importlib.resources import files
from string import Template


def fill(name: str, /, **values: object) -> str:
    return Template((files(__package__) / "templates" / f"{name}.txt").read_text(encoding="utf-8")).substitute(values)


def fenced(text: str, language: str = "") -> str:
    """The fence is longer than any in the text, so the text cannot close it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", text))])
    readable = text.encode(errors="backslashreplace").decode().strip("\n")
    return f"{fence}{language}\n{readable}\n{fence}"
