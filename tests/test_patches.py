"""Edits lead from one JSON value to another and back, exactly."""

import json
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.core import patches

# Few keys and values, so that two random values have much in common.
KEYS = st.sampled_from(["id", "a", "b", "c", "code"])
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1, 1.0, "a"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)
PIECES = st.dictionaries(st.sampled_from("abc"), VALUES) | st.lists(VALUES, max_size=5)


@settings(max_examples=100)
@given(PIECES, PIECES)
def test_edits_apply_and_revert_with_keys_in_order(before, after):
    texts = json.dumps(before), json.dumps(after)
    edits = json.loads(json.dumps(patches.diff(before, after)))

    assert (json.dumps(patches.revert(after, edits)), json.dumps(patches.apply(before, edits))) == texts
    assert (json.dumps(before), json.dumps(after)) == texts


@pytest.mark.parametrize(("before", "after", "edits"), [
    ({"hp": 9, "mp": 3}, {"hp": 4, "mp": 3}, [{"at": ["hp"], "before": 9, "after": 4}]),
    ({"a": 1, "c": 3}, {"a": 1, "b": 2, "c": 3}, [{"at": [], "index": 1, "before": {}, "after": {"b": 2}}]),
    (list("ABCD"), list("BCD"), [{"at": [], "index": 0, "before": ["A"], "after": []}]),
    ([{"id": 1}, {"id": 2, "hp": 5}], [{"id": 2, "hp": 3}],
     [{"at": [], "index": 0, "before": [{"id": 1}], "after": []}, {"at": [0, "hp"], "before": 5, "after": 3}]),
    ({"c": {"a": 1, "b": 2}}, {"c": {"b": 2, "a": 1}},
     [{"at": ["c"], "index": 0, "before": {"a": 1}, "after": {}},
      {"at": ["c"], "index": 1, "before": {}, "after": {"a": 1}}]),
    ([{"id": 1, "n": {"code": "x"}}], [{"id": 1, "n": {"code": "y"}}],
     [{"at": [0, "n"], "before": {"code": "x"}, "after": {"code": "y"}}]),
], ids=["a figure", "a new field", "a queue", "things with ids", "only the order", "a phrase"])  # fmt: skip
def test_an_edit_holds_only_what_changed(before, after, edits):
    assert patches.diff(before, after) == edits


@pytest.mark.parametrize("edit", [
    {"at": ["gone"], "before": 1, "after": 2},
    {"at": ["items", 2, "n"], "before": 1, "after": 2},
    {"at": ["items", "n"], "before": 1, "after": 2},
    {"at": ["hp", 0], "before": 1, "after": 2},
    {"at": ["items", 1, "n"], "before": 1, "after": 2},
    {"at": ["items"], "index": 1, "before": [{"n": 1}], "after": []},
    {"at": ["hp"], "index": 0, "before": [], "after": [1]},
])  # fmt: skip
def test_an_edit_that_does_not_fit_is_refused(edit):
    with pytest.raises(patches.Mismatch):
        patches.apply({"hp": 3, "items": [{"n": 1}, {"n": 7}]}, [edit])


def test_the_migration_to_edits_writes_what_it_did_when_it_was_released():
    """If `patches.diff` has to change, first give the migration a copy of it as it is."""
    migration = import_module("campaign.core.migrations.0008_edits_in_events")
    before = {"hp": 9, "ill": 1, "name": {"code": "a"}, "items": [{"id": 1}, {"id": 2, "uses": 3}], "tags": ["x", "x"]}
    after = {"hp": 4, "name": {"code": "b"}, "items": [{"id": 2, "uses": 2}, {"id": 1}], "tags": ["x"], "xp": 5}
    piece = {"kind": "traveller", "uuid": "1", "version": 1}

    assert migration._with_edits(piece | {"before": before, "after": after}) == piece | {"edits": [
        {"at": [], "index": 1, "before": {"ill": 1}, "after": {}},
        {"at": [], "index": 4, "before": {}, "after": {"xp": 5}},
        {"at": ["hp"], "before": 9, "after": 4},
        {"at": ["name"], "before": {"code": "a"}, "after": {"code": "b"}},
        {"at": ["items"], "index": 0, "before": [{"id": 1}], "after": []},
        {"at": ["items"], "index": 1, "before": [], "after": [{"id": 1}]},
        {"at": ["items", 0, "uses"], "before": 3, "after": 2},
        {"at": ["tags"], "index": 1, "before": ["x"], "after": []},
    ]}  # fmt: skip
    assert migration._with_edits(piece | {"before": None, "after": after})["edits"] == [
        {"at": [], "before": None, "after": after}
    ]
