"""Obsidian's vaults and blogs: pages, links, pictures, what is private, and zips as people make them."""

import re
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from campaign.exchange.imports.diaries import sources
from campaign.exchange.imports.plans import Unreadable
from rules.markup import stray_mark
from tests.imports.diaries import (
    as_read,
    draft_of,
    entries,
    for_players,
    in_zip,
    items,
    pages,
    picture,
    understood,
    zipped,
)

VAULT = {
    "Ours/.obsidian/plugins/dice/manifest.json": "{}",
    "Ours/.trash/Old.md": "Thrown away.",
    "Ours/Sesiones/Sesión 1.md": "[[Gente/Muñoz|the smith]], [[muñoz#Past]], [[Smithy]] and "
    "[a mill](../Places/Mill.md).\n\n"
    "| Who |\n|---|\n| [[Muñoz\\|he]] |\n\n> [!tip]- Rumour\n> Gold.\n\n![[map.png|A map|300]] ![[gone.png]]",
    "Ours/PNJs/Muñoz.md": "---\naliases: [Smithy, El herrero]\nimage: '[[map.png]]'\nage: 50\n---\n# Muñoz\nHe forges.",
    "Ours/Places/Mill.md": "It turns.",
    "Ours/Rules/Mill.md": "A game.",
    "Ours/Empty.md": "",
    "Ours/files/map.png": picture(),
}


def test_a_vault():
    (entry, *_others), found = understood(in_zip(VAULT)), pages(in_zip(VAULT))

    assert re.sub("img:\\w+", "img", entry["text"]) == (
        "[[Muñoz|the smith]], [[Muñoz|muñoz › Past]], [[Muñoz|Smithy]] and [[Mill (Places)|a mill]].\n\n"
        "| Who |\n|---|\n| [[Muñoz|he]] |\n\n> **Rumour**\n> Gold.\n\n![A map](img) {{gone.png}}"
    )
    assert {name: page["kind"] for name, page in found.items()} == {
        "Empty": "note",
        "Muñoz": "person",
        "Mill (Places)": "place",
        "Mill (Rules)": "note",
    }
    assert (found["Muñoz"]["aliases"], found["Muñoz"]["text"]) == (
        ["Smithy", "El herrero"],
        "He forges.\n\n{{age: 50}}",
    )


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(zipped({name.replace("/", "\\"): data for name, data in VAULT.items()}, "cp850"), id="Windows"),
        pytest.param(
            zipped(
                {unicodedata.normalize("NFD", name): data for name, data in VAULT.items()}
                | {"__MACOSX/Ours/._Empty.md": b"\0\5\x16\7", "Ours/.DS_Store": b"\0", "Ours/Places/": ""},
                "utf-8",
            ),
            id="macOS",
        ),
        pytest.param(zipped({name.removeprefix("Ours/"): data for name, data in VAULT.items()}), id="no folder"),
    ],
)
def test_zips_as_people_make_them(data):
    assert understood({"ours.ZIP": data}) == understood(in_zip(VAULT))


def test_a_jekyll_blog():
    post = "---\nlayout: post\ntitle: The ford\n---\n![A map]({{ site.baseurl }}/assets/map.png)<!--more-->\n\n"
    post += "We met <b>[Odo](/people/odo/)</b> at the ford, where the water was very high\nand cold.[^1]\n\n[^1]: Very."
    blog = {
        "_config.yml": "",
        "_posts/2021-03-11-the-mill.md": "<table><tr><th>A</th></tr>\n <tr><td>b</td></tr></table>",
        "_posts/2021-03-04-ford.md": post,
        "_people/odo.md": "---\ntitle: Odo the Tall\n---\nTall.",
        "_layouts/post.html": "{{ content }}",
        "assets/map.png": picture(),
    }
    ford, mill, odo = understood(in_zip(blog))

    assert entries(in_zip(blog)) == [(1, "The ford"), (2, "The mill")]
    assert ford["text"].startswith("![A map](img:")
    assert "**[[Odo the Tall|Odo]]** at the ford, where the water was very high and cold." in ford["text"]
    assert as_read(ford["text"]).endswith("[^1]: Very.")
    assert (as_read(mill["text"]).split(), odo["kind"]) == (["A", "b"], "person")


