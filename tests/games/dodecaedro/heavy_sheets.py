"""A character with twenty skills, six weapons and five meters, and the edits that change the most on their sheet."""

from tests.web.replies import each_undone

SKILLS = "Attack {}, Parry 6, " + ", ".join(f"Craft of the {letter} guild 5" for letter in "ABCDEFGHIJKLMNOPQR")


def _veteran(cast):
    gm, who = cast.gm, cast.ana.character
    gm.do("meter.save", name="Wounds", kind="track", maximum=10, takes_damage=True, puts_out=True)
    gm.do("meter.save", name="Mana", kind="pool", maximum=8)
    for name in ("XP", "Crowns", "Renown"):
        gm.do("meter.save", name=name, kind="figure")
    gm.do("sheet.skills", character=who, skills=SKILLS.format(8))
    for name in ("Boathook", "Knife", "Sling", "Scalding ink", "Bell hammer", "Thunderclap"):
        gm.do("sheet.save_weapon", character=who, name=name, skill="Attack", damage="1d6+1", cost=1, meter="Mana")
    changes = [{"add": "Wounds", "amount": 10}, {"take": "Wounds", "amount": 10}]
    changes += [{"take": "Mana", "amount": 8}, {"add": "Mana", "amount": 8}]
    return [
        *(("meter.change", {"who": who, **change}) for change in changes),
        *(("sheet.maximum", {"meter": "Mana", "maximum": maximum}) for maximum in (12, "")),
        *(("sheet.skills", {"skills": SKILLS.format(attack)}) for attack in (9, 8)),
        *each_undone(
            ("sheet.skills", {"skills": SKILLS.format(8) + ", Sailing 7"}),
            ("sheet.save_weapon", {"name": "Oar", "skill": "Attack", "damage": "1d4"}),
            ("sheet.remove_weapon", {"weapon": "Knife"}),
        ),
    ]


HEAVY_SHEETS = {"character": _veteran}
