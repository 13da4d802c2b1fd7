"""How far a search from a saved game of Dune goes (docs/saves.md)."""

from collections.abc import Mapping

import attrs

from dune_model.game.components import KARAMAS, MOST_BID, MOST_SEATS
from dune_model.game.limits import default_limits
from dune_model.game.state import Game, Phase
from dune_model.invariants import dune
from dune_model.spec import evolve
from dune_model.spec.codec import at, whole_number
from dune_model.spec.scenario import Scope

#: A seeded fault makes a private copy of the rules. Importing this module gives both from the same copy.
__all__ = ["dune", "narrow"]


def narrow(game: Game, settings: Mapping[str, int]) -> tuple[Scope, list[str]]:
    """Make the game pause when its phase ends. Return the limits on moves, and all the limits in words."""
    with at("--set lots"):
        lots = whole_number(settings.get("lots", game.table.most_lots), 0, MOST_SEATS)
    game.table = evolve(game.table, until=game.phase, until_turn=game.turn, most_lots=lots)
    scope, notes = default_limits(game)
    # Twins take these cards in order, and who holds a Karama matters in every phase.
    scope = attrs.evolve(scope, draws=tuple(sorted(scope.draws, key=lambda card: card not in list(KARAMAS))))
    if "max-bid" in settings:
        with at("--set max-bid"):
            highest = whole_number(settings["max-bid"], 0, MOST_BID)
        scope = attrs.evolve(scope, most=scope.most | {"amount": highest})
        notes = [f"amount up to {highest}" if note.startswith("amount up to") else note for note in notes]
    dealt = [f"lots {lots}"] if game.phase is Phase.BIDDING and lots < len(game.table.seated) else []
    return scope, [f"to the end of {game.phase.id} in turn {game.turn}", *dealt, *notes]
