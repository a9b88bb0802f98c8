import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from campaign.journal import markup
from campaign.prose import anchors, secrets

MARKED = st.lists(
    st.sampled_from(["{", "}", "{{", "}}", "\\", "a.", "b", " ", "\n", "\n\n", "*", "`", "<", "[x](", ")"])
)


def write(person, text="We walked.", **fields):
    response = person.post("new_entry", **{"number": 1, "title": "First", "text": text} | fields)
    return person.campaign.entries.order_by("pk").last() if response.status_code == 302 else response


def edit(person, entry, change):
    form = person.get("edit_entry", entry.uuid).context["form"].initial
    return person.post("edit_entry", entry.uuid, **form | {"text": change(form["text"])})


def source(person, entry):
    return person.get("edit_entry", entry.uuid).context["form"].initial["text"]


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**a** {b *c*} d", '<p><strong>a</strong> <span class="aside">b <em>c</em></span> d</p>'),
        ("{a\n\nb}", '<div class="aside"><p>a</p><p>b</p></div>'),
        ("a {{b}}", '<p>a <span data-secret="">b</span></p>'),
        ("{a\n\nb}.", '<div class="aside"><p>a</p><p>b.</p></div>'),
        ("a {b}.", '<p>a <span class="aside">b</span>.</p>'),
        ("{a {{b}}}", '<div class="aside"><p>a <span data-secret="">b</span></p></div>'),
        ("{{a {b}}}", '<div data-secret=""><p>a <span class="aside">b</span></p></div>'),
        (r"\{a\} `{b}`", "<p>{a} <code>{b}</code></p>"),
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("<img src=x onerror=y>", "<p>&lt;img src=x onerror=y&gt;</p>"),
        ("[a](javascript:alert(1))", "<p>[a](javascript:alert(1))</p>"),
        ("![a](http://example.com/a)", '<p>!<a href="http://example.com/a" rel="noopener noreferrer">a</a></p>'),
        ("```\n{a: 1}\n```", "<pre><code>{a: 1}</code></pre>"),
        ("[a](http://example.com/{b})", '<p><a href="http://example.com/%7Bb%7D" rel="noopener noreferrer">a</a></p>'),
    ],
)
def test_markup(typed, html):
    assert markup.render(typed).replace("\n", "") == html


@given(MARKED.map("".join))
def test_secrets_come_out_and_go_back_without_changing_a_character(typed):
    public, taken = secrets.take_out(typed)

    assert secrets.put_back(public, taken) == typed
    assert "<script" not in markup.render(typed + "<script>")


@given(MARKED.map("".join), MARKED.map("".join))
def test_no_edit_by_a_player_loses_a_secret(typed, edited):
    public, taken = secrets.take_out(typed)

    moved = anchors.follow(public, edited, taken)

    assert sorted(text for _, text in moved) == sorted(text for _, text in taken)
    assert [offset for offset, _ in moved] == sorted(offset for offset, _ in moved)
    assert all(0 <= offset <= len(edited) for offset, _ in moved)


@pytest.mark.parametrize(
    ("typed", "public"),
    [
        ("a {{b}} c", "a c"),
        ("a {{b}}c", "a c"),
        ("a {{b}}.", "a."),
        ("a **{{b}}** c", "a c"),
        ("a {{b}} {{b}} c", "a c"),
        ("{{b}}\n\na", "a"),
        ("a\n\n{{b\n\nb}}", "a"),
        ("## a\n\n{{b}} c", "## a\n\nc"),
        ("a\n\n{{b}}\nc", "a\n\nc"),
        ("a\n\n## {{b}}\n\nc", "a\n\nc"),
        ("- a\n- {{b}}\n- c", "- a\n- c"),
    ],
)
def test_a_secret_leaves_no_trace(typed, public):
    assert secrets.take_out(typed)[0] == public


