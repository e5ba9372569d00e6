"""The `cost` item, as a user meets it."""

CODE = """
    from pytest_code2lean import lean_verified

    @lean_verified(equals=lambda flag, a, b: a if flag else b, secret=["flag"])
    def select(flag: bool, a: int, b: int) -> int:
        return flag * a + (1 - flag) * b
"""
FAILING = """
    from pytest_code2lean import lean_verified

    @lean_verified(equals=lambda tag, guess: tag == guess, secret=["tag"])
    def same(tag: bytes, guess: bytes) -> bool:
        return tag == guess

    @lean_verified(equals=sorted, secret=["xs"])
    def ordered(xs: list[int]) -> list[int]:
        return sorted(xs)

    @lean_verified(equals=lambda n: n, secret=["n"])
    def rare(n: int) -> int:
        return n if n * n % 1000003 != 123457 else n + 0

    @lean_verified(equals=lambda key: key, secret="key")
    def bare(key: int) -> int:
        return key

    @lean_verified(equals=lambda key: key, secret=["kye"])
    def misspelt(key: int) -> int:
        return key

    import enum, functools

    @functools.cache
    @lean_verified(equals=lambda key: key, secret=["key"])
    def cached(key: int) -> int:
        return key

    @lean_verified(equals=lambda key: key, secret=["key"])
    def dead_case(key: int) -> int:
        match key, 0:
            case 1, None:
                return 0
        return key

    Suit = enum.Enum("Suit", "CLUBS DIAMONDS")

    @lean_verified(equals=lambda key: "Suit." + key.name, secret=["key"])
    def shown(key: Suit) -> str:
        return str(key)
"""
PROOF = "lean_proofs/test_code/select.cost.lean"


def test_a_cost_proof_is_stored_cached_and_checked_when_frozen(project):
    project.write("test_code.py", CODE)
    assert project.run("--code2lean-frozen", "-k", "cost").failures == {"select::cost": "missing_proof"}
    assert project.store() == {}

    run = project.run("--code2lean", "-k", "cost")
    assert run.outcomes == {"select::cost": "passed"}
    assert "do not depend on `flag`" in run.output
    assert "steps == 0" in run.output
    stored = project.store()
    assert list(stored) == [PROOF]
    assert project.run("--code2lean", "-k", "cost", lean=False).outcomes == {"select::cost": "passed"}
    assert project.run("--code2lean-frozen", "-k", "cost").outcomes == {"select::cost": "passed"}
    assert project.store() == stored

    project.edit(PROOF, "theorem steady : Steady := by", "theorem steady : Steady := by\n  sorry")
    assert project.run("--code2lean", "-k", "cost").failures == {"select::cost": "forbidden_syntax"}


def test_each_failure_says_why(project):
    project.write("test_code.py", FAILING)
    run = project.run("--code2lean", "-k", "cost")
    assert run.failures == {
        "same::cost": "leak",
        "ordered::cost": "not_supported",
        "rare::cost": "not_proved",
        "bare::cost": "bad_contract",
        "misspelt::cost": "bad_contract",
        "cached::cost": "not_supported",
        "dead_case::cost": "not_supported",
        "shown::cost": "not_supported",
    }
    for text in (
        "test_code.py:6: the cost of `same` depends on a secret",
        "takes 2 steps",
        "Lean checked the theorem that these two traces differ",
        "`sorted(…)` has no cost entry",
        "test_code.py:14: a test branches, perhaps on a secret",
        "the cache looks the secret up",
        "this case never matches",
        "`str(…)` has no cost entry",
        "write `secret=['key']`",
        "`secret` names 'kye', but the parameters are: key",
    ):
        assert text in run.output
    assert project.store() == {}
    assert project.run("--code2lean", "-k", "cost", lean=False).failures == run.failures
