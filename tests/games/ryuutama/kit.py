from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.games.ryuutama.forecasts.journey_form import AHEAD
from tests.builders import Always
from tests.games.kit import Kit
from tests.games.ryuutama.access import ACCESS
from tests.games.ryuutama.heavy_sheets import HEAVY_SHEETS
from tests.games.ryuutama.planting import plant
from tests.games.ryuutama.player import RandomPlayer
from tests.web import probing
from tests.web.casts import PICKS
from tests.web.roles import IN

MARKET = IN + "shop/markets/<topic_id>/"


def roll_initiative(cast):
    cast.ana.do("fight.initiative", Always(5), who=cast.ana.traveller)
    cast.ben.do("fight.initiative", Always(4), who=cast.ben.traveller)


def furnish(cast):
    gm, campaign = cast.gm, cast.campaign
    values = probing.furnish(cast)
    gm.do("ryuujin.describe", name="A Ryuujin", colour="blue")
    gift = gm.do("ryuujin.write", kind="blessing", name="A gift").new_id
    cast.set_out()
    gm.do("day.finish")
    cast.fight()
    for subject, asked in (("fight", {"under_way": 1}), ("journey", {"road": AHEAD, "weathers": "clear"})):
        values[f"{IN}{subject}/forecast/<forecast_id>/", "forecast_id"] = probing.forecast_id(gm, subject, **asked)
    call = gm.do("check.call", who=[cast.ana.traveller], tap="str+dex").event
    gm.post("new_topic", kind="town", name="A town")
    return values | {
        (MARKET, "topic_id"): campaign.topics.get(name="A town").uuid,
        "gift_id": gift,
        "begun_id": campaign.events.get(command="fight.begin").uuid,
        "event_id": call.uuid,
    }


def furnish_sample(cast):
    gm, campaign = cast.gm, cast.campaign
    return {
        (MARKET, "topic_id"): campaign.topics.filter(kind="town").first().uuid,
        "monster": next(iter(MONSTERS.read(campaign))),
        "gift_id": gm.do("ryuujin.write", kind="blessing", name="A gift").new_id,
        (IN + "fight/forecast/<forecast_id>/", "forecast_id"): probing.forecast_id(gm, "fight", typed="wolf"),
        "forecast_id": probing.forecast_id(gm, "journey", road=AHEAD, weathers="clear"),
    }


def mishaps(table, who, secrecy, chance):
    yield "check", {"character": who.id, "tap": "str+dex", "mind": True} | secrecy
    yield "effect.impose", {"who": [who.id], "effects": "poisoned 9; suspend poisoned (6 hours)"}
    if len(table.party) > 2:
        yield "sheet.set", {"character": who.id, "figure": "hp", "value": chance.choice([0, -40])}
    for foe in [one for one in table.battle.combatants if one.monster][:1] if table.fighting else ():
        yield "effect.impose", {"who": [foe.id], "effects": "sick 20; to hit -2 (3 rounds)"}


KIT = Kit(
    create="traveller.create",
    remove="traveller.remove",
    picks=lambda cast: PICKS,
    anas_picks={"roles": ["guide", "chronicler"]},
    bens_picks={"roles": ["quartermaster"]},
    enemies=lambda count: {"typed": f"{count} wolf"},
    varied_enemies={"typed": "wolf, kettle toad"},
    roll_initiative=roll_initiative,
    bestiary=MONSTERS,
    players_commands="""
        sheet.save_roll sheet.remove_roll
        dice check check.answer traveller.import
        traveller.create sheet.set sheet.describe condition.add condition.cure item.add
        item.move item.equip item.drop item.give item.rename item.set item.use gold.give traveller.carry
        traveller.choose traveller.level_up skill.use skill.learn_song skill.abandon spell.cast spell.learn shop.buy
        shop.sell town.serve town.treat town.repair day.roll day.choose day.supper day.eat provisions.set
        provisions.fill fight.join fight.initiative fight.place fight.props fight.study fight.act fight.retreat
        spoils.take spoils.take_gold spoils.split
    """,
    access=ACCESS,
    called_check={"tap": "str+dex", "target": 7, "purpose": "The ford"},
    furnish=furnish,
    furnish_sample=furnish_sample,
    plant=plant,
    markers={
        *("beast", "description", "ability", "category", "material", "roll", "8730", "8731", "8732", "8733"),
        *("route", "hardest", "future", "purpose", "happens", "checks", "scene", "journey", "ground", "prepared"),
        *("lurker", "draft", "blessing", "line", "herbs", "goods"),
    },
    public_words=("Public adventure", "Public scene", "Public Ryuujin", "Public town", "Creature A"),
    own_words=("Ryuutama", "traveller", "Journey", "Ryuujin", "Provisions", "chronicler"),
    roll_button="STR+DEX",
    book_line="Artisan · level 1",
    keyed_moves=[("everyone's initiative", "Round 1"), ("Defend", "defends")],
    heavy_sheets=HEAVY_SHEETS,
    random_player=RandomPlayer,
    mishaps=mishaps,
    untidy_fields="""
        Traveller.conditions Traveller.effects Traveller.dead Traveller.away Traveller.hungry_days Traveller.levels_due
        Combatant.conditions Combatant.effects Fight.lurking Fight.grounds Fight.queue Fight.ending Item.qualities
        Table.held_rolls
    """,
)
