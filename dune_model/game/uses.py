"""What a Karama can be played for (KAR-1)."""

from enum import auto

from dune_model.game.names import more
from dune_model.spec import SetOf, Symbol


class Use(Symbol):
    """Where one moment has several windows, they open in this order."""

    PURCHASE = auto()
    PAYMENT = auto()
    SHIPMENT = auto()
    CASH_IN = auto()
    EXCHANGE = auto()
    SUMMON = auto()
    REVIVAL = auto()
    CANCEL_PEEK = auto()
    CANCEL_INCOME = auto()
    CANCEL_BONUS = auto()
    CANCEL_CONVERSION = auto()
    CANCEL_KULL = auto()
    CANCEL_GIFT = auto()
    CANCEL_STORM_PEEK = auto()
    CANCEL_WORM_SAFETY = auto()
    CANCEL_ALLY_SAFETY = auto()
    CANCEL_WORM_PLACEMENT = auto()
    CANCEL_RIDE = auto()
    CANCEL_CHARITY = auto()
    CANCEL_FREE_REVIVAL = auto()
    CANCEL_PAID_REVIVAL = auto()
    CANCEL_SPICE_PEEK = auto()
    CANCEL_FLIP = auto()
    CANCEL_TIMING = auto()
    CANCEL_ROUTE = auto()
    CANCEL_FARE = auto()
    STOP = auto()
    CANCEL_FEE = auto()
    CANCEL_STORM_SAFETY = auto()
    CANCEL_FREE_RIDER = auto()
    CANCEL_RANGE = auto()
    CANCEL_SARDAUKAR = auto()
    CANCEL_FEDAYKIN = auto()
    CANCEL_FULL_STRENGTH = auto()
    CANCEL_KWISATZ_HADERACH = auto()
    CANCEL_VOICE = auto()
    CANCEL_PRESCIENCE = auto()
    FORESIGHT = auto()
    CANCEL_ALLY_TRAITOR = auto()
    CANCEL_CAPTURE = auto()
    CANCEL_WORTHLESS = auto()
    RELOCATE = auto()
    BAR_REVIVAL = auto()
    CACHE_PURCHASE = auto()
    LEADER_GAP = auto()
    SPOILS = auto()
    vars().update(more("Use", vars()))


class Uses(SetOf[Use]):
    pass


#: KAR-6.
SPECIAL = Uses.of(
    Use.CASH_IN,
    Use.EXCHANGE,
    Use.SUMMON,
    Use.REVIVAL,
    Use.STOP,
    Use.FORESIGHT,
    Use.RELOCATE,
    Use.BAR_REVIVAL,
    Use.CACHE_PURCHASE,
    Use.LEADER_GAP,
    Use.SPOILS,
)
