"""The theorem is about the object that callers get, with its wrappers and caches."""

import pytest

WRAPPERS = """
import functools

def scaled(k):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(n):
            return k * function(n)
        return wrapper
    return decorate

def bare(function):
    return lambda x: function(x) + 0

def shifted(function):
    def wrapper(x):
        return function(x + 1)
    return wrapper

def spread(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs) + 1
    return wrapper

def memo(function):
    seen = {}
    def wrapper(n):
        if n not in seen:
            seen[n] = function(n)
        return seen[n]
    return wrapper

def on_self(function):
    @functools.wraps(function)
    def wrapper(self):
        return function(self)
    return wrapper

class Boxed:
    def __init__(self, function):
        self.function = function
    def __call__(self, n):
        return 0

def overriding(cls):
    cls.g = shifted(cls.g)
    return cls

def same(function):
    function.seen = True
    return function
"""
HEAD = "import abc, dataclasses, functools\nfrom wrappers import *\n"
TWICE = "@lean_verified(equals=lambda n: 2 * n)\ndef f(n: int) -> int:\n    return n + n\n"
MUTABLE, FROZEN = "@dataclasses.dataclass\n", "@dataclasses.dataclass(frozen=True)\n"


def indented(text):
    return "".join(f"    {line}\n" for line in text.splitlines())


def method(decorator, kind, field="x: int"):
    return f"{kind}class A:\n" + indented(f"{field}\n{decorator}\n@lean_verified\ndef f(self) -> int:\n    return 1")


def through_property(kind, field="x: int", result="1"):
    body = f"{field}\n@functools.cached_property\ndef g(self):\n    return [{result}][0]"
    return f"{kind}class A:\n{indented(body)}@lean_verified\ndef f(a: A) -> int:\n    return int(bool(a.g))\n"


def cached_rows(name, more=""):
    helper = f"@functools.cache\ndef {name}(n):\n    return [n]\n{more}\n"
    return f"{helper}@lean_verified\ndef f(n: int) -> int:\n    return {name}(n)[0]\n"


