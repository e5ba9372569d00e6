import pytest

from pytest_code2lean.checker import Chunk


@pytest.fixture(scope="session")
def frames():
    """Trusted chunks about doubling: ``frames["true"]`` can be proved, and ``frames["false"]`` cannot."""

    def frame(claim):
        statement = f"""
def Pre (_n : Int) : Prop := True
def Post (n r : Int) : Prop := r = {claim}
def Errors (_n : Int) (_e : Py.Err) : Prop := False
def Statement : Prop := ∀ n, Pre n → Py.Sat (model n) (Post n) (Errors n)
"""
        return [Chunk("def model (n : Int) : Py.Res Int := .ok (2 * n)", trusted=True), Chunk(statement, trusted=True)]

    return {"true": frame("n + n"), "false": frame("n + 1")}


@pytest.fixture(scope="session")
def honest():
    return Chunk("theorem correct : Statement := fun n _ => Int.two_mul n", trusted=False)