def test_a_hugo_blog():
    blog = {
        "hugo.toml": "",
        "content/sessions/_index.md": "+++\ntitle = 'Sessions'\n+++\nAll of them.",
        "content/sessions/game-7/index.md": '+++\ntitle = "Game 7"\n+++\n{{< figure src="a.png" caption="Us" >}}',
        "content/sessions/game-7/a.png": picture(),
        "content/npcs/odo.md": '+++\ntitle = "Odo"\n+++\nSee [all]({{< ref "/sessions/_index.md" >}}).',
        "themes/x/exampleSite/content/posts/hello.md": "Lorem.",
    }

    assert (entries(in_zip(blog)), understood(in_zip(blog))[0]["text"][:9]) == ([(7, "Game 7")], "![Us](img")
    assert pages(in_zip(blog))["Odo"]["text"] == "See [[Sessions|all]]."


def test_a_file_of_sessions_is_split_whatever_its_tags_and_a_hidden_namesake_leaves_a_name_alone():
    files = {
        "Session log.md": "---\ntags: [town]\n---\n## Session 1\nA\n## Session 2\nB",
        "People/Odo.md": "",
        "GM/Odo.md": "",
    }

    assert (len(entries(in_zip(files))), list(pages(in_zip(files)))) == (2, ["Odo", "Odo (GM)"])


def test_pages_that_were_built_from_the_notes_are_not_a_second_diary():
    assert entries(in_zip({"Session 1.md": "A", "docs/Session 1.html": "<p>A</p>"})) == [(1, "Session 1")]


@pytest.mark.parametrize(
    "text",
    [
        "%%XYZZY%%",
        "<!-- XYZZY -->",
        "%%\n## Session 9: XYZZY\n}} XYZZY {\n%%",
        "\\%%XYZZY\\%%",
        "%% never closed\n\nXYZZY",
        "{{ never closed\n\nXYZZY",
        "{{a %%b%% XYZZY}}",
        "## Session 2 %%XYZZY%%\nRain.",
        "## Session 2 (draft)\nXYZZY",
        "### GM notes\nXYZZY\n#### Session 5\nXYZZY",
        "### Notas del máster\nXYZZY",
        "> [!secret] XYZZY\n> XYZZY\nXYZZY",
        "- > [!gm]\n  > XYZZY",
        "**DM notes:** XYZZY\nXYZZY",
        "> [!note]- DM only\n> XYZZY",
        "```ad-secret\ntitle: XYZZY\nXYZZY\n```",
        "{% comment %}XYZZY{% endcomment %}",
        "{{< secret >}}XYZZY{{< /secret >}}",
        "[//]: # (XYZZY)",
        '<div style="display:none"><div>a</div>XYZZY</div>',
        "<details><summary>For the GM</summary>XYZZY</details>",
        "![](XYZZY-unmasked.png)",
        "## Session 2: The %%XYZZY%% ford %%XYZZY\nXYZZY%%\nRain.",
        "GM notes\n---\n\nXYZZY",
        "**GM notes**\n\nXYZZY\n---\n\nXYZZY",
        "Notas del máster:\n\n- XYZZY",
        "### Notas privadas para el director de juego\nXYZZY",
        " ### GM notes (do not read)\n```\n# XYZZY\n```\nXYZZY",
        "Odo [secret:: XYZZY] is tall.",
        ":::secret\nXYZZY\n:::",
        "`%%XYZZY%%`",
        "[[Odo|the %%XYZZY%% smith]]",
        "{% if site.gm %}{% if a %}XYZZY{% endif %}XYZZY{% endif %}",
        "{% secret %}XYZZY{% endsecret %}",
        '{{< details "GM notes" >}}XYZZY{{< /details >}}',
        "{{< comment >}}XYZZY{{< /comment >}}",
    ],
)
def test_a_private_passage_is_kept_as_a_secret(text):
    draft = draft_of(f"## Session 1\nPublic.\n\n{text}\n\n## Session 3\nMore.")

    assert ("Public" in for_players(draft), "XYZZY" in for_players(draft)) == (True, False)
    assert " ".join(item.name + item.text for item in items(draft)).count("XYZZY") == text.count("XYZZY")


