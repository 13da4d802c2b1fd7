"""What everybody sees of a Karama that is announced and not yet spent (KULL-17)."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.components import Faction
from dune_model.game.state import AttemptNumber, Game
from dune_model.game.uses import Use
from dune_model.spec import value


@value
class Attempt:
    """Its number counts the attempts of this phase, from 1."""

    number: AttemptNumber = 0
    by: Faction | None = None
    use: Use | None = None
    #: Who gains by it. Only a cheap shipment can be for another faction (KAR-3).
    recipient: Faction | None = None


def pending_attempt(game: Game) -> Attempt:
    """The one that the open window is about."""
    if not game.stack.parent_is(KaramaAttempt):
        return Attempt()
    attempt = game.stack.parent(KaramaAttempt)
    recipient = game.traffic.mover if attempt.use is Use.SHIPMENT else attempt.by
    return Attempt(attempt.number, attempt.by, attempt.use, recipient)
