"""Adding the ready adventure to a campaign, and removing it. `Campaign.ready_made` lists the rows that it brought."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db import transaction

from campaign.adventures.models import Adventure
from campaign.characters.models import Character
from campaign.core import illustrations, lists, pictures
from campaign.core.commands import CommandForm, Play
from campaign.core.models import Campaign, Event, MemberRole, Membership
from campaign.core.visibility import Viewer
from campaign.core.wording import wordings
from campaign.journal import markup
from campaign.journal.links import Links
from campaign.journal.models import Topic
from campaign.table.ready_made.contents import Drawing, ReadyMade, worded
from campaign.table.staging import Stage
from rules import adventures
from rules.frozen import replace
from rules.notes import Result, note
from rules.trail import Trail
from rules.words import Refused, say


@cache
def drawn(drawing: Drawing) -> bytes:
    return pictures.encode(drawing())


def installed(campaign: Campaign) -> Adventure | None:
    ids = campaign.ready_made
    return campaign.adventures.filter(uuid__in=ids, removed=False).first() if ids else None


def can_be_added(campaign: Campaign) -> bool:
    """False if it is there already. An older campaign may have it under its title alone, with no `ready_made` ids."""
    if (ready := campaign.game.ready_made) is None:
        return False
    copies = campaign.adventures.filter(title__in=wordings(ready.adventure["title"]), removed=False)
    return not installed(campaign) and not copies.exists()


def write_adventure(campaign: Campaign, ready: ReadyMade, codes: Mapping[str, str] | None = None) -> Adventure:
    """Only the GM's notes. `codes` are those of the stored pictures."""
    adventure = campaign.adventures.create(**worded(ready.adventure))
    for number, scene in enumerate(ready.scenes, 1):
        notes = worded(scene.notes)
        if codes and scene.picture:
            notes["senses"] += f"\n\n{markup.picture(codes[scene.picture])}"
        adventure.scenes.create(number=number, **notes, **scene.starts(campaign))
    return adventure


def _write_pages(gm: Membership, ready: ReadyMade, codes: Mapping[str, str]) -> Iterator[UUID]:
    """A page that the campaign already has is left as it is. Links find the new ones by their name in any language."""
    own, ids = Links(Viewer(gm)), dict[str, UUID]()
    for page in ready.pages:
        if not any(map(own.find, names := wordings(page.name))):
            ids[str(page.name)] = Topic.objects.create(
                campaign=gm.campaign,
                kind=page.kind,
                name=str(page.name),
                former_names=sorted(names),
                text=str(page.text),
                secret=page.secret,
                picture=codes.get(page.picture, ""),
                parent=ids.get(str(page.within)),
                author=gm,
            ).uuid
    yield from ids.values()


def _mark_removed(campaign: Campaign, removed: bool) -> None:
    ids = campaign.ready_made
    for rows in (campaign.adventures, campaign.maps):
        rows.filter(uuid__in=ids).update(removed=removed)
    pages = campaign.topics.filter(uuid__in=ids)
    if not removed:  # a page whose name was taken meanwhile stays removed, and the campaign's own is used instead
        own = Links(Viewer(Membership(campaign=campaign, role=MemberRole.GM)))
        taken = [page.pk for page in pages if any(map(own.find, (page.name, *page.former_names)))]
        pages = pages.exclude(pk__in=taken)
    pages.update(removed=removed, removed_by_gm=removed)
    if fights := campaign.game.prepared_fights:
        fights.shelf.mark_removed(campaign, ids, removed)


def add_rows(gm: Membership, ready: ReadyMade, codes: Mapping[str, str]) -> None:
    """The campaign must be locked. If they were added before and then removed, they come back as they were."""
    campaign = gm.campaign
    illustrations.keep(campaign, *codes.values())
    if campaign.ready_made:
        _mark_removed(campaign, False)
    else:
        ids = [write_adventure(campaign, ready, codes).uuid, *_write_pages(gm, ready, codes), *ready.prepare(campaign)]
        campaign.ready_made = list(map(str, ids))
        campaign.picture = campaign.picture or next(iter(codes.values()), "")
        campaign.save(update_fields=["ready_made", "picture"])
        lists.activate(campaign)


@transaction.atomic
def add_characters(gm: Membership, ready: ReadyMade, portraits: Mapping[Drawing, str]) -> None:
    """They are offered to the players, and one undo takes them all back. `portraits` has each drawing's code."""
    illustrations.keep(gm.campaign, *portraits.values())
    stage = Stage(gm.campaign, gm=gm, as_one=True)
    present = {sheet.name for sheet in gm.campaign.game.characters(stage.state)}
    for character in (one for one in ready.characters if one.sheet["name"] not in present):
        who = ready.create(stage, worded(character.sheet))
        found = Character.objects.filter(piece__campaign=gm.campaign, piece__uuid=who)
        found.update(player=None, offered=True, portrait=portraits[character.portrait], notes=str(character.about))


def _never_taken(campaign: Campaign, ready: ReadyMade, state: Any) -> Sequence[Any]:
    offered = Character.objects.filter(piece__campaign=campaign, offered=True, player=None)
    ids, names = (
        set(map(str, offered.values_list("piece__uuid", flat=True))),
        [c.sheet["name"] for c in ready.characters],
    )
    return [sheet for sheet in campaign.game.characters(state) if sheet.id in ids and sheet.name in names]


class RemoveReadyMade(CommandForm):
    """Its adventure, pages, map and fights go to the deleted things, with the characters that nobody has taken."""

    gm_only = True

    def apply(self, play: Play[Any]) -> Result[Any]:
        campaign, game, state = self.campaign, self.campaign.game, play.state
        if game.ready_made is None or installed(campaign) is None:
            raise Refused("refused.gone")
        if state.fighting:
            raise Refused("refused.fight_first")
        leaving = _never_taken(campaign, game.ready_made, state)
        names = tuple(sheet.name for sheet in leaving)
        play.confirm(say("ready_made.losing"), *[say("ready_made.leaving", who=names)] * bool(names))
        if state.trail.map in campaign.ready_made:
            state = replace(game.ready_made.leave_map(state), trail=Trail())
        result = Result.of(state, note("ready_made.removed"))
        if state.tale and state.tale.id in campaign.ready_made:
            result = result.then(adventures.shelve)
        for sheet in leaving:
            removal = game.commands[game.ready_made.removal]({"character": sheet.id}, campaign=campaign)
            removal.full_clean()
            removed = removal.apply(replace(play, state=result.state))
            result = Result.of(removed.state, *result.notes, *removed.notes)
        return result

    def saved(self, play: Play[Any], event: Event) -> None:
        _mark_removed(self.campaign, True)

    @staticmethod
    def undone(campaign: Campaign, *, again: bool) -> None:
        _mark_removed(campaign, again)

    def destination(self, new_id: str) -> str:
        return self.campaign.get_absolute_url()
