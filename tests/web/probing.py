"""Sending one request, seeing whether it was let in and what it wrote, and taking it all back."""

import re
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urlencode

from django.core import signing
from django.db import connection, transaction

from campaign.accounts import resets
from campaign.accounts.models import SiteInvitation
from campaign.core.games import installed_games
from campaign.core.models import Invitation
from campaign.exchange.book.models import Publication
from campaign.notifications import emails
from campaign.notifications.models import Mailbox
from campaign.table.television.models import TelevisionLink
from tests.web import adventuring
from tests.web.diary import upload
from tests.web.forecasting import forecast
from tests.web.inputs import picture
from tests.web.maps import one_of_each
from tests.web.random_tables import save_table
from tests.web.roles import IN
from tests.web.scenes import open_scene, say

PARAMETER = re.compile(r"<(\w+)>")
FORM = "application/x-www-form-urlencoded"
WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)", re.IGNORECASE)
VISIT = re.compile(r'django_session|^UPDATE "core_membership" SET "last_seen"')  # opening any page counts as one


@dataclass(frozen=True)
class Outcome:
    status: int
    refused: bool
    writes: list[str]


def probe(person, method, url, data=None):
    """Refused is 403, 404, 405, or being sent to sign in."""
    headers = {"HX-Request": "true"} if data is not None and hasattr(person, "user") else {}
    writes, cookies = [], deepcopy(person.client.cookies)

    def watch(execute, sql, *rest):
        result = execute(sql, *rest)
        if WRITE.match(sql) and not VISIT.search(sql) and (sql.startswith("INSERT") or rest[-1]["cursor"].rowcount):
            writes.append(sql[:60])
        return result

    with transaction.atomic(), connection.execute_wrapper(watch):
        reply = person.client.generic(method, url, urlencode(data or {}), FORM, headers=headers)
        if reply.streaming:
            b"".join(reply.streaming_content)
        transaction.set_rollback(True)
    person.client.cookies = cookies
    to_sign_in = reply.get("Location", "").startswith("/accounts/login/") and not hasattr(person, "user")
    return Outcome(reply.status_code, reply.status_code in (403, 404, 405) or to_sign_in, writes)


def address(route, values):
    """A parameter may have a value for one route alone, under the route and its name."""
    return PARAMETER.sub(lambda found: str(values.get((route, found[1])) or values[found[1]]), route)


def furnish(cast):
    """One of everything that an address can name, none of it secret, and Ana's wherever a player can own it."""
    ana, campaign, character = cast.ana, cast.campaign, cast.ana.character
    ana.post("portrait", character, portrait=picture((8, 8)))
    code = upload(ana, size=(8, 8))
    ana.post("new_entry", number=1, title="A day", text=f"[[Someone]] ![](img:{code})")
    ana.post("new_topic", kind="hook", name="Someone")
    ana.post("add_line", (page := campaign.topics.get()).uuid, heading="threats", text="Wolves")
    other = campaign.topics.create(kind="person", name="Another")
    ana.post("add_relation", page.uuid, label="knows", other=other.uuid)
    cast.gm.post("show_players", picture=code)
    drawn = one_of_each(campaign)
    cast.gm.do("party.move", pin=drawn["pin_id"])
    ana.post("new_happening", name="A fair", date_day=1)
    thread = open_scene(ana)
    shelf = next(iter(campaign.game.catalogues.values()), None)
    box = Mailbox.objects.get_or_create(user=ana.user)[0]
    screen = TelevisionLink.objects.create(campaign=campaign, language="en").token
    ana.user.refresh_from_db()
    return {
        "campaign_id": campaign.id,
        "character_id": character,
        "who": character,
        "name": "dice",
        "member_id": ana.member.uuid,
        "code": code,
        **drawn,
        **adventuring.furnish(cast),
        "entry_id": campaign.entries.get().uuid,
        "entry_number": 1,
        "version_id": campaign.versions.first().uuid,
        "topic_id": page.uuid,
        "relation_id": page.relations.get().uuid,
        "line_id": page.lines.get().uuid,
        "table_id": save_table(cast.gm, "A table", "A row"),
        "happening_id": campaign.happenings.get().uuid,
        "handout_id": campaign.handouts.get().uuid,
        "thread_id": thread.uuid,
        "post_id": say(ana, thread, "Hello").uuid,
        "before": campaign.events.first().uuid,
        "event_id": campaign.events.first().uuid,
        "kind": shelf.kind if shelf else "none",
        "listed_id": next(iter(shelf.read(campaign))) if shelf else campaign.id,
        "book_token": Publication.objects.create(campaign=campaign).token,
        "token": Invitation.objects.get(campaign=campaign).token,
        ("/accounts/mail/confirm/<token>/", "token"): signing.dumps(box.key, salt=emails.CONFIRMING),
        ("/accounts/signup/<token>/", "token"): SiteInvitation.objects.get_or_create(inviter=ana.user)[0].token,
        ("/tv/<token>/", "token"): screen,
        ("/tv/<token>/map/", "token"): screen,
        ("/tv/<token>/pictures/<code>/", "token"): screen,
        ("/accounts/mail/stop/<token>/", "token"): box.key,
        ("/accounts/reset/<token>/", "token"): resets.path_for(ana.user).split("/")[-2],
    }


def forecast_id(gm, subject, **asked):
    return forecast(gm, subject, **asked).request["PATH_INFO"].split("/")[-2]


def plain(route):
    return re.sub(r"<\w+:", "<", route)


def routes_of(game):
    return {IN + plain(str(route.pattern)) for route in installed_games()[game].routes}
