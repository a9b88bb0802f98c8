"""A flyer of the Cloud Post with ten tricks and eight things, and the edits that change the most on their sheet."""

from tests.web.replies import each_undone, setting


def _veteran(cast):
    gm, who = cast.gm, cast.ana.character
    for number in range(9):
        gm.do("sheet.skill", character=who, figure="tricks", skill=f"Trick number {number}", value=1, adding=True)
    for name in ("Stout umbrella", "Quilted jacket", "Spyglass", "Rope", "Kettle", "Map case", "Goggles"):
        gm.do("item.add", character=who, name=name)
    jacket = next(item.key for item in cast.state.sheet_of(who).items if item.name == "Quilted jacket")
    changes = [{"take": "pluck", "amount": 10}, {"add": "pluck", "amount": 10}]
    changes += [{"add": "fluster", "amount": 4}, {"take": "fluster", "amount": 4}]  # a full track gives a condition
    return [
        *(("meter.change", {"who": who, **change}) for change in changes),
        *(("sheet.condition", {change: "dizzy"}) for change in ("give", "lift")),
        *setting(daring=(10, 8), wits=(6, 10), heart=(12, 6), badge=(1, 0)),
        *(("sheet.skill", {"figure": "tricks", "skill": "Diving", "value": value}) for value in (3, 2)),
        *(("sheet.set", {"item": jacket, "figure": "padding", "value": value}) for value in (2, 1)),
        *(("item.change", {"item": jacket, "change": change}) for change in ("put_away", "equip")),
        *each_undone(
            ("item.add", {"name": "Lantern"}),
            ("item.change", {"item": jacket, "change": "give", "to": cast.ben.character}),
            ("sheet.skill", {"figure": "tricks", "skill": "Looping", "value": 1, "adding": True}),
        ),
    ]


HEAVY_SHEETS = {"flyer": _veteran}
