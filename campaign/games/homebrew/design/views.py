"""The designer's pages: a tab for each list of parts, and a page for each part."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_GET, require_http_methods

from campaign.core import store
from campaign.core.decorators import unlocked
from campaign.core.pages import page
from campaign.core.visibility import Viewer, gm_of
from campaign.games.homebrew.design import files, sample
from campaign.games.homebrew.design.check_forms import AskForm, CheckForm, OutcomeForm
from campaign.games.homebrew.design.field_form import FieldForm, kinds_for
from campaign.games.homebrew.design.gear_and_enemy_forms import EnemyForm, GearForm
from campaign.games.homebrew.design.name_picker import to_insert
from campaign.games.homebrew.design.other_forms import ConditionForm, GameForm, SectionForm
from campaign.games.homebrew.design.part_form import PartForm
from campaign.games.homebrew.design.presets import PRESETS
from campaign.games.homebrew.design.summaries import FIELD_ICONS, Summaries
from campaign.games.homebrew.starters import STARTERS
from rules.frozen import replace
from rules.homebrew import consequences, redesign
from rules.homebrew.definition import AskKind, Creation, Definition, Holder, Section, Starting
from rules.homebrew.redesign import NEW, Address
from rules.homebrew.state import Table
from rules.homebrew.validation import validate
from rules.words import Refused

FORMS: dict[str, type[PartForm]] = {
    form.kind: form
    for form in (GameForm, SectionForm, FieldForm, CheckForm, AskForm, OutcomeForm, ConditionForm, GearForm, EnemyForm)
}
TABS = {
    "sheet": _("Sheet"),
    "rolls": _("Rolls"),
    "conditions": pgettext_lazy("in a game of your own", "Conditions"),
    "gear": _("Gear"),
    "enemies": _("Enemies"),
    "game": _("The game"),
}
NEW_TITLES = {
    "section": _("A new section"),
    "field": _("Something new on the sheet"),
    "check": _("A new roll"),
    "ask": _("A new question"),
    "outcome": _("A new outcome"),
    "condition": _("A new condition"),
    "gear": _("A new item"),
    "enemy": _("A new enemy"),
}
KIND_HINTS = {
    "number": _("A stat, a level or money."),
    "die": _("A stat that steps from d4 up to d12."),
    "pool": _("Hit points or mana. It starts full."),
    "track": _("Stress or wounds. It starts empty."),
    "tick": _("Yes or no."),
    "choice": _("A class or an origin, from your list."),
    "text": _("A look, a bond or a past."),
    "skills": _("Each player names their own."),
    "derived": _("A defence that follows other figures."),
    "dice": _("A weapon's or a monster's damage."),
}
STARTER_ICONS = {"lantern_keepers": "lamp", "salt_and_rust": "anchor", "cloud_post": "cloud"}
FOLDER = "games/homebrew/design/"


def _groups(game: Definition, lines: Summaries) -> list[dict[str, Any]]:
    """The sheet's sections, with any fields that are in none, and then the items' and the party's fields."""
    own = [
        (Section(".items", str(_("On each item"))), Holder.ITEMS),
        (Section(".party", str(_("Shared by the party"))), Holder.PARTY),
    ]
    groups = []
    for section, holder in [*((one, Holder.EVERYONE) for one in (Section("", ""), *game.sections)), *own]:
        fields = [field for field in game.fields if redesign.group_of(field) == section.key]
        assigned = sum(field.creation is Creation.ASSIGNED for field in fields)
        if fields or section.key or not game.sections:
            key = section.key if holder is Holder.EVERYONE else ""
            short = assigned > len(section.array)
            groups.append(
                {"section": section, "key": key, "holder": holder, "lines": map(lines.field, fields), "short": short}
            )
    return groups


def _listed(game: Definition, tab: str) -> list[Any]:
    lines = Summaries(game)
    lists: dict[str, Iterable[Any]] = {
        "rolls": map(lines.check, game.checks),
        "conditions": map(lines.condition, game.conditions),
        "gear": map(lines.gear, game.gear),
        "enemies": map(lines.enemy, game.enemies),
    }
    return _groups(game, lines) if tab == "sheet" else list(lists.get(tab, ()))


def _start(request: HttpRequest, viewer: Viewer, game: Definition) -> HttpResponse:
    starters = [(key, make(), STARTER_ICONS[key]) for key, make in STARTERS.items()]
    return page(request, viewer, f"{FOLDER}start.html", {"game": game, "starters": starters})