@pytest.mark.parametrize(
    ("path", "matter"),
    [
        ("_drafts/XYZZY.md", ""),
        ("_posts/2099-01-01-XYZZY.md", ""),
        ("Sessions/XYZZY.md", "draft: true"),
        ("Sessions/XYZZY.md", "published: false # not yet\nbroken: [: {"),
        ("Sessions/Session 1 prep XYZZY.md", ""),
        ("DM Notes/Villains/XYZZY.md", ""),
        ("XYZZY.md", "tags:\n  - npc\n  - '#secreto'"),
        ("XYZZY.md", "visibility: gm-only"),
        ("XYZZY (GM).md", ""),
        ("DMNotes/XYZZY.md", ""),
        ("XYZZY.md", "secreto: si"),
        ("XYZZY.md", "1st: a\nvisible: false"),
        ("XYZZY.md", "publishDate: 2099-01-01"),
    ],
)
def test_a_private_note_is_a_page_for_the_gms_and_no_link_names_it(path, matter):
    link = f"[[{path}|a stranger]] ![[{path}]] %%![[{path}]]%%"
    draft = draft_of(
        in_zip({"Session 1.md": f"---\na: b\n---\n{link}", path: f"---\n{matter}\n---\nXYZZY", "a/b.png": ""})
    )

    assert ("a stranger" in for_players(draft), "XYZZY" in for_players(draft)) == (True, False)
    assert [item.is_secret for item in items(draft)] == [False, True]
    assert "XYZZY" in items(draft)[1].text


def test_a_comment_in_a_title_an_alias_or_a_files_name_is_a_secret_too():
    files = {
        "Sessions/a.md": "---\ntitle: 'Session 1 bis %%XYZZY%%'\n---\n![The %%XYZZY%% map](map.png)",
        "People/Odo %%XYZZY%%.md": "---\naliases: [Tall, '<!-- XYZZY, XYZZY -->']\n...\nHe forges.",
        "map.png": picture(),
    }
    draft = draft_of(in_zip(files))

    assert re.sub(r"img:\w+", "", for_players(draft)) == "Session 1 bis [] ![The map]() Odo ['Tall'] He forges."
    assert " ".join(item.text for item in items(draft)).count("XYZZY") == 5


@pytest.mark.parametrize("text", ["`a %% b`", "```\n5 %% 3 <!--\n```", "{{< secret />}}", "GM NOTES\nIt is his."])
def test_what_is_private_ends_where_it_should(text):
    assert entries(f"Session 1\nA\n\n{text}\n\nSession 2\nB") == [(1, "Session 1"), (2, "Session 2")]


def test_a_comment_that_is_never_closed_is_pointed_out():
    assert "comment is not closed" in draft_of("## Session 1\n100%% sure\n## Session 2\nB").notes[0].remarks[0]


def test_the_pages_of_a_vault_that_is_named_as_the_gms_are_hidden():
    found = understood(in_zip({"GM notes/Session 1.md": "A", "GM notes/People/Odo.md": "B"}))

    assert [one.get("secret") for one in found] == [None, True]


def test_a_files_name_and_a_picture_that_no_note_shows_are_kept_for_the_gms():
    odo = "---\ntitle: Odo\n---\nTall."
    found = pages(in_zip({"Session 1.md": "A", "People/Odo the traitor.md": odo, "maps/Lair.png": picture()}))
    unshown = found["Pictures that no note shows"]

    assert found["Odo"]["text"] == "Tall.\n\n{{Odo the traitor}}"
    assert (unshown["secret"], unshown["text"][:21]) == (True, "![maps/Lair.png](img:")


def test_a_tag_that_only_names_a_subject_hides_nothing():
    assert entries("---\ntitle: Session 4\ntags: [hidden-room, combat-prep]\n---\nA") == [(4, "Session 4")]


def test_where_some_notes_are_marked_to_be_published_the_others_are_hidden():
    found = pages(in_zip({"People/A.md": "---\npublish: true\n---\nA", "People/B.md": "B", "Places/C.md": "C"}))

    assert [page["secret"] for page in found.values()] == [False, True, True]


