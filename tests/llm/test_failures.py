"""What goes wrong on the way to a model, and what it costs."""

import pytest

from pytest_code2lean.llm import Client, Endpoint, Limits, Message, ModelFailure, read_endpoint
from pytest_code2lean.plugin.activation import read_settings

HEADER = "from pytest_code2lean import lean_verified\n"
PROOF = "delta Statement Pre Post Errors\nintro n\npy_vc model []\nall_goals py_close"
#: No other gate has a part in these tests.
PROVING = ("--code2lean", "-k", "compile")
TASK = [Message("system", "Be brief."), Message("user", "Prove this of def f():")]
#: Each of these has a good proof for its text, so only the way in which it ends can stop it.
TROUBLES = {
    "unauthorised": (401, "llm_unavailable", "status 401"),
    "invalid": ((PROOF, "invalid"), "llm_unavailable", "broke off its reply"),
    "truncated": ((PROOF, "truncated"), "bad_reply", "cut off at the limit of 16,000 tokens"),
}


def module(*names):
    text = "@lean_verified(equals=lambda n: 2 * n)\ndef {}(n: int) -> int:\n    return n + n\n"
    return HEADER + "".join(map(text.format, names))


def test_each_trouble_gives_one_message_and_spares_other_functions(unaided, service):
    unaided.write("maths.py", module(*TROUBLES, "fine"))
    service.script = {("proof", name): [reply] for name, (reply, _, _) in TROUBLES.items()} | {
        ("proof", "fine"): [PROOF]
    }
    options = ("--code2lean-proposer=openai:gpt-5.5", "--junitxml=junit.xml", "-rN")
    run = unaided.run(*PROVING, *options)
    assert run.failures == {f"{name}::compile": reason for name, (_, reason, _) in TROUBLES.items()}
    assert {name: run.output.count(words) for name, (_, _, words) in TROUBLES.items()} == dict.fromkeys(TROUBLES, 1)
    assert sorted(unaided.store()) == ["lean_proofs/maths/fine.json", "lean_proofs/maths/fine.lean"]
    assert "and 1 of unknown cost" in run.output
    assert "Not with the key <key>." in run.output
    assert [
        path for path in unaided.root.rglob("*") if path.is_file() and service.key.encode() in path.read_bytes()
    ] == []

    service.script = {about: [PROOF] for about in service.script}
    paid = {f"{name}::compile": reason for name, (_, reason, _) in TROUBLES.items() if reason == "bad_reply"}
    assert unaided.run(*PROVING, *options).failures == paid


def test_nothing_is_sent_without_a_model_or_without_a_key(unaided, service, monkeypatch):
    unaided.write("maths.py", module("double"))
    assert unaided.run(*PROVING).failures == {"double::compile": "not_proved"}
    monkeypatch.delenv("OPENAI_API_KEY")
    run = unaided.run(*PROVING, "--code2lean-proposer=openai:gpt-5.5")
    assert run.failures == {"double::compile": "llm_unavailable"}
    assert "the variable OPENAI_API_KEY is not set" in run.output
    assert service.requests == []


def test_proposers_are_tried_in_order_each_with_its_own_address_and_key(unaided, service, monkeypatch):
    unaided.write("maths.py", module("double"))
    monkeypatch.setenv("SECOND_KEY", "another-key-altogether")
    first, second = f"openai:qwen3:8b url={service.url}/v1", f"openai:big url={service.url}/v1 key=SECOND_KEY"
    unaided.configure(f"code2lean_rounds = 1\ncode2lean_proposer =\n    {first}\n    {second}\n    openai:unused")
    service.script = {("proof", "double"): [401, PROOF]}
    run = unaided.run(*PROVING)
    assert run.code == 0
    sent = [(body["model"], key) for _, body, key in service.requests]
    assert sent == [("qwen3:8b", "no-key-needed"), ("big", "another-key-altogether")]


def test_the_cap_on_spending(unaided, service):
    unaided.write("maths.py", module("a", "b", "c", "d"))
    service.script = {("proof", name): [PROOF] for name in "abcd"}
    run = unaided.run(*PROVING, "--code2lean-proposer=openai:big price=1000/0", "--code2lean-max-cost=1.5")
    assert (list(run.failures.values()), len(service.requests)) == (["spending_cap"] * 2, 2)
    assert "in all: 2 model calls" in run.output
    assert "$2.0000" in run.output


def test_the_options_set_the_limits(pytester):
    options = ("max-tokens=7", "model-timeout=8", "concurrency=1", "max-cost=2")
    config = pytester.parseconfig(*(f"--code2lean-{option}" for option in options))
    assert read_settings(config).limits == Limits(max_tokens=7, seconds=8, concurrency=1, dollars=2)


def test_a_cap_is_not_kept_by_guessing_a_price(service):
    with pytest.raises(ModelFailure, match="The price of openai:new is not known"):
        Client(Limits(dollars=5), None).ask(Endpoint("openai", "new"), TASK, {})
    assert service.requests == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("gpt-5.5", "expected `builtin`"),
        ("openai:m key=sk-very-secret", "name of an environment variable"),
        ("openai:m sk-very-secret", "only `url=…`"),
        ("openai:m url=localhost:8080", "must start with http"),
        ("openai:m price=cheap", "as in `price=3/15`"),
        ("openai:m price=3/15/1", "as in `price=3/15/0.3/3.75`"),
        ("openai:m thinking=off", "`effort=…` and `api=…` may follow"),
        ("openai:m api=secret", "is chat or responses"),
        ("anthropic:m effort=minimal", "is low, medium"),
        ("anthropic:m thinking=-1", "or a number of tokens"),
    ],
)
def test_a_bad_endpoint_is_explained_without_quoting_it(text, complaint):
    with pytest.raises(ValueError, match=complaint) as raised:
        read_endpoint(text)
    assert "secret" not in str(raised.value)
