"""The sample Persona campaign: one fight won, and another under way."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.catalogues.merging import as_posted
from campaign.catalogues.persona.catalogues import ENEMIES, ITEMS, SKILLS
from campaign.catalogues.persona.house import HouseRulesForm
from campaign.characters.models import Character
from campaign.core.models import Membership
from campaign.core.runner import announce
from campaign.core.visibility import Viewer
from campaign.games.persona.ready_made import sheet, starter, with_ids
from campaign.table import demo_adventures, demo_maps, demo_monsters, portraits, sketches
from campaign.table.staging import Stage
from rules.persona import actions, turns
from rules.persona.fighters import Foe
from rules.persona.tables import Affinity, Stance


def _keep_the_calendar(stage: Stage, players: list[Membership]) -> None:
    months = _(
        "January: 31, February: 28, March: 31, April, May: 31, June, July: 31, August: 31, September, October: 31, "
        "November, December: 31"
    )
    weekdays = _("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday")
    october = months.split(", ")[9].partition(":")[0]
    date = {"day": 14, "month": october, "year": "2009", "weekday": weekdays.split(", ")[2]}
    stage.do(stage.gm, "time.calendar", months=months, weekdays=weekdays, **date)
    stage.happening(players[1], 19, october, _("Exams begin"), _("Nobody has opened a book."))
    stage.happening(stage.gm, 31, october, _("The last train leaves for good"), secret="on")


def play(stage: Stage, players: list[Membership]) -> None:
    _keep_the_calendar(stage, players)
    owners: dict[str, Membership] = {}
    for number, player in enumerate(players):
        who = stage.do(player, "character.create", **with_ids(stage.campaign, sheet(number)))
        stage.do(player, "item.add", character=who, item=starter(stage.campaign, ITEMS, "rice_ball"), count=2)
        owners[who] = player
    noa, kenji, lucia, dani = owners
    stage.do(owners[noa], "sheet.save_roll", character=noa, name=_("A stroke of luck"), dice="2d20kh1+" + _("luck"))
    Character.objects.filter(piece__uuid=noa).update(secret_notes=_("The voice on the platform is her brother's."))
    stage.cover(sketches.town("#141c4a", "#c2457a", "#120f24", seed=4))
    platform = sketches.town("#06201f", "#3fa58a", "#071314", seed=7)
    face = portraits.person("#4a5a9c", "#1f2a55", "#cfd3dc", "#2a2a35", "cap")
    about = _("He punches every ticket twice. {{The second hole is for the way back.}}")
    conductor = stage.person(_("The conductor"), about, image=face)
    stage.show(conductor)
    brother = stage.person(_("Noa's brother"), _("He took the last train a year ago."), only_for=[owners[noa]])
    stage.relate(conductor, _("keeps the ticket of"), brother, secret=True)
    stage.show(sketches.key("#3b3f7a"), owners[lucia], caption=_("Taped behind the timetable"))
    thread = stage.thread(_("The doors open"), platform)
    _prepare(stage)
    opening = _("The last train slows down where it never stops. Its doors open on a platform with **no name**.")
    stage.post(thread, stage.gm, "narrator", opening)
    stage.post(thread, owners[kenji], kenji, _("“I am only going to look,” I say, with one foot already outside."))
    stage.post(thread, owners[lucia], lucia, _("I hold him by the hood and read the timetable. Does any of it add up?"))
    stage.do(owners[lucia], "check", character=lucia, attribute="attribute.wits")
    warning = _("“Tickets, please. Passengers without a shadow travel free.” {{He has none himself.}}")
    stage.post(thread, stage.gm, "npc", warning, npc=_("The conductor"))
    whisper = _("Only you hear it: under the static, the loudspeaker says your name.")
    stage.post(thread, stage.gm, "narrator", whisper, owners[noa])
    stage.do(stage.gm, "fight.begin", typed="2 × lost umbrella, late homework")
    while stage.state.fighting:
        _take_a_turn(stage, owners)
    stage.post(thread, owners[kenji], "ooc", _("That was close! I am away tomorrow, so go on without me."))
    stage.post(
        thread, owners[lucia], lucia, _("I count the doors: [[2d6+1]]. @Dani, look: ||the last one is painted on||.")
    )
    stage.do(stage.gm, "post.call", who=[dani], question=_("Do you try the last door?"))
    stage.place(_("Platform Zero"), _("Our own station, seen from the wrong side of the timetable."), image=platform)
    _draw_the_map(stage)
    stage.hook(_("A voice on the loudspeaker"), _("It calls [[Platform Zero]], and it knows Noa's name."))
    text = _(
        "The last train does not stop at our station, but on Tuesday it did. Beyond its doors was "
        "[[Platform Zero]], with every clock stopped.\n\n…draft…\n\nAs we left, we heard "
        "[[A voice on the loudspeaker|a voice on the loudspeaker]].\n\n"
        "{{Each night the train runs one carriage longer.}}"
    )
    stage.chapter(thread)
    stage.write(stage.gm, _("The platform that was not there"), text, days_ago=3, days=_("A Tuesday in April"))
    demo_monsters.illustrate(stage, ENEMIES, "rumour", demo_monsters.drawn(stage, demo_monsters.MASK, "#3b2a55"))
    _change_a_formula(stage)
    stage.do(stage.gm, "fight.begin", typed="rumour, 2 × late homework")


def _prepare(stage: Stage) -> None:
    """An adventure whose first scene is played, and a fight that waits."""
    goal = _("Find where the last train goes, and be back before the first bell. {{It goes in a circle.}}")
    hardest = _("The driver's cab. Nobody has been driving for a year.")
    train = demo_adventures.adventure(stage, _("The end of the line"), goal, hardest=hardest)
    senses, purpose = _("Warm air, a smell of wet coats, and no echo."), _("Let them see that the doors close behind.")
    first = demo_adventures.scene(stage, train, _("Mind the gap"), senses, purpose=purpose)
    senses = _("Shelves up to the ceiling, and everything on them is dripping.")
    happens = _("The scarf of Noa's brother hangs here, still warm.")
    demo_adventures.scene(stage, train, _("Lost property"), senses, happens=happens, enemies="3 × lost umbrella")
    demo_adventures.prepare_fight(stage, _("Whispers in the dining car"), "2 × rumour")
    stage.do(stage.gm, "adventure.play", scene=first)


def _change_a_formula(stage: Stage) -> None:
    """At this table, experience makes an instant kill likelier."""
    saved = HouseRulesForm(None, stage.campaign, editable=True)
    typed = QueryDict(mutable=True)
    for bound in saved:
        typed.setlist(bound.name, as_posted(bound.field, bound.value()))
    typed["formula_kill"] = "luck - target luck + probability + level"
    form = HouseRulesForm(typed, stage.campaign, editable=True)
    if not form.is_valid():
        raise ValueError(form.errors.as_text())
    announce(Viewer(stage.gm), form.save(), changes=form.changes)
    stage.campaign.refresh_from_db()


def _take_a_turn(stage: Stage, owners: dict[str, Membership]) -> None:
    """A hero goes for a weakness, as if they had guessed it."""
    table = stage.state
    if declarers := turns.declarers(table):
        stage.do(owners[declarers[0].id], "fight.all_out", character=declarers[0].id)
        return
    user, skills = turns.actor(table), SKILLS.read(stage.campaign)
    assert user is not None
    player, aims = owners.get(user.id, stage.gm), actions.targets(table, user)
    for key in () if isinstance(user, Foe) else user.skills:
        element = skills[key].element
        for aim in aims if element and skills[key].sp_cost <= user.sp else ():
            if element and aim.affinity(element) is Affinity.WEAK and aim.stance is Stance.UP:
                stage.do(player, "skill.use", character=user.id, what=key, target=aim.id)
                return
    stage.do(player, "fight.attack", character=user.id, target=aims[0].id)


def _draw_the_map(stage: Stage) -> None:
    town = demo_maps.parchment(stage.campaign, _("Our side of the tracks"), 4)
    station = demo_maps.pin(town, _("Platform Zero"), "flag", 4200, 3000)
    school = demo_maps.pin(town, _("The school"), "house", 1900, 1900)
    market = demo_maps.pin(town, _("The night market"), "town", 5900, 4500)
    tunnel = demo_maps.pin(town, _("The bricked-up tunnel"), "cave", 5900, 1700, secret=True)
    demo_maps.pin(town, _("Mirror Lake"), "lake", 2200, 4300)
    demo_maps.road(school, station, bends=((2900, 2750),))
    demo_maps.road(station, market)
    demo_maps.road(station, tunnel, secret=True)
    for stop in (school, station):
        stage.do(stage.gm, "party.move", pin=stop.uuid)
