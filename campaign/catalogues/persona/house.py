from django.utils.translation import gettext_lazy as _

from campaign.catalogues.house import HouseForm, figure, setting
from campaign.core.forms import Wordings
from campaign.core.wording import lazy_word
from rules.persona.tables import USUAL_ATTRIBUTES, HouseRules


class HouseRulesForm(HouseForm):
    RULES = HouseRules
    SECTIONS = (
        (_("Your table"), "attributes kills_as_printed show_damage"),
        (_("Our defaults for characters"), "attribute_points stat_points starting_skills skills_a_level xp_step"),
        (_("Our defaults for fights"), "party_wins_ties enemy_xp ailment_chance revival_percent leaving_percent"),
    )

    attributes = Wordings(lazy_word("house.attributes"), USUAL_ATTRIBUTES, each=30, max_length=400, required=True)
    kills_as_printed = setting("kills_as_printed")
    show_damage = setting("show_damage")
    party_wins_ties = setting("party_wins_ties")
    attribute_points = figure("attribute_points", 0, 999)
    stat_points = figure("stat_points", 5, 999)
    starting_skills = figure("starting_skills", 0, 20)
    skills_a_level = figure("skills_a_level", 0, 20)
    xp_step = figure("xp_step", 1, 9_999)
    enemy_xp = figure("enemy_xp", 0, 9_999)
    ailment_chance = figure("ailment_chance", 1, 100)
    revival_percent = figure("revival_percent", 1, 100)
    leaving_percent = figure("leaving_percent", 0, 100)
