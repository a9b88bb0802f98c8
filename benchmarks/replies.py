"""The size of the replies to edits of each game's heaviest sheets. Bytes depend on no server, so it uses none."""

# mypy: disable-error-code="no-untyped-call"

from typing import Any

from django.test import override_settings

from benchmarks.figures import Figure
from benchmarks.server import Server
from tests.games.kit import kits
from tests.web import casts, replies


def _sizes(cast: Any, edits: Any, person: Any, language: str) -> list[int]:
    return [len(reply.content) for reply in replies.replies_to(cast, edits, person, language)]


def measure(server: Server) -> list[Figure]:
    found = []
    for game, kit in kits().items():
        for name, fill in kit.heavy_sheets.items():
            with override_settings(ALLOWED_HOSTS=["testserver"]):
                cast = casts.new_cast(game)
                edits = fill(cast)
                replies.fill_the_log(cast)
                few = _sizes(cast, edits, cast.gm, "es")
                replies.enlarge_the_party(cast)
                many = _sizes(cast, edits, cast.gm, "es")
                others = ((cast.gm, "en"), (cast.ana, "es"), (cast.ana, "en"))
                most = max(*many, *(size for reader in others for size in _sizes(cast, edits, *reader)))
            growth = max(large / small for small, large in zip(few, many, strict=True))
            found += [
                Figure(f"Reply, {game} {name}", f"{most / 1e3:.1f} KB", "≤ 15 KB", most <= replies.MOST_BYTES),
                Figure(f"  party of {replies.LARGE_PARTY} to 2", f"{growth:.2f}", "≤ 1.02", growth <= 1.02),
            ]
    return found
