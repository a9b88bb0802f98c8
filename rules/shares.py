"""Sharing out a whole number."""


def evenly(points: int, among: int) -> list[int]:
    """Split points into `among` shares as evenly as possible. The first shares get the remainder."""
    return [points // among + (index < points % among) for index in range(among)]
