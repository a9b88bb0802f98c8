"""Sixteen clients at one table, and the audit of what they leave in the database."""

import http.client
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from typing import NamedTuple
from uuid import UUID

from campaign.core import patches
from campaign.core.commands import digest
from tests.hosting.site import as_json

CLIENTS, PURSE = 16, 400_000
# The argument in which each command carries the number of its action.
TAGS = {"check": "purpose", "dice": "purpose", "gold.give": "amount", "sheet.set": "value"}


class Request(NamedTuple):
    number: int
    user: object
    name: str
    path: str
    fields: dict


class Crowd:
    """Clients share what they last heard, as pages do, so their forms are often stale when they arrive."""

    def __init__(self, site, first=1):
        self.site, self.campaign = site, site.campaign("ryuutama")
        self.home, self.gm = f"/c/{self.campaign}/", site.sign_in("gm")
        self.own = f"campaign_id = '{self.campaign.hex}'"
        query = """SELECT piece.uuid, person.username FROM core_piece piece
            JOIN characters_character sheet ON sheet.piece_id = piece.id
            JOIN core_membership member ON member.id = sheet.player_id
            JOIN accounts_user person ON person.id = member.user_id WHERE piece.kind = 'traveller' ORDER BY piece.id"""
        self.players = {str(UUID(str(uuid))): site.sign_in(name) for uuid, name in site.rows(query)}
        self.edited, *self.traders = self.players
        for who in self.players:
            assert self.gm.post(f"{self.home}do/sheet.set/", character=who, figure="gold", value=PURSE).status == 303
        assert self.gm.post(f"{self.home}party/{self.edited}/notes/", text="0").status == 303
        self.heard = {"gold": PURSE, "notes": "0", "event": "", "at": ""}
        self.numbers, self.recent, self.accepted, self.replies = count(first), [], {}, []
        self.broken = []  # requests that the server's death cut short
        self.before = site.rows("SELECT max(id) FROM core_event")[0][0]

    def playing(self, more):
        """Each client acts for as long as `more` says of the next action's number."""
        pool = ThreadPoolExecutor(CLIENTS)
        clients = [pool.submit(self._client, random.Random(seed), more) for seed in range(CLIENTS)]
        pool.shutdown(wait=False)
        return clients

    def _client(self, chance, more):
        for number in takewhile(more, self.numbers):
            repeats = self.recent and chance.random() < 0.15
            request = chance.choice(self.recent[-CLIENTS:]) if repeats else self._invent(number, chance)
            self.recent.append(request)
            htmx = request.name == "sheet.set" or chance.random() < 0.03
            self._hear(request, self._insist(request.user.post, request.path, htmx, **request.fields))
            if chance.random() < 0.02:
                page = self._insist(self.gm.get, self.home)
                self.replies.append(("page", page.status))
                self.heard |= {name: page.find(f'name="{name}" value="([^"]+)"') for name in ("event", "at")}

    def _invent(self, number, chance):
        (who, other), heard = chance.sample(self.traders, 2), self.heard
        owner = chance.choice([self.players[self.edited], self.gm])
        edit = {"character": self.edited, "figure": "gold", "value": PURSE + number, "was": heard["gold"]}
        choices = [
            (25, self.players[who], "check", {"character": who, "tap": "str+dex", "purpose": number}),
            (20, self.players[who], "dice", {"dice": "2d6", "purpose": number}),
            (30, self.players[who], "gold.give", {"character": who, "to": other, "amount": number}),
            (10, owner, "sheet.set", edit),
            (8, owner, "notes", {"text": f"{heard['notes']} {number}", "was": digest({"text": heard["notes"]})}),
            (2, self.gm, "day.finish_step", {"at": heard["at"]}),
            (1, self.gm, "day.begin", {"kind": "rest", "weather": "clear"}),
            (1, self.gm, "undo", {"event": heard["event"] or "none"}),
        ]
        _, user, name, fields = chance.choices(choices, [choice[0] for choice in choices])[0]
        path = f"party/{self.edited}/notes/" if name == "notes" else f"do/{name}/"
        return Request(number, user, name, self.home + path, {"key": number, **fields})

    def _insist(self, send, *args, **fields):
        """As someone whose tap got no answer: they tap again."""
        for _ in range(1_200):
            try:
                return send(*args, **fields)
            except ConnectionRefusedError:
                time.sleep(0.1)
            except (OSError, http.client.HTTPException):
                self.broken.append(args[0])
        raise AssertionError("the server did not come back")

    def _hear(self, request, reply):
        self.replies.append((request.name, reply.status))
        first = reply.status in (200, 303) and self.accepted.setdefault(request.number, request) is request
        if request.name == "sheet.set":
            self.heard["gold"] = request.fields["value"] if first else reply.find(r'data-now="(\d+)"')
        if request.name == "notes" and first:
            self.heard["notes"] = max(self.heard["notes"], request.fields["text"], key=len)

    def audit(self):
        """Once the clients have stopped."""
        replies, log = Counter(self.replies), self._log(self.site)
        assert {status for _name, status in replies} <= {200, 303, 409, 422}
        assert "Traceback" not in self.site.output

        logged = Counter((name, int(args[TAGS[name]]) % PURSE) for name, args, *_ in log if name in TAGS)
        assert logged == Counter((sent.name, n) for n, sent in self.accepted.items() if sent.name in TAGS)

        [(notes,)] = self.site.rows("SELECT notes FROM characters_character WHERE notes LIKE '0%'")
        assert sorted(map(int, notes.split()[1:])) == sorted(n for n, r in self.accepted.items() if r.name == "notes")

        for name, args, changes, _undone in log:
            if name == "sheet.set" and args["was"]:
                [edit] = changes[0]["edits"]
                assert edit["before"] == int(args["was"]), "an edit replaced a figure that it had not seen"
        self.audit_sheets(self.site)
        return replies

    def audit_sheets(self, site):
        """Each piece is where the log has led it, step by step, and each purse is the sum of what was given."""
        pieces = defaultdict(lambda: None)
        for (changes,) in site.rows(f"SELECT changes FROM core_event WHERE {self.own} ORDER BY id"):
            for change in as_json(changes):
                before = pieces[change["uuid"]]
                pieces[change["uuid"]] = patches.apply(before, change["edits"])
                assert patches.revert(pieces[change["uuid"]], change["edits"]) == before
        stored = site.rows(f"SELECT uuid, data FROM core_piece WHERE in_play AND {self.own}")
        assert {str(UUID(str(uuid))): as_json(data) for uuid, data in stored} == {k: v for k, v in pieces.items() if v}

        purses = dict.fromkeys(self.traders, PURSE)
        for name, args, _changes, undone in self._log(site):
            if name == "gold.give" and not undone:
                purses[args["character"]] -= args["amount"]
                purses[args["to"]] += args["amount"]
        assert purses == {who: pieces[who]["gold"] for who in self.traders}

    def _log(self, site):
        rows = site.rows(f"SELECT command, args, changes, undone FROM core_event WHERE id > {self.before} ORDER BY id")
        return [(name, as_json(args), as_json(changes), undone) for name, args, changes, undone in rows]