# Each @ becomes a word of its own, and each $ a word that players must not get.
LINES = (
    *("@ @.", "", "", "# @", "## @", "### @ @", "## Session 1: @", "## Session 2 @", "Sesión 3 bis: @", "Session 2"),
    *("Prologue: @", "## Session 1.5 - @", "@\n===", "---", "- @", "1. @", "> @", "> [!note] @", "| @ | @ |", "```"),
    *("[[@]]", "[[@#@]]", "![[@.png|@]]", "![@](@.png)", "[@](https://example.org/@)", "[@]: @", "[@](@)", "<@>"),
    *(
        '<b title="@">@</b><br>@',
        "==@==",
        "{@}",
        "@ }}",
        "{",
        "\\",
        "@: @",
        "12/03/2021 @",
        "## 7. @",
        "{% @ %}",
        "\t@",
    ),
    *("@ %%$%% @", "%%\n## Session 4: $\n$ }} \\\n%%", "<!-- $ { -->", "## Session 5: @ %%$%%", "x{{$}}", "{%%$%%}"),
    *("## Session 6: @ %%$%% @", "[[@|@ %%$%%]]", "{% if @ %}@{% endif %}", "![[Odo]]", "{![[Odo]]}", "@ [gm:: $]"),
)
MATTER = ("", "", "title: @", "title: Session 8: @ #@\nmood: $", "aliases: [@, @]", "title: '@\nb: $", "# $\ndate: $")
MATTER += ("title: Session 1 bis %%$%% @", "aliases: [@, '%%$%%']")
NAMES = ("Session 1.md", "Sessions/2020-01-02.md", "People/Odo.md", "diary.md", "diary.txt", "Places/Odo.md")
FILES = st.dictionaries(
    st.sampled_from(NAMES),
    st.tuples(st.sampled_from(MATTER), st.lists(st.sampled_from(LINES), max_size=14)),
    min_size=1,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(FILES, st.lists(st.integers(0, 99), max_size=3))
@example({"diary.md": ("", list(LINES))}, [5, 8])
def test_every_word_in_is_a_word_out_and_no_secret_is_told(shapes, edits):
    words = []

    def word(match):
        words.append(f"{'hush' if match[0] == '$' else 'word'}{'abcdefghij'[len(words) % 10]}q{len(words)}z")
        return words[-1]

    files = {
        name: re.sub("[@$]", word, f"---\n{matter}\n---\n" * bool(matter) + "\n".join(["@", *lines][::-1]))
        for name, (matter, lines) in shapes.items()
    }
    draft = draft_of(in_zip(files))
    for edit in edits:
        note = draft.notes[edit % len(draft.notes)]
        if edit % 2 and (places := list(note.paragraphs())):
            draft.split(note, places[edit % len(places)][0], set())
        elif first := draft.previous(note):
            draft.join(first, note)
    stored = " ".join(f"{item.name} {item.note.aliases} {item.text}" for item in items(draft))
    numbers = [note.number for note in draft.notes if note.in_diary]

    assert [one for one in words if one not in stored] == []
    assert "hush" not in for_players(draft)
    assert len(set(numbers)) == len(numbers)
    assert not any(stray_mark(item.text) or "{{" in item.name for item in items(draft))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (lambda: {"a.zip": b"PK\3\4 cut short"}, "not a zip"),
        (lambda: in_zip({"manifest.json": "{}", "members.jsonl": ""}), "a whole campaign"),
        (lambda: in_zip({"a.png": picture()}), "No Markdown or text file"),
        (lambda: {"a.docx": zipped({"word/document.xml": ""})}, "cannot be read"),
        (lambda: in_zip({f"{n}.md": "" for n in range(5_001)}), "more than 5000 entries and pages"),
        (lambda: in_zip({"a.md": bytes(11 * 2**20)}), "a.md: It is larger than 10 MB"),
        (lambda: in_zip({f"{n}.md": bytes(8 * 2**20) for n in range(4)}), "more than 30 MB of text"),
        (lambda: "Session 1\na\n" * 500_000, "more than 200000 lines"),
        (lambda: "Session 1\na\n" * 5_001, "more than 5000 entries"),
    ],
)
def test_refusals(files, message):
    with pytest.raises(Unreadable, match=message):
        draft_of(files())


def test_a_zip_that_unpacks_past_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(sources, "MAX_UNPACKED", 1_000)

    with pytest.raises(Unreadable, match="too large"):
        draft_of(in_zip({"a.png": bytes(1_001)}))


@pytest.mark.parametrize(
    ("path", "text", "kind"),
    [
        ("Ours/NPCs/Odo.md", "He is the traitor.", "person"),
        ("Odo.md", "---\ntype: npc\n---\nHe is the traitor.", "person"),
        ("Odo.md", "We met him at the mill.", "entry"),
    ],
)
def test_a_lone_file_is_an_entry_unless_it_says_that_it_is_a_page(path, text, kind):
    assert [note.kind for note in draft_of(in_zip({path: text})).notes] == [kind]
