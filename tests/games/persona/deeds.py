"""What the cast does in several of Persona's tests."""

from campaign.catalogues.persona.catalogues import SKILLS, WEAPONS
from tests.builders import Faces


def hero_picks(people, name="Anabel", agility=7, skills=("Match flare", "Kind word")):
    """Strength, magic and endurance are 5, and the umbrella pierces."""
    picks = {"name": name, "persona": "Echo", "arcana": "fool", "weapon": people.listed(WEAPONS, "Umbrella")}
    picks |= {"strength": 5, "magic": 5, "endurance": 5, "agility": agility, "luck": 10 - agility}
    return picks | {"attribute_0": 15, "skills": [people.listed(SKILLS, skill) for skill in skills]}


def burn(cast, person, target, *faces):
    what = cast.listed(SKILLS, "Match flare")
    return person.do("skill.use", Faces(*faces or (20, 1, 1)), character=person.character, what=what, target=target)
