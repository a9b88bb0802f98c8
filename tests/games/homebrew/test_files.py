"""A game's file: written, read back, and refused with its place."""

import json
import random
import re
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from campaign.core.validation import playable
from campaign.core.wording import word
from campaign.games.homebrew.design import files, sample
from campaign.games.homebrew.game import GAME
from campaign.games.homebrew.starters import STARTERS, cloud_post, salt_and_rust
from rules.frozen import replace
from rules.homebrew import checks, samples
from rules.homebrew.definition import Field, FieldKind
from rules.words import Refused
from tests.builders import Always
from tests.games.homebrew.deeds import company_of
from tests.games.homebrew.designs import table_of
from tests.web.casts import seat
from tests.web.deeds import undo
from tests.web.pages import form_with

MANUAL = (Path(__file__).parents[3] / "docs/homebrew.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("starter", STARTERS)
def test_a_starting_point_reads_back_whole(starter, language):
    with translation.override(language):
        game = STARTERS[starter]()

    assert files.read(files.write(game)) == game


def test_the_manuals_example_is_a_game():
    assert files.read(EXAMPLE).check["dare"].outcomes[1].effects[0].what == "health"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1,', '"version": 1', "from line 4, column 3"),
        ('"version": 1', '"version": 2', "version 2"),
        ("andanzas-game", "other", "not a game's file"),
        ('"name": "Pocket Heroes",', "", "lacks this: name"),
        ('"minimum"', '"minimun"', "nothing of this name: fields › 1 (Might) › minimun"),
        ('"label": "Yes", ', "", "lacks this: checks › 1 (Dare) › outcomes › 1 › label"),
        ('"pool"', '"puddle"', "'dice': fields › 2 (Health) › kind"),
        ('"maximum": 3', '"maximum": []', "wrong sort of value: fields › 1 (Might) › maximum"),
        ('"minimum": 0', '"start": "@{health.max}"', "in a circle: Might → Health → Might"),
        ("2d6 + @{might}", "2d6 + @{mihgt}", "“Dare” › its dice. “mihgt” does not exist"),
        ("2d6 + @{might}", "2d6 + Might", "“Dare” › its dice. “Might” is not a die or a number. In a file"),
        ('"checks": [', '"checks": [], "checks": [', "has “checks” twice"),
        ("2d6 + @{might}", "500d6", "“Dare” › its dice. Roll 1 to 50 dice"),
        ("2d6 + @{might}", "d6!>0", "repeat too often"),
        ('"what": "health"', '"what": "dare"', "the outcome “No” › its effects"),
        ('"key": "dare"', '"key": "might"', "used twice"),
        ('"label": "Might"', '"label": "A\\u0000\\ud800"', "wrong sort|A name needs"),
        ('"Pocket Heroes"', '"x", "text": "' + "x" * 600_000 + '"', "500 KB at most"),
        ('"Pocket Heroes"', "[" * 100_000, "not a game's file"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused_with_its_place(old, new, message):
    with pytest.raises(Refused) as refusal:
        files.read(EXAMPLE.replace(old, new))

    assert any(one in word(refusal.value.reason) for one in message.split("|")), word(refusal.value.reason)


@pytest.mark.parametrize(
    ("old", "new"),
    [('"version": 1', '"version": "1"'), ('"Dare"', '" Dare "'), ('"minimum": 0', '"minimum": 0, "text": null')],
)
def test_harmless_slips_in_a_file_are_passed_over(old, new):
    assert files.read(EXAMPLE.replace(old, new)) == files.read(EXAMPLE)


def test_a_text_in_a_file_can_run_over_lines():
    assert files.read(EXAMPLE.replace('"name":', '"text": "One\r\nTwo", "name":', 1)).text == "One\nTwo"


def spots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from spots(data[key])


@pytest.mark.parametrize("starter", STARTERS)
def test_a_scrambled_file_is_refused_or_can_be_drawn_and_played(starter):
    chance, written, accepted = random.Random(1), files.write(STARTERS[starter]()), []
    for _ in range(150):
        every = list(spots(data := json.loads(written)))
        holder, key = chance.choice(every)
        holder[key] = chance.choice(
            [*(deepcopy(other[at]) for other, at in every if at == key), "", 0, -5, "text", "skills", []]
        )
        with suppress(Refused):
            game = files.read(json.dumps(data))
            accepted.append(game)
    assert len(accepted) > 20
    for game in accepted:
        sample.sheet(game)
        for check in game.checks:
            sample.chances(game, check)
            with suppress(Refused):
                checks.perform(table_of(game, samples.character(game)), check.key, "ana", {}, Always(5), "A")


def test_a_game_goes_to_another_campaign_with_a_preview_and_an_undo(db):
    source, other = seat("homebrew"), company_of(old := cloud_post.game())
    source.gm.do("design.start", starter="salt_and_rust")
    upload = SimpleUploadedFile("game.json", source.gm.get("design_file").content)
    preview = other.gm.post("import_catalogue", "game", file=upload).text
    assert "Anabel: no longer shows Daring" in preview

    action, data = form_with(preview, "Import")
    other.gm.client.post(action, data | {"replace": "on"})
    assert replace(other.state.definition, retired=()) == salt_and_rust.game()
    undo(other)
    assert other.state.definition == old


def test_an_archives_game_is_checked_as_a_files_is():
    circle = Field("loop", "Loop", FieldKind.DERIVED, formula="@{loop}")

    assert playable(GAME, [game := cloud_post.game()], {})
    assert not playable(GAME, [replace(game, fields=(*game.fields, circle))], {})
