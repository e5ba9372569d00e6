"""A theorem about an abstract type holds of its ordinary inhabitants, and `int` means `int` unless the code asks."""

import pytest

ONCE = "read more than once"
APART = "of the containers in {}, none is a view of another or an iterator over it"
BROKEN = {
    "twice(iter([1])) returned 1": ONCE,
    "through_a_helper(iter([1])) returned 1": ONCE,
    "inner_loop([": ONCE,
    "searched_for_each([": ONCE,
    "by_a_closure(iter([1]))": ONCE,
    "each_row_twice([iter([": ONCE,
    "field_twice(Batch(items=iter([": ONCE,
    "tested_for_emptiness(iter([])) raised ValueError": "may be a generator",
    "measured(iter([])) raised TypeError": "may be a generator",
    "indexed(set([0])) raised TypeError": "may be a set",
    "tag_count('') returned 1": "cannot be told",
    "lists_and_tuples(range(0, 0)) returned -1": "cannot be told",
    "only_dicts(MappingProxyType({": "cannot be told",
    "matched('": "depends on its class",
    "size_with(set([]), 0) returned 1 and left `s` as": "changes the caller's `s`",
    "stored(MappingProxyType({}), 0) raised TypeError": "has no model",
    "half(False) raised TypeError": "requires=lambda n: not isinstance(n, bool)",
    "without_bools([": "not any(isinstance(x, bool) for x in xs)",
}


@pytest.mark.parametrize("call", BROKEN, ids=lambda call: call.partition("(")[0])
def test_code_that_can_tell_is_refused_and_the_call_is_shown(call, judge):
    judged = judge(call.partition("(")[0])
    assert BROKEN[call] in judged.refusal
    assert call in judged.breach


@pytest.mark.parametrize(
    "call",
    [
        "among('', '') returned True",
        "by_a_method(dict.fromkeys([]).keys()",
        "has(defaultdict(lambda: 0, {}), '')",
        "emptied(ChainMap({}, {",
        "forgotten(ChainMap({}, {",
    ],
)
def test_an_inhabitant_that_acts_otherwise_is_tried(call, judge):
    assert call in judge(call.partition("(")[0]).breach


@pytest.mark.parametrize(("name", "view"), [("closed_out", "same.values())"), ("dropped", "}).keys(), same)")])
def test_a_view_of_a_changed_dict_is_tried(name, view, judge):
    assert view in judge(name).breach


def test_asking_for_a_subclass_of_a_builtin_is_refused(judge):
    assert "may be a `defaultdict`" in judge("asks_for_a_subclass").refusal


@pytest.mark.parametrize(
    ("name", "premises"),
    [
        *((name, ()) for name in ("once", "listed_first", "on_either_path", "field_once", "grown", "looked_up")),
        *((name, ()) for name in ("counted", "bools_ruled_out", "no_bool_inside", "plain_dict")),
        ("flattened", ("unshared(rows)", APART.format("`rows`"))),
        ("closed_out_apart", (APART.format("`stock` and `amounts`"),)),
        ("read_in_turn", (APART.format("`sizes` and `names`"),)),
        ("recorded", ("`history` is no `deque`",)),
        ("first", ("`words` is no `str`",)),
        ("distinct", ("`words` is no `dict`",)),
        ("pushed", ("`xs` is no `deque` or `bytearray`",)),
    ],
)
def test_code_that_keeps_to_the_interface_passes(name, premises, judge):
    judged = judge(name)
    assert (judged.refusal, judged.breach, judged.premises) == ("", "", premises)
