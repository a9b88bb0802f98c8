"""A first draft of an entry: the public events and the posts that no entry covers yet, in their order."""

import re
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Max

from campaign.core.batching import batches
from campaign.core.log import public_notes
from campaign.core.markdown import escape
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import stories
from campaign.journal.drafts.chronicle import POST, Chronicle, Draft, Told
from campaign.journal.drafts.names import CurrentNames
from campaign.journal.drafts.narration import days, days_of, tell
from campaign.journal.links import Links
from campaign.journal.threads.models import Post
from campaign.journal.writing import MAX_TEXT
from rules.fights import ENDING_NOTES
from rules.words import Phrase

LONGEST = MAX_TEXT * 9 // 10  # which leaves room for the writer's own words
BLOCK = re.compile(r"\s|[#>|]|[-+*] |\d+[.)] |```|~~~|---|!\[")  # a post that begins so cannot follow a name in line


@dataclass(frozen=True)
class _Row:
    """An event with its public notes, or a post."""

    uuid: UUID
    created: datetime
    thread: UUID | None
    notes: tuple[Phrase, ...] = ()
    post: Post | None = None


def _uncovered_rows(campaign: Campaign) -> list[_Row]:
    """Oldest first. It leaves out the posts of chapters, and stops once there are more than any draft can hold."""
    marks = {"event": Max("covers"), "event_at": Max("covers__created"), "post_at": Max("covers_posts")}
    covered = campaign.entries.filter(removed=False).aggregate(**marks)
    notes: dict[UUID, list[Phrase]] = {}
    for event, note in public_notes(campaign, after=covered["event"] or 0):
        notes.setdefault(event, []).append(note.text)
    events = campaign.events.filter(pk__gt=covered["event"] or 0).reverse().values_list("uuid", "created", "thread")
    rows = [_Row(uuid, created, thread, tuple(notes[uuid])) for uuid, created, thread in events if uuid in notes]
    posts = stories.unchaptered(campaign).select_related("thread")
    if since := max(filter(None, (covered["event_at"], covered["post_at"])), default=None):
        posts = posts.filter(created__gt=since)
    length = 0
    for batch in batches(posts, stories.POSTS_A_PAGE):
        rows += [_Row(post.uuid, post.created, post.thread.uuid, post=post) for post in batch]
        if (length := length + sum(len(post.text) for post in batch)) > 2 * LONGEST:
            rows = [row for row in rows if row.created <= batch[-1].created]
            break
    return sorted(rows, key=lambda row: row.created)


def _quoted(links: Links, post: Post) -> str:
    """A post's markup, under its speaker's name. A block of code that it leaves open must not swallow the rest."""
    passage = stories.passage(links.viewer, post)
    text = links.masked(passage.source).rstrip()
    text += "\n```" * (len(re.findall("^```", text, re.MULTILINE)) % 2)
    if not passage.speaker or not text:
        return text
    return f"**{escape(passage.speaker)}:**" + ("\n\n" if BLOCK.match(text) else " ") + text


def _interleaved(links: Links, names: CurrentNames, rows: list[_Row]) -> list[Told]:
    """Where there are several threads, one in which nothing was rolled is told in one piece, under its title."""
    played, threads = {row.thread for row in rows if not row.post}, {row.thread for row in rows if row.post}
    apart: dict[UUID | None, list[str]] = {thread: [] for thread in threads - played if len(threads) > 1}
    pieces: list[tuple[UUID, Phrase | list[str]]] = []
    for row in rows:
        if row.post is None:
            pieces += [(row.uuid, names.in_note(note, row.created)) for note in row.notes]
        elif row.thread not in apart:
            pieces.append((row.uuid, [_quoted(links, row.post)]))
        else:
            if not (together := apart[row.thread]):
                together.append(f"### {escape(row.post.thread.title)}")
                pieces.append((row.uuid, together))
            together.append(_quoted(links, row.post))
    for together in apart.values():
        together += ["* * *"] * (together is not pieces[-1][1])
    return [
        (uuid, piece if isinstance(piece, Phrase) else Phrase(POST, {"text": "\n\n".join(filter(None, piece))}))
        for uuid, piece in pieces
    ]


def _written(chronicle: Chronicle, told: list[Told], turn: int) -> tuple[str, str]:
    """The title and the text."""
    blocks: list[list[str]] = [[]]
    numbers = []
    for beat, sentence in tell(chronicle, told, turn=turn):
        if beat.code in chronicle.dawns:
            numbers += [beat.params["number"], beat.params.get("last", beat.params["number"])]
            blocks += [[f"## {days_of(beat)}"], []]
        if beat.code == POST:
            titled = sentence.startswith("### ") and not numbers  # a scene's title, before the first day's
            blocks += [[sentence[1:] if titled else sentence], []]
        elif beat.code in chronicle.headings:
            marks = "###" if numbers else "##"  # inside a day, or before the first
            blocks += [[f"{marks} {escape(str(beat.params['title']))}"], []]
        elif beat.code in (*chronicle.fight_openings, *chronicle.new_paragraph):
            blocks.append([escape(sentence)])
        else:
            blocks[-1].append(escape(sentence))
        if beat.code in ENDING_NOTES.values():
            blocks.append([])
    return days(numbers[0], numbers[-1]) if numbers else "", "\n\n".join(filter(None, map(" ".join, blocks)))


def draft(campaign: Campaign) -> Draft:
    """It is the same whoever asks. The count of entries picks among the sentences, so that drafts do not read alike."""
    rows, links = _uncovered_rows(campaign), Links(Viewer.onlooker(campaign))
    names = CurrentNames(links)
    turn, cut_short = campaign.entries.filter(removed=False).count(), False
    while True:
        title, text = _written(campaign.game.chronicle, _interleaved(links, names, rows), turn)
        if len(text) <= LONGEST or len(rows) == 1:
            break
        rows, cut_short = rows[: max(len(rows) * LONGEST // len(text) - 1, 1)], True
    event = next((row.uuid for row in reversed(rows) if not row.post), None)
    post = next((row for row in reversed(rows) if row.post), None)
    thread = post.post.thread.title if post and post.post else ""
    return Draft(title or thread, text, event, post.uuid if post else None, cut_short)
