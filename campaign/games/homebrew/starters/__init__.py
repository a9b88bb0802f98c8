"""Small games to start from. One is copied into a campaign in the language of whoever chooses it."""

from collections.abc import Callable

from campaign.games.homebrew.starters import cloud_post, lantern_keepers, salt_and_rust
from rules.homebrew.definition import Definition

STARTERS: dict[str, Callable[[], Definition]] = {
    "lantern_keepers": lantern_keepers.game,
    "salt_and_rust": salt_and_rust.game,
    "cloud_post": cloud_post.game,
}
