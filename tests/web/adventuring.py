"""An adventure and a prepared fight, in any game."""

from tests.web.walking import MARKER

PLANTED = {"route", "hardest", "future", "purpose", "happens", "checks", "scene"}


def prepare_fight(cast, name, **enemies):
    """Returns its id, or any id in a game that prepares none."""
    if not (fights := cast.campaign.game.prepared_fights):
        return cast.campaign.id
    cast.gm.post("prepare_fight", name=name, **enemies or cast.kit.listed_enemy(cast))
    return cast.listed(fights.shelf, name)


def furnish(cast):
    """The values of their routes. The demo has its own adventure, and any other campaign gets one."""
    if not cast.campaign.adventures.exists():
        cast.gm.post("new_adventure", title="An adventure")
        cast.gm.post("new_scene", cast.campaign.adventures.get().uuid, number=1, title="A scene")
        cast.gm.do("adventure.play", scene=cast.campaign.adventures.get().scenes.get().uuid)
    adventure = cast.campaign.adventures.first()
    ids = {"adventure_id": adventure.uuid, "scene_id": adventure.scenes.first().uuid}
    return ids | {"fight_id": prepare_fight(cast, "An ambush")}


def plant(cast):
    """An adventure under way, with a scene played and another that has a fight; one to come; and a prepared fight."""
    gm, told = cast.gm, f"Public words {{{{{MARKER} inline}}}}"
    gm.post("new_adventure", title="Public adventure", goal=told, route=f"{MARKER} route", hardest=f"{MARKER} hardest")
    gm.post("new_adventure", **dict.fromkeys(("title", "goal", "reason", "start", "destination"), f"{MARKER} future"))
    begun, future = cast.campaign.adventures.all()
    behind = {field: f"{MARKER} {field}" for field in ("purpose", "happens", "checks")}
    gm.post("new_scene", begun.uuid, number=1, title="Public scene", senses=told, **behind)
    gm.post("new_scene", begun.uuid, number=2, **dict.fromkeys(("title", "senses", "time_of_day"), f"{MARKER} scene"))
    played, unplayed = begun.scenes.all()
    gm.post("scene_fight", begun.uuid, unplayed.uuid, **cast.kit.listed_enemy(cast))
    gm.do("adventure.play", scene=played.uuid)
    ids = {"adventure_id": [begun.uuid, future.uuid], "scene_id": [played.uuid, unplayed.uuid]}
    return ids | {"fight_id": [prepare_fight(cast, f"{MARKER} scene's rival")]}
