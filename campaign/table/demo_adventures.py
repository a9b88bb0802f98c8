"""Adventures and prepared fights for the sample campaigns."""

from typing import Any
from uuid import uuid4

from campaign.adventures.models import Adventure
from campaign.core import codec
from campaign.table.staging import Stage


def _encounter(stage: Stage, **fields: str) -> Any:
    fights = stage.campaign.game.prepared_fights
    assert fights
    form = fights.form(fields, campaign=stage.campaign)
    if not form.is_valid():
        raise ValueError(form.errors.as_text())
    return form.encounter()


def prepare_fight(stage: Stage, name: str, typed: str) -> None:
    fights = stage.campaign.game.prepared_fights
    assert fights
    fights.shelf.write(stage.campaign, uuid4(), _encounter(stage, name=name, typed=typed))


def adventure(stage: Stage, title: str, goal: str, **notes: str) -> Adventure:
    return stage.campaign.adventures.create(title=title, goal=goal, **notes)


def scene(stage: Stage, parent: Adventure, title: str, senses: str, *, enemies: str = "", **notes: str) -> str:
    """Adds the next scene, and returns its id. `enemies` are typed as for any fight."""
    fight = codec.dump(_encounter(stage, typed=enemies)) if enemies else None
    number = parent.scenes.count() + 1
    return str(parent.scenes.create(number=number, title=title, senses=senses, fight=fight, **notes).uuid)
