"""What the runs of a fight come to, in any game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.wording import label
from campaign.forecasts import plots
from campaign.forecasts.figures import Share, bins, enough, margin, share
from campaign.forecasts.plots import Finding
from rules.fights import Ending
from rules.forecasts import MAX_ROUNDS, MAX_TURNS, Bout

WON = (Ending.VICTORY, Ending.ENEMIES_RETREATED)
MAX_BARS = 20


def report(runs: Sequence[Mapping[str, Any]], about: Mapping[str, Any]) -> dict[str, Any]:
    bouts = [Bout(**{**run, "ending": run["ending"] and Ending(run["ending"])}) for run in runs]
    ended = [bout.rounds for bout in bouts if bout.ending]
    sections = (
        ("flag", _("Winning"), _endings(bouts)),
        ("heart-pulse", _("Someone falls"), _falls(bouts, about["party"])),
        ("hourglass", _("Rounds"), _rounds(bouts, ended)),
    )
    return {
        "sections": [(icon, title, [(None, finding)]) for icon, title, finding in sections],
        "headlines": [
            (_("The party wins"), share([bout.ending in WON for bout in bouts])),
            (_("Someone falls"), share([bout.fell for bout in bouts])),
            (_("Usual last round"), enough(ended, 1, 2) if len(ended) * 2 > len(bouts) else "—"),
        ],
        "counts": [(None, len(bouts), margin(len(bouts)))],
        "stalemates": len(ended) < len(bouts),
        "max_rounds": MAX_ROUNDS,
        "max_turns": MAX_TURNS,
    }


def _endings(bouts: Sequence[Bout]) -> Finding:
    won = share([bout.ending in WON for bout in bouts])
    undecided = share([bout.ending is None for bout in bouts])
    lost = Share(len(bouts) - won.count - undecided.count, len(bouts))
    bars = [(_("Won"), won, ""), (_("Lost"), lost, "harm"), (_("Undecided"), undecided, "neither")]
    counts = Counter(bout.ending for bout in bouts).most_common()
    shares = [(label(ending) if ending else _("Undecided"), Share(count, len(bouts))) for ending, count in counts]
    return Finding(
        _("The party wins %(won)s of the runs, and loses %(lost)s.") % {"won": won, "lost": lost},
        plots.columns(bars, 1, ""),
        (_("How it ends"), _("Runs"), _("Margin")),
        [(name, part, part.interval) for name, part in shares],
    )


def _falls(bouts: Sequence[Bout], party: Sequence[Sequence[str]]) -> Finding:
    fell, died = share([bout.fell for bout in bouts]), share([bout.died for bout in bouts])
    sentences = [_("Someone falls in %(share)s of the runs.") % {"share": fell}]
    if died.count:
        sentences.append(_("Someone dies in %(share)s.") % {"share": died})
    counted = bins([len(bout.fell) for bout in bouts], 0, len(party), MAX_BARS)
    bars = [(one.label, one.here, "harm" if one.high else "") for one in counted]
    rows = []
    for who, name in party:
        falls, dies = share([who in bout.fell for bout in bouts]), share([who in bout.died for bout in bouts])
        rows.append((name, falls, falls.interval, *([dies] if died.count else [])))
    return Finding(
        " ".join(sentences) if fell.count else _("Nobody falls in any run."),
        plots.columns(bars, plots.ceiling([one.here for one in counted]), _("How many fall")),
        (_("Who"), _("Falls"), _("Margin"), *([_("Dies")] if died.count else [])),
        rows,
    )


def _rounds(bouts: Sequence[Bout], ended: Sequence[int]) -> Finding:
    if not ended:
        return Finding(_("The fight never ends in any run."))
    binned = bins([bout.rounds if bout.ending else None for bout in bouts], min(ended), max(ended), MAX_BARS)
    figures = {"usual": enough(ended, 1, 2), "late": enough(ended, 19, 20)}
    sentence = _("Half the time it is over by round %(usual)s, and 19 times in 20 by round %(late)s.") % figures
    if len(ended) < len(bouts):
        sentence += " " + _("That leaves out the undecided runs.")
    return Finding(
        sentence,
        plots.histogram(binned, plots.ceiling([one.here for one in binned]), _("Round")),
        (_("Round"), _("It ends"), _("By then")),
        [(one.label, one.here, one.so_far) for one in binned if one.here.count],
    )
