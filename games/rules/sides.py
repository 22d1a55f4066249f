"""The two sides. Colours and notation letters are data of a rule set."""

from enum import StrEnum


class Side(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Side":
        return SECOND if self is FIRST else FIRST


FIRST = Side.FIRST
SECOND = Side.SECOND