def test_a_half_number_goes_between_two_entries_in_the_diary_and_the_book(cast):
    for number, title in (("2", "Last"), ("1,5", "A dream"), ("1", "First"), ("2.25", "After")):
        write(cast.ana, number=number, title=title)
    book = cast.ben.get("book_whole").getvalue().decode()

    assert [str(entry.number) for entry in cast.campaign.entries.all()] == ["2.25", "2", "1.5", "1"]
    assert book.index('id="entry-1"') < book.index('id="entry-1.5"') < book.index('id="entry-2"')
    assert "Diary no. 1.5" in cast.ben.get("book_entry", 1.5).getvalue().decode()
    assert cast.ben.get("new_entry").context["form"].initial["number"] == 3


def test_entries_are_numbered_and_can_start_anywhere(cast):
    write(cast.ana, number=104)

    assert cast.ben.get("new_entry").context["form"].initial["number"] == 105
    taken = write(cast.ben, "A long text", number=104).text
    assert ("The next free number is 105." in taken, "A long text</textarea>" in taken) == (True, True)


def test_every_member_reads_and_author_chronicler_and_gm_edit(cast):
    by_gm, by_ben = write(cast.gm), write(cast.ben, number=2)
    people = (cast.gm, cast.ana, cast.ben, cast.reader)

    assert all("We walked." in person.read("entry", by_gm.uuid) for person in people)
    assert [person.get("edit_entry", by_gm.uuid).status_code for person in people] == [200, 200, 403, 403]
    assert cast.ben.get("edit_entry", by_ben.uuid).status_code == 200


def test_the_chronicler_edits_around_secrets_that_they_never_see(cast):
    entry = write(cast.gm, "We met Odo. {{He lies.}} He was kind.\n\nWe left.\n\n{{He follows.}}")
    assert source(cast.ana, entry) == "We met Odo. He was kind.\n\nWe left."

    edit(cast.ana, entry, lambda text: "It rained. " + text.replace("We left", "We set off"))

    assert (
        source(cast.gm, entry) == "It rained. We met Odo. {{He lies.}} He was kind.\n\nWe set off.\n\n{{He follows.}}"
    )


def test_adding_a_secret_is_invisible_even_to_an_open_page_or_form(cast):
    entry = write(cast.ana)
    form, revision = cast.ana.get("edit_entry", entry.uuid).context["form"].initial, cast.ana.revision()

    edit(cast.gm, entry, lambda text: text + " {{Watched.}}")

    assert cast.ana.revision() == revision
    assert cast.ana.post("edit_entry", entry.uuid, **form | {"title": "New"}).status_code == 302


@pytest.mark.parametrize("typed", ["a {{b", "a {{b}", "a b}}", "{{a {{b}} c}}", "{ {a}}"])
def test_a_secret_with_a_missing_mark_is_not_published(cast, typed):
    assert "Each needs both" in write(cast.gm, typed).text


def test_a_player_is_told_that_secrets_are_the_gms(cast):
    assert "use single ones" in write(cast.ana, "a {{b}}").text


def test_saving_twice_makes_one_entry(cast):
    uuid = cast.ana.get("new_entry").context["form"].initial["uuid"]

    assert write(cast.ana, uuid=uuid) == write(cast.ana, uuid=uuid)


def test_text_saved_after_the_login_expired_is_there_after_signing_in(cast):
    cast.ana.user.set_password("a long road home")
    cast.ana.user.save()
    browser = Client()

    sent = browser.post(cast.ana.url("new_entry"), {"number": 1, "title": "Kept", "text": "Every word"})
    page = browser.post(sent.url, {"username": "ana", "password": "a long road home"}, follow=True).text

    assert ('value="Kept"' in page, "Every word</textarea>" in page) == (True, True)


def test_text_sent_with_an_outdated_token_is_handed_back(cast):
    response = Client(enforce_csrf_checks=True).post(cast.ana.url("new_entry"), {"text": "Every word"})

    assert (response.status_code, "Every word</textarea>" in response.text) == (403, True)


def test_a_removed_entry_can_be_restored_even_if_its_number_was_taken(cast):
    entry = write(cast.ana)
    cast.ana.post("remove_entry", entry.uuid)
    assert cast.ben.get("entry", entry.uuid).status_code == 404
    write(cast.ben)

    cast.ana.post("remove_entry", entry.uuid, restore=1)

    assert "Diary no. 2" in cast.ben.read("entry", entry.uuid)
