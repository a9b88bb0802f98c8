"""What follows by itself from any change to the table."""

from rules.notes import Result
from rules.ryuutama import day, turns
from rules.ryuutama.state import Table


def settle(table: Table) -> Result[Table]:
    """The fight goes first: once it has ended, the day that it interrupted resumes."""
    return turns.settle(table).then(day.settle)
