"""A name is read by value only if nothing in the project can change it, and it is the same in every run."""

import pytest

HEAD = "import dataclasses, enum, functools, os, random, string, sys, time, typing\n"


def marked(expression, before="", parameters="n: int"):
    return f"{HEAD}{before}\n@lean_verified\ndef f({parameters}) -> int:\n    return {expression}\n"


def own(expression, before, parameters="n: int"):
    return {"main": marked(expression, before, parameters)}


def beside(expression, other, config="X = 1\nT = [1]\nD = {'a': [1], 'b': [2]}\nclass C:\n    x = 1\n    t = [1]"):
    """`other` is never imported."""
    return {"config": config, "main": marked(expression, "import config\nfrom config import *"), "other": other}


CLASS = "class C:\n    x = 1\n    t = [1]\n"
RECORD = "@dataclasses.dataclass(frozen=True)\nclass R:\n"
ENV = "int(os.environ.get('UNSET', '1'))"
STATE = {
    "global": own("X", "X = 1\ndef g():\n    global X\n    X += 1"),
    "globals update": own("X", "X = 1\ndef g(new):\n    globals().update(new)"),
    "globals item": own("X", "X = 1\ndef g():\n    globals()['X'] = 2"),
    "globals alias": own("X", "X = 1\nscope = globals()\ndef g(k):\n    scope[k] = 2"),
    "globals passed": own("X", "X = 1\ndef put(d):\n    d['X'] = 2\ndef g():\n    put(globals())"),
    "exec": own("X", "X = 1\ndef g(text):\n    exec(text, globals())"),
    "own module": own("X", "X = 1\ndef g(k):\n    setattr(sys.modules[__name__], k, 2)"),
    "own module by alias": own("X", "X = 1\nthis = sys.modules[__name__]\ndef g():\n    this.X = 2"),
    "as a script": own("X", "X = 1\nif __name__ == '__main__':\n    X = 0"),
    "type of self": own("C.x", CLASS + "    def g(self):\n        type(self).x = 2"),
    "class of self": own("C.x", CLASS + "    def g(self):\n        self.__class__.x += 2"),
    "cls": own("C.x", CLASS + "    @classmethod\n    def g(cls, k):\n        setattr(cls, k, 2)"),
    "class list": own("len(C.t)", CLASS + "    def g(self):\n        self.t.append(2)"),
    "setattr": own("c.x", CLASS + "    def g(self, k):\n        setattr(self, k, 2)", "c: C"),
    "dict": own("c.x", CLASS + "    def g(self, **k):\n        self.__dict__.update(k)", "c: C"),
    "vars": own("c.x", CLASS + "    def g(self, **k):\n        vars(self).update(k)", "c: C"),
    "setattr in a helper": own(
        "c.x", "def put(o, k):\n    setattr(o, k, 2)\n" + CLASS + "    def g(self, k):\n        put(self, k)", "c: C"
    ),
    "through globals": own("len(T)", "T = [1]\ndef g():\n    globals()['T'].pop()"),
    "computed name": own("len(T)", "T = [1]\ndef g(k):\n    globals()[k].pop()"),
    "computed attribute": beside("len(T)", "import config\ndef g(k):\n    getattr(config, k).pop()"),
    "computed method": own("len(T)", "T = [1]\ndef g(k):\n    getattr(T, k)()"),
    "frozen": own("V.x", f"{RECORD}    x: int\nV = R(1)\ndef g():\n    object.__setattr__(V, 'x', 2)"),
    "bound method": own("len(T)", "T = [1]\nadd = T.append"),
    "partial": own("len(T)", "import bisect\nT = [1]\nadd = functools.partial(bisect.insort, T)"),
    "alias": own("len(T)", "T = [1]\nU = T\ndef g():\n    U.clear()"),
    "inside another": own("len(T)", "T = [1]\nALL = {'t': T}\ndef g(k):\n    ALL[k].clear()"),
    "items": own("len(T)", "T = [1]\nALL = {'t': T}\ndef g():\n    for k, v in ALL.items():\n        v += [1]"),
    "inside an instance": own(
        "len(T)",
        "T = [1]\nclass B:\n    def __init__(self, t):\n        self.t = t\n"
        "    def g(self):\n        self.t.pop()\nb = B(T)",
    ),
    "into an instance": own(
        "len(T)",
        "T = [1]\nclass B:\n    def __init__(self):\n        self.u = T\n    def g(self):\n        self.u.pop()",
    ),
    "default": own("len(T)", "T = [1]\ndef g(t=T):\n    t.pop()"),
    "or": own("len(T)", "T = [1]\ndef g(t=None):\n    t = t or T\n    t.pop()"),
    "changed default": own("g()", "def g(t=[1]):\n    return len(t)\ndef h(t=g.__defaults__[0]):\n    t.pop()"),
    "returned": own("len(T)", "T = [1]\ndef get():\n    return T\ndef g():\n    get().pop()"),
    "closure": own("len(T)", "T = [1]\ndef make(t):\n    return lambda: t.pop()\ng = make(T)"),
    "registering": own("len(T)", "T = []\ndef register(g):\n    T.append(1)\n    return g"),
    "cell": own(
        "get()",
        "def make():\n    k = 1\n    def put(v):\n        nonlocal k\n        k = v\n"
        "    return (lambda: k), put\nget, put = make()",
    ),
    "list in a cell": own(
        "get()", "def make():\n    t = [1]\n    return (lambda: len(t)), t.append\nget, put = make()"
    ),
    "helper": own("g()", "def g():\n    return 1\ndef h():\n    global g\n    g = lambda: 2"),
    "assigned": beside("X", "import config\ndef g():\n    config.X = 2"),
    "assigned at import": beside("config.X", "import config as c\nc.X, y = 2, 3"),
    "local import": beside("config.X", "def g():\n    import config\n    config.X = 2"),
    "by name": beside("config.X", "import sys\ndef g():\n    sys.modules['config'].X = 2"),
    "setattr elsewhere": beside("config.X", "import config\ndef g(k):\n    setattr(config, k, 2)"),
    "vars elsewhere": beside("config.X", "import config\ndef g(k):\n    vars(config).update(k)"),
    "passed module": beside("config.X", "import config\ndef put(m, k):\n    setattr(m, k, 2)\nput(config, 'X')"),
    "the reader's copy": beside("X", "import main\nmain.X = 2"),
    "appended": beside("len(T)", "import config\nconfig.T.append(2)"),
    "renamed": beside("len(T)", "from config import T as U\ndef g():\n    U[0] = 2"),
    "star": beside("len(config.T)", "from config import *\ndef g():\n    del T[0]"),
    "row": beside("len(D['a'])", "from config import D\ndef g():\n    D.get('a').append(2)"),
    "class elsewhere": beside("C.x", "from config import C\ndef g():\n    C.x = 2"),
    "subclass elsewhere": beside("len(C.t)", "import config\nclass S(config.C):\n    def g(s):\n        s.t.pop()"),
    "helper elsewhere": beside("config.g()", "import config\nconfig.g = int", "def g():\n    return 1"),
    "marked function": beside("n", "import main\nmain.f = abs"),
    "library": beside("len(string.digits)", "import string\nstring.digits = ''"),
    "snapshot": beside("Y", "import config\nconfig.X = 2", "X = 1\nY = X + 1"),
    "imported in the body": {
        "config": "X = 1\ndef g():\n    global X\n    X = 2",
        "main": "import config\n@lean_verified\ndef f() -> int:\n    from config import X\n    return X",
    },
    "instance elsewhere": {
        "config": CLASS,
        "main": marked("c.x", "from config import C", "c: C"),
        "other": "from config import C\ndef g():\n    c = C()\n    c.x = 2",
    },
}
OUTSIDE = {
    "environment": ("environment", own("X", f"X = {ENV}")),
    "chain": ("environment", own("Y", f"def g():\n    return {ENV}\nX = g()\nY = X * 2")),
    "import": ("environment", beside("X", "", "from os import getenv as e\nX = int(e('UNSET', 1))")),
    "if": ("environment", own("X", "X = 1\nif os.getenv('UNSET'):\n    X = 2")),
    "try": ("environment", own("X", "try:\n    os.environ['UNSET']\n    X = 1\nexcept KeyError:\n    X = 2")),
    "installed": ("installed", own("X", "try:\n    import absent\n    X = 1\nexcept ImportError:\n    X = 2")),
    "filled": ("environment", own("len(T)", "T = [1]\nfor k in os.environ:\n    T.append(1)")),
    "filled row": ("environment", own("N", f"T = [[1]]\nrow = T[0]\nrow.append({ENV})\nN = sum(T[0])")),
    "filled by a helper": ("environment", own("len(T)", f"T = [1]\ndef _g():\n    T.append({ENV})\n_g()")),
    "filled as an argument": ("environment", own("len(T)", f"T = [1]\ndef g(t):\n    t.append({ENV})\ng(T)")),
    "globals": ("environment", own("X", "X = 1\nglobals().update({k: 1 for k in os.environ if k == 'X'})")),
    "class": ("environment", own("C.x", f"class C:\n    x = {ENV}")),
    "through an instance": ("environment", own("c.x", f"class C:\n    x = {ENV}", "c: C")),
    "set on a class": ("environment", own("C.x", f"{CLASS}C.x = {ENV}")),
    "settings": ("environment", own("X", f"class S:\n    def __init__(s):\n        s.x = {ENV}\nX = S().x")),
    "method": ("environment", own("X", f"class S:\n    def x(s):\n        return {ENV}\ns = S()\nX = s.x()")),
    "record": ("environment", own("V.x", f"{RECORD}    x: int = {ENV}\nV = R()")),
    "field": ("environment", own("R().x", f"{RECORD}    x: int = {ENV}")),
    "enum": ("environment", own("E.A.value", f"class E(enum.Enum):\n    A = {ENV}")),
    "enum argument": ("environment", own("e.value", f"E = enum.Enum('E', dict(A={ENV}))", "e: E")),
    "default": ("environment", own("g()", f"def g(k={ENV}):\n    return k")),
    "closure": ("environment", own("g()", f"def make(k):\n    return lambda: k\ng = make({ENV})")),
    "bound": ("environment", own("n", f"from annotated_types import Ge\nX = {ENV}", "n: typing.Annotated[int, Ge(X)]")),
    "bound in text": ("environment", own("n", f"X = {ENV}\nN = typing.Literal[X]", "n: 'N'")),
    "def": ("platform", own("g()", "if os.name == 'nt':\n    def g(): return 1\nelse:\n    def g(): return 2")),
    "class decorator": (
        "environment",
        own("C.x", f"def read(cls):\n    setattr(cls, 'X'.lower(), {ENV})\n    return cls\n@read\n{CLASS}"),
    ),
    "decorator": (
        "environment",
        own(
            "g()",
            "def maybe(g):\n    if os.getenv('UNSET'):\n        return int\n    return g\n"
            "@maybe\ndef g():\n    return 1",
        ),
    ),
    "imported by a helper": (
        "environment",
        beside("Y", "", f"import os\nX = {ENV}\ndef g():\n    from config import X\n    return X\nY = g()"),
    ),
    "copy of a registry": (
        "environment",
        own("N", "T = []\ndef add():\n    T.append(1)\nif os.getenv('UNSET'):\n    add()\nN = len(T)"),
    ),
    "after a return": (
        "environment",
        own("X", "X = 1\ndef _g():\n    global X\n    if os.getenv('UNSET'):\n        return\n    X = 2\n_g()"),
    ),
    "local settings": ("installed", own("X", "X = 1\ntry:\n    from absent import *\nexcept ImportError:\n    pass")),
    "choice": ("environment", own("g(n, 0)", "g = min if os.getenv('UNSET') else max")),
    "arguments": ("command line", own("X", "X = len(sys.argv)")),
    "arguments, directly": ("command line", own("len(sys.argv)", "")),
    "imported": ("platform", own("len(sep)", "from os import sep")),
    "file": ("file", own("X", "with open(__file__) as file:\n    X = len(file.read())")),
    "local time": ("clock", own("X", "import datetime\nX = int(datetime.datetime(2020, 1, 1).timestamp())")),
    "clock": ("clock", own("X", "import datetime\nX = datetime.date.today().year")),
    "chance": ("chance", own("T[0]", "T = [1, 2]\nrandom.shuffle(T)")),
    "hash": ("hashing", own("X", "X = hash('a')")),
    "set": ("order of a set", own("len(T[0])", "S = {'a', 'bc'}\nT = list(S)")),
    "keys from a set": ("order of a set", own("list(D.values())[0]", "D = {c: ord(c) for c in set('ab')}")),
    "set in a loop": ("order of a set", own("D['a']", "D = {}\nfor i, k in enumerate(set('ab')):\n    D[k] = i")),
    "set in a helper": ("order of a set", own("len(X)", "def g(s):\n    return ''.join(s)\nX = g({'a', 'b'})")),
}
CONSTANT = {
    "comprehension": own("T[1]", "T = [k * k for k in range(4)]"),
    "loop": own("T[1]", "T = []\nfor k in range(4):\n    T.append(k)\nT.sort()\ndel k"),
    "helper": own("T[1]", "def g(k):\n    t = []\n    t.append(k)\n    print(t)\n    return t * 2\nT = g(3)"),
    "filled by a helper": own("T[0]", "T = []\ndef _g():\n    T.append(1)\n_g()"),
    "filled as an argument": own("T[0]", "T = []\ndef g(t):\n    t.append(1)\ng(T)"),
    "library": own("D['1'] + len(string.digits)", "D = {c: i for i, c in enumerate(string.digits)}"),
    "duration": own("X", "import datetime, math\nX = datetime.timedelta(weeks=1).days + math.isqrt(4)"),
    "seeded": own("X", "X = random.Random(1).randrange(9)"),
    "sorted set": own("len(T) + len(S)", "S = frozenset('ab') | {'c'}\nT = sorted(c.upper() for c in S)"),
    "keyed by a set": own("D['a'] + D.get('c', 0) + ('b' in D)", "D = {c: ord(c) for c in set('ab')}"),
    "set of integers": own("T[0]", "T = list({1, 2})"),
    "beside the environment": own("X", f"Y = {ENV}\nX = 1\nif Y:\n    print(X)"),
    "class beside it": own("C.x + c.x", f"{CLASS}    y = {ENV}", "c: C"),
    "record with a clock": own("V.x", f"{RECORD}    x: int\n    def age(s):\n        return time.time()\nV = R(1)"),
    "given field": own("R(2).x", f"{RECORD}    x: int = {ENV}"),
    "given argument": own("g(2)", f"def g(k={ENV}):\n    return k"),
    "closure": own("g()", "def make(k):\n    return lambda: k\ng = make(2)"),
    "by version": own("gcd(n, 2)", "if sys.version_info > (3,):\n    from math import gcd\nelse:\n    gcd = None"),
    "start of a sum": own("X", f"X = 1\ny = X\ny += {ENV}"),
    "property that is set": own(
        "c.x",
        "class C:\n    @property\n    def x(s):\n        return 1\n"
        "    @x.setter\n    def x(s, v):\n        pass\ndef g(c: C):\n    c.x = 2",
        "c: C",
    ),
    "fallback import": own("gcd(n, 2)", "try:\n    from math import gcd\nexcept ImportError:\n    gcd = None"),
    "read": own(
        "len(T) + len(D)",
        "import json\nT = [1]\nD = {'a': [1]}\ndef g(log, out):\n    log.info('%s', T)\n    json.dumps(D)\n"
        "    u = list(T)\n    u.append(1)\n    v = T[:] + T\n    v.pop()\n    out.extend(T)\n    out.pop()\n"
        "    e = {**D}\n    e['b'] = 1\n    for k, row in D.items():\n        k += 'x'\n        print(row[0])\n"
        "    return T",
    ),
    "a local of that name": own("len(T)", "T = [1]\ndef g():\n    T = []\n    T.append(1)"),
    "a neighbour in a dict": own("len(T)", "T = [1]\nALL = {'t': T, 'u': []}\ndef g():\n    ALL['u'].clear()"),
    "globals, read": own("X", "X = 1\ndef g(k):\n    return globals()[k]"),
    "globals, another name": own("X", "X = 1\ndef g(k):\n    globals()['Y'] = globals()[f'on_{k}'] = 1"),
    "an instance's own": own("C.x", CLASS + "    def g(self, k):\n        self.x = 2\n        setattr(self, k, 2)"),
    "unrelated": beside(
        "X + len(T) + C.x",
        "import config\nX = 1\nT = []\nclass B:\n    def g(self, o, k):\n        setattr(o, k, 1)\n"
        "        setattr(self, k, 1)\n        globals().update(o)\n        type(self).x = 1\n"
        "        T.append(config.X)",
    ),
    "tests": {**beside("config.X + len(T)", ""), "test_it": "import config\nconfig.X = 2\nconfig.T.pop()"},
}


