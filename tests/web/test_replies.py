"""What a command that went through is answered with."""

import re

import pytest

from tests.web.casts import new_cast


def edit(person, back_to, **more):
    return person.send("sheet.set", character=person.traveller, figure="gold", value=4321, next=back_to, **more)


def test_htmx_gets_the_page_as_the_command_left_it(cast):
    url = cast.ana.url("sheet", cast.ana.traveller) + "?from=here"
    reply = edit(cast.ana, url)

    assert (reply.status_code, 'value="4321"' in reply.text) == (200, True)
    assert re.search(r'data-url="(.*?)" data-revision="(\d+)"', reply.text).groups() == (url, str(cast.ana.revision()))


def test_a_plain_form_is_redirected(cast):
    reply = edit(cast.ana, cast.ana.url("table"), htmx=False)

    assert (reply.status_code, reply.url) == (303, cast.ana.url("table"))


@pytest.mark.parametrize(
    "path",
    [
        pytest.param("nowhere/", id="no route"),
        pytest.param("settings/", id="the GM's"),
        pytest.param("do/undo/", id="no page"),
    ],
)
def test_a_page_that_cannot_be_shown_is_left_to_the_redirect(cast, path):
    reply = edit(cast.ana, cast.ana.url("table") + path)

    assert (reply.status_code, cast.sheet(cast.ana).gold) == (303, 4321)


def test_another_campaigns_page_is_left_to_the_redirect(cast):
    other = new_cast("ryuutama")
    assert edit(cast.ana, other.ana.url("table")).status_code == 303
