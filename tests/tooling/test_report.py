import json
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from pytest_code2lean.gates.result import COMMON_GATES
from pytest_code2lean.report.as_html import render_html
from pytest_code2lean.report.findings import Finding
from pytest_code2lean.report.outcome import Outcome

CODE = """
from pytest_code2lean import lean_verified

@lean_verified(ensures=lambda n, result: result >= 0 and result in (n, -n))
def size(n: int) -> int:
    if n < 0:
        return -n
    return n

@lean_verified(equals=abs)
def wrong(n: int) -> int:
    return n
"""


def test_json_and_junit_under_xdist(project):
    project.write("sizes.py", CODE)
    run = project.run("--code2lean", "-n2", "--dist=loadscope", "--code2lean-report=out/r.json", "--junitxml=j.xml")
    report = json.loads(project.read("out/r.json"))
    assert (report["format"], report["exit_status"], run.code) == (1, 1, 1)
    assert report["counts"] == {"verified": 1, "false": 1}
    size, wrong = sorted(report["functions"], key=lambda function: function["id"])
    assert size["source"]["file"] == "sizes.py" and "def size" in size["source"]["text"]
    assert size["strength"] == "complete" and "def Statement" in size["statement"]
    assert "propext" in size["axioms"] and wrong["axioms"] is None
    assert wrong["counterexample"] == "wrong(-1)" and wrong["gates"]["compile"]["blocked_by"] == "contract"

    (case,) = ElementTree.parse(project.root / "j.xml").iterfind(".//testcase[failure][@name='contract']")
    properties = {each.get("name"): each.get("value") for each in case.iter("property")}
    assert properties == {"code2lean_theorem": "result == abs(n)", "code2lean_reason": "false"}


def test_a_report_that_cannot_be_written_fails_the_run(project):
    project.write("test_plain.py", "import pytest_code2lean as p\n@p.lean_verified\ndef f(n: int) -> int: return n")
    run = project.run("--code2lean", "--code2lean-report=r.xml", lean=False)
    assert run.code == 4 and "--code2lean-report must end in .json or .html: r.xml" in run.output
    run = project.run("--code2lean", "-k", "extract", "--code2lean-report=test_plain.py/r.json", lean=False)
    assert run.code == 4 and "could not write its report" in run.output


def parse(page):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, attributes))
    parser.handle_data = texts.append
    parser.feed(page)
    return tags, "".join(texts)


def test_source_text_stays_text():
    def page(text):
        fields = dict.fromkeys(("theorem", "statement", "message", "counterexample", "strength"), text)
        outcome = Outcome(text, "contract", "failed", "false", notes=(text,), axioms=(text,), **fields)
        return render_html([Finding(text, {"contract": outcome}, True, {"file": text, "line": 1, "text": text})], 1)

    markup = '</pre><script>a < b && "$source"</script><img src=x> &amp;'
    (tags, text), (plain_tags, plain_text) = parse(page(markup)), parse(page("PLAIN"))
    assert tags == plain_tags
    assert text == plain_text.replace("PLAIN", markup) and markup in text


@pytest.mark.parametrize(
    ("reason", "fails_the_run", "state", "note"),
    [
        ("not_proved", False, "pending", "hard; the contract held on the inputs tried"),
        ("forbidden_syntax", True, "forbidden_syntax", None),
        (None, False, "verified", "it has become provable: remove `pending='hard'`"),
    ],
)
def test_pending_functions(reason, fails_the_run, state, note):
    outcomes = {gate: Outcome("f", gate, "passed", pending="hard") for gate in COMMON_GATES}
    if reason:
        outcomes["compile"] = Outcome("f", "compile", "failed", reason, pending="hard")
    finding = Finding("f", outcomes, fails_the_run)
    assert (finding.state, next(finding.notes, None)) == (state, note)


@pytest.mark.parametrize(("status", "title"), [("passed", "Theorem"), ("skipped", "Claim")])
def test_only_what_is_proved_is_called_a_theorem(status, title):
    page = render_html([Finding("f", {"axioms": Outcome("f", "axioms", status, theorem="result == n")})], 0)
    assert f"<h3>{title}</h3><pre>result == n</pre>" in page


def test_the_critics_praise_is_left_out_under_a_false_contract():
    contract = Outcome("f", "contract", "failed", "false", notes=("2 inputs were set aside",))
    critic = Outcome("f", "critic", "passed", notes=("9 mutants killed",))
    assert list(Finding("f", {"contract": contract, "critic": critic}, True).notes) == ["2 inputs were set aside"]
