from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import looks
from campaign.catalogues.ryuutama.catalogues import GOODS, HERBS, MONSTERS, SPELLS
from campaign.catalogues.ryuutama.classes import CLASSES, CONDITIONS, SKILLS
from campaign.catalogues.ryuutama.effects import language_by_key
from campaign.catalogues.ryuutama.house import HouseRulesForm
from campaign.catalogues.ryuutama.lands import TERRAINS, WEATHERS
from campaign.catalogues.ryuutama.library import Catalogued, unknown_summons
from campaign.characters.ryuutama import sheets
from campaign.combats.ryuutama.board import board
from campaign.combats.ryuutama.setups import PREPARED_FIGHTS
from campaign.core.games import Game
from campaign.games.commands import SHARED_COMMANDS
from campaign.games.ryuutama import (
    adventures,
    commands,
    contexts,
    demo,
    imports,
    pacing,
    storage,
    urls,
    wording,
)
from campaign.games.ryuutama.book import chapter, route
from campaign.games.ryuutama.chronicle import CHRONICLE
from campaign.games.ryuutama.outcomes import HEADLINES
from campaign.games.ryuutama.ready_made import READY_MADE
from campaign.journeys import courses, dawn, renames, ways
from campaign.maps import party
from campaign.play_by_post.orders.running import DAY
from campaign.table.staging import Demo
from rules.frozen import replace
from rules.ryuutama import combatants, names, play, returning, secret_rolls, weather
from rules.ryuutama.plans import DayPlan
from rules.ryuutama.tables import Role, Terrain
from rules.starter_tables import STORY_TABLES
from rules.trail import mark_fight

# fmt: off
ICONS = {
    "minstrel": "music", "merchant": "coins", "hunter": "bow-arrow", "healer": "leaf", "farmer": "wheat",
    "artisan": "hammer", "noble": "crown", "traveller": "backpack", "navigator": "compass", "sailor": "anchor",
    "scholar": "book-open", "cook": "cooking-pot", "herder": "paw-print", "actor": "drama",
    "health": "heart-pulse", "march": "footprints", "direction": "compass", "forage": "sprout", "meals": "utensils",
    "camp": "tent", "night": "moon", "ration": "apple", "water": "droplet",
    "clear": "sun", "cloudy": "cloud", "rain": "cloud-drizzle", "mist": "haze", "hot": "thermometer-sun",
    "cold": "thermometer-snowflake", "hard_rain": "cloud-rain", "snow": "cloud-snow", "fog": "cloud-fog",
    "dark": "eclipse", "storm": "cloud-lightning", "blizzard": "snowflake",
    "feint": "wind", "defend": "shield", "move": "arrow-up-down", "assess": "eye",
    "spell.cast": "wand-sparkles", "skill.use": "dices", "item.use": "leaf", "meal": "utensils", "inn": "bed",
    "spring": "flower-2", "summer": "sun", "autumn": "leaf", "winter": "snowflake",
}
# fmt: on

GAME = Game(
    name="ryuutama",
    title="Ryuutama",
    blurb=_("Journeys, provisions and gentle adventures."),
    words=wording.WORDS,
    icons=ICONS,
    kinds=storage.KINDS,
    sheet_kind="traveller",
    assemble=storage.assemble,
    with_lists=storage.with_lists,
    pieces=storage.pieces,
    is_valid=storage.is_valid,
    refreshed=lambda campaign, table: replace(courses.with_present_name(campaign, table), library=Catalogued(campaign)),
    settle=lambda table, dice: play.settle(table, dice).then(mark_fight),
    in_view=lambda table: play.in_view(replace(table, held_rolls=())),
    characters=lambda table: table.travellers,
    able=lambda table: table.awake,
    sheet_names=names.of_sheet,
    sheet_texts=lambda table, traveller: (traveller.favourite, *(item.name for item in traveller.items)),
    bring_back=returning.bring_back,
    chroniclers=lambda table: [one for one in table.travellers if Role.CHRONICLER in one.roles],
    held_rolls=lambda table: table.held_rolls,
    hold=secret_rolls.hold,
    release=secret_rolls.release,
    commands=SHARED_COMMANDS | commands.COMMANDS,
    bookkeeping=("sheet.", "item.add", "item.move", "item.equip", "item.rename", "item.set", "provisions."),
    routes=urls.urlpatterns,
    headlines=HEADLINES,
    pacing=pacing.PACING,
    catalogues={
        shelf.kind: shelf for shelf in (SPELLS, HERBS, GOODS, MONSTERS, CLASSES, SKILLS, CONDITIONS, TERRAINS, WEATHERS)
    },
    prepared_fights=PREPARED_FIGHTS,
    adventures=adventures.PARTS,
    house_form=HouseRulesForm,
    effect_language=language_by_key,
    doubts=unknown_summons,
    demo=Demo(_("The Road to Saltmere"), seed=3, play=demo.play),
    ready_made=READY_MADE,
    enemy_pictures=lambda table: (combatants.public_picture(table, one) for one in table.fight.combatants),
    starter_tables=(*weather.TABLES, *STORY_TABLES),
    table_uses=dawn.uses,
    unfit_rows=dawn.unfit_rows,
    terrains=Terrain,
    terrain_look=looks.on_a_map,
    trail=party.lines,
    party_map=party.current_map,
    map_parts=ways.map_parts,
    place_renamed=renames.place_renamed,
    board=board,
    television=contexts.television,
    place_panel="towns/_place_panel.html",
    passing_time=contexts.passing_time,
    journeys=contexts.journeys,
    thread_checks=contexts.thread_checks,
    printed_sheet=sheets.printed_context,
    chronicle=CHRONICLE,
    has_route=route.any_travelled,
    route_chapter=chapter.write,
    imports=imports.KINDS,
    places={
        "journey/": "map",
        **dict.fromkeys(("provisions/", "shop/", "town/"), "party"),
        "ryuujin/": "world",
    },
    tabs={
        "map": [("journey", _("Journey"))],
        "world": [("ryuujin", "Ryuujin")],
    },
    texts=adventures.texts,
    exported_story=adventures.story,
    order_plans={DAY: DayPlan},
)
