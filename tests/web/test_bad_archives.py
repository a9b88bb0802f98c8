"""An archive may be anything. What cannot be used gets a message that says where, and nothing is stored."""

import io
import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from campaign.exchange.archives import importing
from campaign.exchange.archives.unpacking import Unreadable
from tests.web.archiving import STORED, counts, files_of, lines_of, packed, upload, with_lines
from tests.web.casts import Person

FILES = files_of(STORED.read_bytes())
NOBODY = "00000000-0000-0000-0000-000000000000"


def changed(name, path, value):
    """`path` leads from the list of a file's lines to one value."""
    found = lines = lines_of(FILES, name)
    for step in path[:-1]:
        found = found[step]
    found[path[-1]] = value
    return with_lines(FILES, name, lines)


def problem(files):
    with pytest.raises(Unreadable) as raised:
        importing.check(io.BytesIO(files if isinstance(files, bytes) else packed(files)))
    return str(raised.value)


def picture(kind, side):
    file = io.BytesIO()
    Image.new("RGB", (side, 1)).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(("name", "path", "value", "message"), [
    ("manifest.json", (0, "version"), 3, "in format 3, and this Andanzas reads up to 2"),
    ("manifest.json", (0, "format"), "other", "not the archive of an Andanzas campaign"),
    ("manifest.json", (0, "lines", "events.jsonl"), 20, "as many lines as the manifest says"),
    ("manifest.json", (0, "lines", "events.jsonl"), 1_000_000, "more than 1000000 lines"),
    ("campaign.jsonl", (0, "game"), 7, "“game”"),
    ("campaign.jsonl", (0, "name"), "x" * 81, "“name”"),
    ("campaign.jsonl", (0, "name"), "a\0b", "null character"),
    ("campaign.jsonl", (0, "name"), "\ud800", "not JSON"),
    ("campaign.jsonl", (0, "house_rules"), {"day_km": "far"}, "“house_rules”"),
    ("campaign.jsonl", (0, "created"), "9999-12-31T23:59:59-12:00", "“created”"),
    ("campaign.jsonl", (0, "deadline_hours"), 40_000, "“deadline_hours”"),
    ("campaign.jsonl", (0, "colour"), "red", "“colour” is missing, or does not belong"),
    ("members.jsonl", (1, "role"), "admin", "(members.jsonl, line 2): “role”"),
    ("members.jsonl", (0, "role"), "player", "no GM"),
    ("portraits.jsonl", (0, "content_type"), "text/html", "“content_type”"),
    ("portraits.jsonl", (0, "picture"), "../../etc/hosts", "missing"),
    ("pieces.jsonl", (0, "data", "hp"), "plenty", "“data”"),
    ("pieces.jsonl", (0, "data", "hp"), 10**30, "too large"),
    ("pieces.jsonl", (0, "data", "id"), NOBODY, "“id”"),
    ("pieces.jsonl", (0, "data", "stats"), {}, "do not fit together"),
    ("pieces.jsonl", (0, "data", "items", 0, "inside"), 999, "do not fit together"),
    ("pieces.jsonl", (0, "version"), 2, "“version”"),
    ("portraits.jsonl", (0, "id"), 7, "“id”"),
    ("characters.jsonl", (0, "portrait"), NOBODY, "“portrait”"),
    ("illustrations.jsonl", (0, "code"), "c2e1fbdc6c", "“code”"),
    ("characters.jsonl", (0, "player"), NOBODY, "“player” refers to something"),
    ("catalogues.jsonl", (0, "data"), {}, "“data”"),
    ("events.jsonl", (0, "notes", 0, "text", "code"), "no.such", "“notes”"),
    ("events.jsonl", (0, "notes", 0, "text", "params"), {}, "“notes”"),
    ("events.jsonl", (0, "changes", 0, "after", "stats"), 3, "“after”"),
    ("events.jsonl", (0, "arguments"), json.loads('{"a":' * 50 + "1" + "}" * 50), "nested too deeply"),
    ("events.jsonl", (1, "id"), lines_of(FILES, "events.jsonl")[0]["id"], "earlier line has the same “id”"),
    ("events.jsonl", (0, "cause"), lines_of(FILES, "events.jsonl")[0]["id"], "“cause” refers to something"),
    ("illustrations.jsonl", (0, "code"), '"><b>', "“code”"),
    ("illustrations.jsonl", (0, "width"), 7, "“width”"),
    ("diary-entries.jsonl", (0, "credit_url"), "javascript:alert(1)", "“credit_url”"),
    ("diary-entries.jsonl", (0, "secrets"), [["x"]], "“secrets”"),
    ("adventure-scenes.jsonl", (0, "terrain"), "moon", "“terrain”"),
    ("orders.jsonl", (0, "done"), {"1/turn": 7}, "“done”"),
    ("waits.jsonl", (0, "what"), "words", "“what”"),
], ids=lambda value: str(value)[:16].encode("unicode_escape").decode())  # fmt: skip
def test_a_bad_value_is_named(name, path, value, message):
    assert message in problem(changed(name, path, value))


@pytest.mark.parametrize(
    "data",
    [b"<svg onload='x'/>", picture("PNG", 9), picture("WEBP", 2_049), FILES["portraits/1-picture.webp"][:60]],
    ids=["svg", "png", "too wide", "cut short"],
)
def test_a_picture_must_be_a_whole_webp(data):
    assert "not a WebP picture" in problem(FILES | {"portraits/1-picture.webp": data})


def test_a_zip_that_is_cut_corrupt_or_packed_in_an_unbounded_way():
    assert "incomplete" in problem(STORED.read_bytes()[:-40])
    assert "cannot be unpacked" in problem(packed(FILES).replace(b"Niebla", b"Nieves"))
    assert "cannot be unpacked" in problem(packed(FILES, zipfile.ZIP_BZIP2))


def test_a_fault_in_the_last_file_leaves_nothing_of_the_others(db):
    host = Person(None, "host")
    before = counts()

    reply = upload(host, packed(changed("waits.jsonl", (-1, "since"), "yesterday")))

    assert (reply.status_code, "waits.jsonl, line 2" in reply.text) == (422, True)
    assert counts() == before


def _paths(value, path=()):
    steps = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, inner in steps:
        yield (*path, step)
        yield from _paths(inner, (*path, step))


PATHS = {name: list(_paths(lines_of(FILES, name))) for name in FILES if ".json" in name}
SPOTS = st.sampled_from(sorted(PATHS)).flatmap(lambda name: st.tuples(st.just(name), st.sampled_from(PATHS[name])))
PLAIN = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just(NOBODY)
VALUES = PLAIN | st.lists(PLAIN, max_size=2) | st.dictionaries(st.sampled_from(["code", "id"]), PLAIN)


def _imports_or_is_refused(data):
    try:
        importing.check(io.BytesIO(data))
    except Unreadable:
        return
    importing.import_campaign(io.BytesIO(data), None)  # whatever passes the check must fit the database


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(SPOTS, VALUES)
def test_any_value_anywhere_is_imported_or_refused(db, spot, value):
    _imports_or_is_refused(packed(changed(*spot, value)))


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 1_400), st.binary(min_size=1, max_size=8))
def test_any_damage_to_the_zips_directory_is_imported_or_refused(db, from_the_end, noise):
    data = STORED.read_bytes()

    _imports_or_is_refused(data[:-from_the_end] + noise + data[len(data) - from_the_end + len(noise) :])
