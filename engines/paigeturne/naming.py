"""The names that players give to people and things."""

from engines.events import Note

LONGEST_NAME = 60


def fault_in_name(name: str) -> Note | None:
    """Names come up in rulings, where square brackets hold effects."""
    if len(name) > LONGEST_NAME or "[" in name or "]" in name:
        return Note("name_unfit", start=name[:LONGEST_NAME], most=LONGEST_NAME)
    return None
