"""The tally of featured players. They go by name, since not everyone who ever sat at a table has an account."""

from dataclasses import dataclass, field
from typing import Any

from campaign.core.models import MemberRole
from campaign.core.visibility import Viewer
from campaign.journal import visibility
from rules.words import NameIndex, fold


@dataclass
class Standing:
    name: str
    entries: list[Any] = field(default_factory=list)


def tally(viewer: Viewer) -> list[Standing]:
    """Each player with the entries that feature them, the most featured first. Those never featured are included."""
    players = viewer.campaign.memberships.filter(role=MemberRole.PLAYER)
    names = (kept_for or username for kept_for, username in players.values_list("kept_for", "user__username"))
    standings = [Standing(name) for name in names]
    members, others = NameIndex((standing.name, standing) for standing in standings), dict[str, Standing]()
    for entry in (
        visibility.entries(viewer).exclude(featured="").values("uuid", "number", "title", "featured", "featured_for")
    ):
        name = entry["featured"]
        (members.find(name) or others.setdefault(fold(name), Standing(name))).entries.append(entry)
    return sorted([*standings, *others.values()], key=lambda standing: (-len(standing.entries), fold(standing.name)))
