"""What is sent by each protocol, what each way of ending means, and what it costs. No Lean is needed."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from pytest_code2lean.llm import Client, Limits, Message, ModelFailure, client, read_endpoint
from pytest_code2lean.llm.messages import Usage
from pytest_code2lean.llm.meter import Cap, price
from pytest_code2lean.llm.protocols import uses_responses

TASK = [Message("system", "Be brief."), Message("user", "Prove this of def f():")]
#: What is said of each, whether the model itself answered, and how many requests and calls it takes.
TROUBLES = {
    400: ("would be refused again", False, 1, 1),
    401: ("status 401", False, 1, 1),
    429: ("Try again later", False, 3, 1),
    500: ("Try again later", False, 3, 1),
    ("Yes.", "cut"): ("broke off its reply before the end", False, 3, 3),
    ("Yes.", "reset"): ("Try again later", False, 3, 3),
    ("Yes.", "overloaded"): ("Try again later", False, 3, 3),
    ("Yes.", "invalid"): ("would be refused again", False, 1, 1),
    ("Yes.", "truncated"): ("cut off at the limit of 16,000 tokens", True, 1, 1),
    ("Yes.", "refusal"): ("refused to answer", True, 1, 1),
    " \n": ("gave an empty reply", True, 1, 1),
}


@pytest.fixture
def ask(service, monkeypatch, tmp_path):
    monkeypatch.setattr(client, "_PAUSES", (0, 0))

    def ask(model, *replies, **limits):
        service.script, service.requests = {("proof", "f"): list(replies)}, []
        return Client(Limits(**limits), tmp_path / "calls.jsonl").ask(read_endpoint(model), TASK, {})

    return ask


def test_each_trouble_is_told_apart(ask, service, model):
    for reply, (words, *expected) in TROUBLES.items():
        answer, spending = ask(model, reply)
        assert words in answer.problem, reply
        assert [answer.delivered, len(service.requests), spending.calls] == expected, reply
    assert "did not answer within 0.2 s" in ask(model, ("Yes.", "hang"), seconds=0.2)[0].problem


def test_a_reply_that_broke_off_is_asked_for_again_within_the_cap(ask, model, tmp_path):
    answer, spending = ask(model, ("Ye", "overloaded"), "Yes.")
    assert (answer.text, answer.problem, spending.calls, spending.unpriced_calls) == ("Yes.", "", 2, 1)
    lines = (tmp_path / "calls.jsonl").read_text().splitlines()
    assert [json.loads(line)["delivered"] for line in lines] == [False, True]
    answer, spending = ask(model, ("Ye", "overloaded"), "Yes.", dollars=0.01)
    assert (answer.delivered, spending.calls) == (False, 1)


def test_thinking_and_the_cache_are_paid_for(ask, model):
    answer, spending = ask(f"{model} price=10/100/1/20", ("Yes.", "thought"))
    assert (answer.text, answer.usage) == ("Yes.", Usage(1000, 500, 600, 300))
    assert spending.dollars == pytest.approx((100 * 10 + 500 * 100 + 600 * 1 + 300 * 20) / 1e6)


def test_the_price_of_the_cache_where_it_is_not_given():
    written, read = Usage(1000, 0, 0, 1000), Usage(1000, 0, 1000, 0)
    assert [price(read_endpoint("anthropic:m price=4/0"), each) for each in (written, read)] == [0.005, 0.004]
    listed = read_endpoint("anthropic:claude-opus-5-5")
    assert price(listed, read) < price(listed, Usage(1000, 0)) < price(listed, written)


def test_the_cap_reserves_for_a_prompt_that_is_written_to_the_cache():
    cap, endpoint = Cap(1.2), read_endpoint("anthropic:m price=1/0")
    with cap.allow(endpoint, Usage(10**6, 0)) as bill:
        bill.append(client.Spending(1, unpriced_calls=1))
    with pytest.raises(ModelFailure, match="has spent"), cap.allow(endpoint, Usage(1, 0)):
        pass


def test_no_more_calls_are_made_at_one_time_than_allowed(service):
    service.script, service.delay = {("proof", "f"): ["Yes."]}, 0.1
    shared, endpoint = Client(Limits(concurrency=1), None), read_endpoint("openai:big")
    with ThreadPoolExecutor(3) as threads:
        spent = list(threads.map(lambda _: shared.ask(endpoint, TASK, {})[1], range(3)))
    assert (len(service.requests), service.busiest) == (3, 1)
    assert "cost unknown" in str(spent[0])


CACHED = [
    {"role": "user", "content": [{"type": "text", "text": TASK[1].content, "cache_control": {"type": "ephemeral"}}]}
]
PLAIN = [{"role": "user", "content": TASK[1].content}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("openai:m", {"max_tokens": 16_000, "max_completion_tokens": None, "reasoning_effort": None}),
        ("openai:m effort=high", {"reasoning_effort": "high"}),
        ("openai:m api=responses", {"max_output_tokens": 16_000, "store": False, "reasoning": None}),
        ("openai:m api=responses effort=low", {"reasoning": {"effort": "low"}}),
        ("anthropic:m", {"messages": CACHED, "system": "Be brief.", "thinking": None, "output_config": None}),
        ("anthropic:m url={url}", {"messages": PLAIN}),
        ("anthropic:m url={url} cache=on thinking=off", {"messages": CACHED, "thinking": {"type": "disabled"}}),
        ("anthropic:m cache=off effort=max", {"messages": PLAIN, "output_config": {"effort": "max"}}),
        ("anthropic:m thinking=adaptive", {"thinking": {"type": "adaptive"}}),
        ("anthropic:m thinking=2048", {"thinking": {"type": "enabled", "budget_tokens": 2048}}),
    ],
)
def test_what_the_settings_send(ask, service, text, expected):
    assert ask(text.format(url=service.url), "Yes.")[0].text == "Yes."
    [(_, body, _)] = service.requests
    assert {name: body.get(name) for name in expected} == expected


def test_a_server_that_wants_the_newer_name_of_the_limit_gets_it(ask, service):
    service.complaint = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    answer, spending = ask("openai:m", 400, "Yes.")
    limits = [(body.get("max_tokens"), body.get("max_completion_tokens")) for _, body, _ in service.requests]
    assert (answer.text, spending.calls, limits) == ("Yes.", 1, [(16_000, None), (None, 16_000)])


def test_only_openai_itself_gets_responses_unasked():
    hosts = ["api.openai.com", "eu.api.openai.com", "notapi.openai.com", "localhost"]
    assert [uses_responses(read_endpoint("openai:m"), host) for host in hosts] == [True, True, False, False]
    assert not uses_responses(read_endpoint("openai:m api=chat"), hosts[0])


def test_a_response_that_fills_the_limit_was_cut_off_whatever_it_says(ask):
    assert "cut off" in ask("openai:m api=responses", "Yes.", max_tokens=100)[0].problem


def test_settings_that_change_the_replies_are_part_of_the_name():
    endpoint = read_endpoint("anthropic:m url=http://a:b@localhost thinking=off cache=on effort=low")
    assert str(endpoint) == "anthropic:m effort=low thinking=off"


def test_an_error_that_quotes_headers_is_written_down_without_them(ask, service, model, monkeypatch, tmp_path):
    for vendor in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", "X-Gateway: Token gateway-secret")
    service.complaint = "Not {key} with {headers[X-Gateway]}, nor gateway-secret."
    assert "Not <key> with <header>, nor <header>." in ask(model, 403)[0].problem
    written = (tmp_path / "calls.jsonl").read_text()
    assert ("status 403" in written, "gateway-secret" in written, service.key in written) == (True, False, False)
