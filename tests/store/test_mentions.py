import pytest

from pytest_code2lean.stages.mentions import may_mark, may_mark_elsewhere

IMPORT = "from pytest_code2lean import lean_verified\n"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("f", "if X:\n    @lean_verified\n    def f(): ...", True),
        ("f", "try:\n    import x\nexcept ImportError:\n    pass\nelse:\n    lean_verified(equals=g)(x.f)", True),
        ("f", "with suppress(ImportError):\n    from x import f\n    lean_verified(f)", True),
        ("f", "X and lean_verified(f)", True),
        ("f", "verify = lean_verified if X else identity\n@verify\ndef f(): ...", True),
        ("f", "@(lean_verified if X else identity)\ndef f(): ...", True),
        ("f", "def register():\n    lean_verified(f)\nif X:\n    register()", True),
        ("A.f", "class A:\n    if X:\n        @lean_verified\n        def f(self): ...", True),
        ("second", "if X:\n    lean_verified(name='second')(f)", True),
        ("A.f", "if X:\n    class B:\n        @lean_verified\n        def f(self): ...", False),
        ("f", "if X:\n    @lean_verified(name='g')\n    def f(): ...", False),
        ("f", "def f(): ...\nif __name__ == '__main__':\n    print(f())", False),
        ("f", "if X:\n    @functools.cache\n    def f(): ...", False),
        ("f", "def f(): ...\n@lean_verified(equals=f)\ndef g(): ...", False),
    ],
)
def test_marks_under_a_condition(tmp_path, name, text, expected):
    (file := tmp_path / "a.py").write_text(IMPORT + text)
    assert may_mark_elsewhere(file, name) is expected


def test_a_decorator_of_the_project_s_own_may_be_a_mark(tmp_path):
    (file := tmp_path / "a.py").write_text("from compat import proved\nfrom b import g\nh = g\n@proved\ndef f(): ...")
    assert may_mark(file, "f")
    assert not may_mark(file, "g")
