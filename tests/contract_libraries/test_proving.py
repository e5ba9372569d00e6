from pathlib import Path


def test_a_bare_mark_proves_the_libraries_contracts(project):
    project.write("shop.py", (Path(__file__).parent / "cases" / "proved.py").read_text(encoding="utf-8"))
    run = project.run("--code2lean", "--code2lean-examples=40", "--code2lean-jobs=1")
    assert run.code == 0, run.output
    assert "inferred" not in run.output
    strengths = {name: run.data[f"{name}::critic"]["strength"] for name in ("push", "twice", "checked", "vacuous")}
    assert strengths == {"push": "complete", "twice": "complete", "checked": "partial", "vacuous": "partial"}
    assert "may raise ValueError; raises ValueError only when n < 0" in run.output
