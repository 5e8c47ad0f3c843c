"""Where a play keeps the values that its steps work out."""

from typing import NamedTuple


class Local:
    """The place for a value that one list of steps names. Each is equal only to itself, so names never clash."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Part(NamedTuple):
    """The place for one of the results of a roll, a follow-up or a defense."""

    of: "Slot"
    name: str


# Text is the slot of one of the game's results, or of one of a roll's own names.
Slot = str | Local | Part


def name_of(slot: Slot) -> str:
    return slot if isinstance(slot, str) else slot.name
