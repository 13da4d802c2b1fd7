"""Drawing from the spice deck."""

from dune_model.game.geography import SpiceCards
from dune_model.game.state import Game


def spice_cards(game: Game) -> SpiceCards:
    """What the top card can be."""
    seen = game.next_spice
    if seen is not None:
        return SpiceCards.of(seen)
    return game.blow.deck if game.blow.deck else game.blow.discards


def refill_spice_deck(game: Game) -> None:
    """SPI-8."""
    if not game.blow.deck:
        game.blow.deck = game.blow.discards
        game.blow.discards = SpiceCards.none()
