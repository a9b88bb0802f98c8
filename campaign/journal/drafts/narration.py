"""From notes to sentences: choosing those worth telling, joining them, and varying their words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.utils.text import capfirst
from django.utils.translation import gettext

from campaign.core.wording import word
from campaign.journal.drafts.chronicle import POST, Chronicle, Told
from campaign.journal.drafts.foes import Foes, is_foe
from campaign.journal.drafts.grammar import language
from campaign.journal.drafts.sentences import FELL, FIGHT_NEWS, GATHERED
from rules.notes import Note
from rules.words import Phrase

TURNING_POINTS = ("adventure.", "fight.", "level.", "status.")


def _beats(chronicle: Chronicle, notes: Iterable[Told]) -> list[Phrase]:
    """The phrases worth telling. Enemies that one hero brings down one after another share a sentence."""
    attackers: dict[UUID, Any] = {}
    beats: list[Phrase] = []
    said: list[Phrase] = []
    for event, phrase in chronicle.retell(notes):
        code, params = phrase.code, dict[str, Any](phrase.params)
        if code in chronicle.blows:
            attackers[event] = params["who"]
        if code in (*chronicle.dawns, *chronicle.fight_openings):
            said = []
        if phrase in said or not chronicle.tells(phrase):
            continue
        said += [phrase] * (code in chronicle.once)
        if code in chronicle.falls:
            params["hero"] = attackers.get(event) or ""
            code = code if params["hero"] else FELL
        if code in (FELL, *GATHERED, *chronicle.falls, *chronicle.gathered):
            joins = beats and beats[-1].code == code and beats[-1].params.get("hero") == params.get("hero")
            earlier: Any = beats.pop().params["who"] if joins else ()
            params |= {"who": (*earlier, params["who"]), "count": len(earlier) + 1}
        beats.append(Phrase(code, params))
    return beats


def tell(
    chronicle: Chronicle, notes: Iterable[Told], *, turn: int = 0, news: bool = False
) -> Iterator[tuple[Phrase, str]]:
    """Each beat with its sentence. A code's sentences take turns, from the one that `turn` picks.

    As `news`, each sentence can be read alone, and none supposes that a fight is over.
    """
    words = chronicle.words | dict.fromkeys(chronicle.fight_openings if news else (), FIGHT_NEWS)
    foes, used = Foes(chronicle.foe_names, brief=not news), Counter[str]()
    opening: tuple[str, ...] = ()
    for beat in _beats(chronicle, notes):
        if beat.code in chronicle.fight_openings:
            foes = Foes(chronicle.foe_names, brief=not news)
        params = _in_story_words(chronicle, foes, beat)
        if beat.code == POST:
            yield beat, params["text"]
        else:
            choices = _worded(Phrase(beat.code, params), words[beat.code])
            turns = [used[beat.code] + skipped for skipped in range(len(choices))]
            # One that begins with the same name as the last sentence gives up its turn.
            chosen = next((at for at in turns if not choices[(turn + at) % len(choices)].startswith(opening)), turns[0])
            sentence, used[beat.code] = choices[(turn + chosen) % len(choices)], chosen + 1
            opening = (f"{name} ",) if (name := word(params.get("who"))) and sentence.startswith(name) else ()
            yield beat, sentence


def _worded(beat: Phrase, sentences: Any) -> list[str]:
    choices = sentences if isinstance(sentences, tuple) else (sentences,)
    worded = (capfirst(language().tidy(word(beat, {beat.code: choice}))) for choice in choices)
    return [one if re.search(r"[.!?…][”»\"]?$", one) else f"{one}." for one in worded]


def _in_story_words(chronicle: Chronicle, foes: Foes, beat: Phrase) -> dict[str, Any]:
    """A beat's parameters, with words in place of each enemy."""
    params = dict[str, Any](beat.params)
    if beat.code in (FELL, *chronicle.falls):
        params["who"] = foes.fall(params["who"])
    else:
        foes.change_subject()
    if beat.code in (*chronicle.fight_openings, *chronicle.arrivals):
        params["foes"] = foes.meet(params["foes"])
    elif beat.code in chronicle.sightings:
        params["foes"] = foes.identify(params["foes"])

    def worded(value: Any) -> Any:
        return tuple(map(worded, value)) if isinstance(value, tuple) else foes.one(value) if is_foe(value) else value

    return {name: worded(value) for name, value in params.items()}


def days(first: Any, last: Any) -> str:
    if first == last:
        return gettext("Day %(number)s") % {"number": first}
    both = gettext("Days %(first)s and %(last)s") if last == first + 1 else gettext("Days %(first)s to %(last)s")
    return both % {"first": first, "last": last}


def days_of(dawn: Phrase) -> str:
    return days(dawn.params["number"], dawn.params.get("last", dawn.params["number"]))


def highlights(chronicle: Chronicle, notes: list[tuple[UUID, Note]], most: int) -> list[str]:
    """At most `most` sentences, in the order of events. Turning points are chosen first, and then the latest others.

    A sentence names its day if that has changed. A dawn is told only if nothing has followed it.
    """
    beats = list(tell(chronicle, ((event, note.text) for event, note in notes), news=True))
    dated, day = [], ""
    for index, (beat, _sentence) in enumerate(beats):
        day = days_of(beat) if beat.code in chronicle.dawns else day
        if beat.code not in chronicle.dawns or "last" in beat.params or index == len(beats) - 1:
            dated.append((beat.code.startswith(TURNING_POINTS + chronicle.turning_points), index, day))
    told, named = [], ""
    for _turning, index, day in sorted(sorted(dated)[-most:], key=lambda one: one[1]):
        told.append((f"{day}: " if day != named else "") + beats[index][1])
        named = day
    return told
