"""When a bot spends a Karama against another seat's ability."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import PASS, Do, Order
from dune_model.game.questions import Prompt
from dune_model.game.records.battle import Battle
from dune_model.game.uses import Use, Uses

#: Worth a Karama to a combatant.
_DECIDE_BATTLES = Uses.of(
    Use.CANCEL_VOICE,
    Use.CANCEL_PRESCIENCE,
    Use.CANCEL_FULL_STRENGTH,
    Use.CANCEL_CAPTURE,
    Use.CANCEL_SARDAUKAR,
    Use.CANCEL_FEDAYKIN,
    Use.CANCEL_KWISATZ_HADERACH,
    Use.CANCEL_CYBORG_STRENGTH,
    Use.CANCEL_OCCUPY,
)
#: These come up every turn, so a bot that often met them would never have a Karama for anything else.
_ROUTINE = Uses.of(
    Use.CANCEL_PEEK,
    Use.CANCEL_INCOME,
    Use.CANCEL_STORM_PEEK,
    Use.CANCEL_SPICE_PEEK,
    Use.CANCEL_CHARITY,
    Use.CANCEL_FARE,
    Use.CANCEL_FEE,
    Use.CANCEL_FREE_RIDER,
    Use.CANCEL_CACHE_LOT,
    Use.CANCEL_FILTER,
    Use.CANCEL_TANKS_INCOME,
)
#: Many games never see these.
_RARE = Uses.of(
    Use.CANCEL_CONVERSION,
    Use.CANCEL_KULL,
    Use.CANCEL_GIFT,
    Use.CANCEL_WORM_SAFETY,
    Use.CANCEL_ALLY_SAFETY,
    Use.CANCEL_RIDE,
    Use.CANCEL_ROUTE,
    Use.CANCEL_STORM_SAFETY,
    Use.CANCEL_FREE_REVIVAL,
    Use.CANCEL_PAID_REVIVAL,
    Use.CANCEL_HALF_PRICE,
    Use.CANCEL_EARLY_REVIVAL,
    Use.CANCEL_FOREIGN_GHOLA,
    Use.CANCEL_SUBSTITUTION,
    Use.CANCEL_AUDIT,
    Use.CANCEL_DUKE,
    Use.CANCEL_ALLY_SUPPORT,
    Use.CANCEL_ALLY_TRAITOR,
    Use.CANCEL_REPLACEMENT,
    Use.CANCEL_SHARED_INCOME,
    Use.CANCEL_WORTHLESS,
    Use.CANCEL_SALE,
    Use.CANCEL_INFLATION,
    Use.CANCEL_TRUCE,
)


def eagerness(me: Mind, use: Use | None, battle: Battle) -> int:
    """How often in a hundred it cancels."""
    if use is Use.CANCEL_WORM_PLACEMENT:  # It may do better to wait for what the worm spares.
        return 30
    if use in _RARE:
        return 85
    if use in _DECIDE_BATTLES:
        return 50 if me.seat in battle.sides else 2
    if use in _ROUTINE:
        return 4 if me.has_whim() else 0
    return 12 if me.has_whim() else 4


def cancel(me: Mind, prompt: Prompt, battle: Battle) -> Order:
    is_target = prompt.about in me.rivals or (prompt.use in _RARE and me.has_whim())
    if me.karamas and is_target and me.chance(1, eagerness(me, prompt.use, battle)):
        return Order(Do.CANCEL, card=me.karamas.first())
    return PASS
