"""Why a rule turns a move down. A reason uses only what the actor may know (LEK-3)."""

from enum import auto

from dune_model.spec import Symbol


class Refusal(Symbol):
    BID_TOO_LOW = auto()
    CANNOT_FUND = auto()
    CAN_PAY = auto()
    DECK_NOT_EMPTY = auto()
    HAND_FULL = auto()
    KARAMA_BLOCKED = auto()
    NO_SUCH_USE = auto()
    NOTHING_CHOSEN = auto()
    NOT_PLAYABLE = auto()
    NO_DEFAULTING = auto()