ACCEPTED = {
    "returns the function": "@same\n" + TWICE,
    "cache above": "@functools.cache\n" + TWICE,
    "cache of tuples": "@functools.lru_cache(8)\n@lean_verified\ndef f(s: str) -> tuple[str, int]:\n    return s, 1",
    "cache of a frozen self": method("@functools.cache", FROZEN),
    "cached property, marked": method("@functools.cached_property", FROZEN),
    "cached property, read": through_property(FROZEN),
    "property": method("@property", MUTABLE),
    "wrapped method": method("@on_self", MUTABLE),
    "wrapped property": method("@property\n@on_self", MUTABLE),
    "static": "class A:\n" + indented("@staticmethod\n@scaled(1)\n" + TWICE),
    "private method": "class A:\n" + indented("@staticmethod\n" + TWICE.replace("f(", "__f(")),
    "wrapped helper": "@scaled(2)\ndef g(n):\n    return n\n" + TWICE.replace("n + n", "g(n)"),
    "private cached list": cached_rows("_rows"),
    "local": "def make():\n" + indented(TWICE) + "make()",
}
REFUSED = {
    "any arguments": ("*args", "@spread\n" + TWICE),
    "any arguments, below": ("get the wrapper", TWICE.replace("def", "@spread\ndef")),
    "cached under another name": (
        "share one",
        "def _g(n):\n    return [n]\ng = functools.cache(_g)\n" + TWICE.replace("n + n", "g(n)[0]"),
    ),
    "dispatch": ("*args", "@functools.singledispatch\n" + TWICE),
    "object": ("another object", "@Boxed\n" + TWICE),
    "replaced": ("another object", TWICE + "f = abs"),
    "replaced class": ("another object", "@Boxed\nclass A:\n" + indented("@staticmethod\n" + TWICE)),
    "defined again": ("defined again", TWICE + "def f(n):\n    return 0"),
    "memo": ("state", "@memo\n" + TWICE),
    "argument from outside": ("environment", "import os\n@scaled(len(os.getenv('UNSET', 'a')))\n" + TWICE),
    "local": ("cannot be found", "def make():\n" + indented("@scaled(2)\n" + TWICE) + "make()"),
    "helper with any arguments": ("*args", "@spread\ndef g(n):\n    return n\n" + TWICE.replace("n + n", "g(n)")),
    "list argument": ("hashed", "@functools.cache\n@lean_verified\ndef f(xs: list[int]) -> int:\n    return 0"),
    "cached later": ("hashed", "@lean_verified\ndef f(xs: list[int]) -> int:\n    return 0\nf = functools.cache(f)"),
    "list result": ("share one", "@lean_verified\n@functools.cache\ndef f(n: int) -> list[int]:\n    return [n]"),
    "record result": (
        "share one",
        f"{MUTABLE}class A:\n    x: int\n@functools.cache\n@lean_verified\ndef f(n: int) -> A:\n    return A(n)",
    ),
    "self hashed by identity": ("hashed", method("@functools.cache", "")),
    "self that changes": ("old result", method("@functools.cache", "@dataclasses.dataclass(unsafe_hash=True)\n")),
    "cached property, marked": ("old result", method("@functools.cached_property", MUTABLE)),
    "cached property, read": ("old result", through_property(MUTABLE)),
    "cached property of a list": ("old result", through_property(FROZEN, "x: list[int]", "len(self.x)")),
    "cached property that is a list": ("share one", through_property(FROZEN, result="[1]")),
    "public cached list": ("share one", cached_rows("rows")),
    "changed cached list": ("share one", cached_rows("_rows", "def g():\n    _rows(1).pop()")),
    "cached list handed out": ("share one", cached_rows("_rows", "def g():\n    return _rows(1)")),
}
#: With whether the contract holds through the wrapper, and whether there is a model.
CALLED = {
    "harmless": ("@scaled(1)\n" + TWICE, True, True),
    "other names": ("@bare\n@functools.cache\n" + TWICE, True, True),
    "above": ("@scaled(2)\n" + TWICE, False, True),
    "above and below": ("@shifted\n" + TWICE.replace("def", "@scaled(1)\ndef"), False, True),
    "later": (TWICE + "f = shifted(f)", False, True),
    "class decorator": (
        "@overriding\nclass A:\n" + indented("@staticmethod\n" + TWICE.replace("f(", "g(")),
        False,
        True,
    ),
    "any arguments": ("@spread\n" + TWICE, False, False),
}


@pytest.fixture
def decorated(read_project):
    return lambda text: read_project({"wrappers": WRAPPERS, "main": HEAD + text})


@pytest.mark.parametrize("text", ACCEPTED.values(), ids=ACCEPTED)
def test_what_keeps_results_as_they_are_has_a_model(decorated, text):
    result = decorated(text).result
    assert (result.status, result.notes) == ("passed", ()), result.message


@pytest.mark.parametrize(("words", "text"), REFUSED.values(), ids=REFUSED)
def test_what_has_no_model_is_refused_by_line(decorated, words, text):
    result = decorated(text).result
    assert result.reason == "not_supported"
    assert words in result.message.partition(".py:")[2]


def test_a_wrapper_is_verified_with_the_function_or_shown_to_be_wrong(project):
    project.write("wrappers.py", WRAPPERS)
    texts = [
        text.replace("f(", f"f{n}(").replace("f = shifted(f)", f"f{n} = shifted(f{n})")
        for n, (text, *_) in enumerate(CALLED.values())
    ]
    project.write("prices.py", "from pytest_code2lean import lean_verified\n" + HEAD + "\n".join(texts))
    run = project.run("--code2lean", "--code2lean-jobs=1")
    names = ["A::g" if "class" in text else f"f{n}" for n, text in enumerate(texts)]
    cases = list(zip(names, CALLED.values(), strict=True))
    assert run.failures == {
        **{f"{name}::contract": "false" for name, (_, holds, _) in cases if not holds},
        **{f"{name}::extract": "not_supported" for name, (_, _, modelled) in cases if not modelled},
    }
    assert {"f0::axioms", "f1::axioms"} <= run.having("passed")