@pytest.mark.parametrize("files", STATE.values(), ids=STATE)
def test_what_the_project_can_change_is_refused(read_project, files):
    result = read_project(files).result
    assert result.reason == "not_supported"
    assert "main.py:" in result.message
    assert "is state that line" in result.message or "a variable that changes" in result.message


@pytest.mark.parametrize(("source", "files"), OUTSIDE.values(), ids=OUTSIDE)
def test_what_comes_from_outside_is_refused(read_project, source, files):
    result = read_project(files).result
    assert result.reason == "not_supported"
    assert source in result.message.partition("main.py:")[2]


@pytest.mark.parametrize("files", CONSTANT.values(), ids=CONSTANT)
def test_constants_are_read(read_project, files):
    result = read_project(files).result
    assert result.status == "passed", result.message


def test_the_largest_size_is_a_premise(read_project):
    spec = read_project(own("min(n, TOP)", "TOP = sys.maxsize")).subject.spec
    assert spec.premises == (f"sys.maxsize == {2**63 - 1}",)


def test_a_file_is_searched_however_it_was_saved(read_project):
    other = "# coding: latin-1\r\nimport config\r\ndef g():\r\n\t(\r\n\t\tconfig.é,\r\n\t) = [2]\r\n".encode("latin-1")
    assert "line 5 of other.py" in read_project(beside("config.é", other, "é = 1")).result.message