@require_GET
def overview(request: HttpRequest, campaign_id: UUID, tab: str = "sheet") -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    game: Definition = store.load(viewer.campaign).definition
    if tab == "start" or not game.name:
        return _start(request, viewer, game)
    if tab not in TABS:
        raise Http404
    context = {
        "game": game,
        "tab": tab,
        "tabs": TABS.items(),
        "tab_title": TABS[tab],
        "tab_template": f"{FOLDER}_{tab}.html",
        "listed": _listed(game, tab),
        "presets": PRESETS.items(),
        "unpicked": not game.picks and any(gear.starting is Starting.PICKED for gear in game.gear),
        "sample": sample.sheet(game),
    }
    return page(request, viewer, f"{FOLDER}overview.html", context)


def _tried(form: PartForm, table: Table) -> tuple[Definition, dict[str, Any]]:
    """The game as the form would leave it, or as it is if the form cannot be saved."""
    if not form.is_bound:
        return table.definition, {}
    if not form.is_valid():
        return table.definition, {
            "problems": [(form[name].label, error) for name, errors in form.errors.items() for error in errors]
        }
    try:
        validate(game := form.new_definition(table.definition))
    except Refused as refusal:
        return table.definition, {"problems": [("", refusal.reason)]}
    return game, {"consequences": consequences.of_change(table, game)}


@unlocked
@require_http_methods(["GET", "POST"])
def part(request: HttpRequest, campaign_id: UUID, part_kind: str, part_path: str) -> HttpResponse:
    """A part's form. It is saved by its command: posting it here only tries it out, and draws the sample again."""
    viewer, kind, path = gm_of(request, campaign_id), part_kind, part_path
    table: Table = store.load(viewer.campaign)
    if kind not in FORMS:
        raise Http404
    sent = request.POST if request.method == "POST" else None
    form = FORMS[kind](
        sent, campaign=viewer.campaign, definition=table.definition, initial={**request.GET.dict(), "part": path}
    )
    try:
        form.find_part(table.definition)
    except Refused:  # it has been removed, or its making undone
        return redirect(form.list_url(replace(form.where, kind="check", check="") if form.where.check else form.where))
    if not table.definition.name:
        return redirect("design", campaign_id)
    game, tried = _tried(form, table)
    where = replace(form.where, key=form.saved_key or form.where.key)
    check = game.check.get(where.check or where.key) if kind in ("check", "ask", "outcome") else None
    parent = table.definition.check.get(where.check)
    context = {
        **tried,
        "form": form,
        "secret": kind == "enemy" or table.definition.is_secret(form.old),
        "command_name": f"design.{kind}",
        "title": table.definition.name if kind == "game" else form.old.label if form.old else NEW_TITLES[kind],
        "back_url": form.list_url(form.where),
        "back_title": parent.label if parent else table.definition.name,
        "here": request.get_full_path(),
        "chances": sample.chances(game, check, request.GET.get("axis", "")) if check and check.dice else None,
        "sample": None if check and check.dice else sample.sheet(game, where),
        **_extras(form),
    }
    choosing = kind == "field" and path == NEW and "field_kind" not in form.given
    return page(request, viewer, f"{FOLDER}{'kinds' if choosing else 'part'}.html", context)


def _extras(form: PartForm) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    if "effects" in form.fields:
        extras["amount_names"] = to_insert(form.fields["effects"].widget.language.labels)
    if isinstance(form, FieldForm):
        extras["kinds"] = [(kind, FIELD_ICONS[kind], KIND_HINTS[kind]) for kind in kinds_for(form.holder)]
    if isinstance(form, CheckForm) and (check := form.old):
        lines = Summaries(form.game)
        extras["asks"] = [lines.ask(check, ask) for ask in check.asks]
        extras["outcomes"] = [lines.outcome(check, outcome) for outcome in check.outcomes]
        extras |= {"ask_kinds": list(AskKind), "new_path": Address("", check=check.key).path}
    return extras


@require_GET
def download(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    game: Definition = store.load(gm_of(request, campaign_id).campaign).definition
    if not game.name:
        return redirect("design", campaign_id)
    name = content_disposition_header(True, f"{slugify(game.name) or 'game'}.json")
    return HttpResponse(files.write(game), "application/json; charset=utf-8", headers={"Content-Disposition": name})
