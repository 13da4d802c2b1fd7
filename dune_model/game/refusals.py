"""Why a rule turns a move down. A reason uses only what the actor may know (LEK-3)."""

from enum import auto

from dune_model.spec import Symbol


class Refusal(Symbol):
    ALREADY_DONE = auto()
    BACKS_A_PRICE = auto()
    BID_TOO_LOW = auto()
    BREAKS_A_PROMISE = auto()
    CANNOT_FUND = auto()
    CANNOT_INTERRUPT = auto()
    CAN_PAY = auto()
    DECK_NOT_EMPTY = auto()
    DIAL_DOES_NOT_ADD_UP = auto()
    HAND_FULL = auto()
    KARAMA_BLOCKED = auto()
    NO_ALLY = auto()
    NO_DEFAULTING = auto()
    NO_SUCH_ABILITY = auto()
    NO_SUCH_USE = auto()
    NOT_A_LEGAL_PLAN = auto()
    NOT_DEAD = auto()
    NOT_PLAYABLE = auto()
    NOT_POOR = auto()
    NOT_YOUR_TRAITOR = auto()
    NOTHING_CHOSEN = auto()
    OUT_OF_REACH = auto()
    OVER_THE_LIMIT = auto()
    WRONG_MOMENT = auto()
    WRONG_NUMBER = auto()
