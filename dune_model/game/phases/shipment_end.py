"""Clearing away what was played or lent for a shipment, whether or not it was made."""

from dune_model.game.components import Cards
from dune_model.game.discards import discard
from dune_model.game.state import Game


def put_back_no_field(game: Game) -> None:
    """One that was picked and never placed stays secret, and counts as unused."""
    game.traffic.no_field_lent = False
    if game.board.no_field is None:
        game.no_field = 0


def end_shipment(game: Game, *, is_refunded: bool = False) -> None:
    """Call it last in a step, since it may discard the rate card."""
    card = game.traffic.rate_card
    owner = game.traffic.rate_by
    game.traffic.rate_card = None
    game.traffic.rate_by = None
    game.traffic.licence = None
    put_back_no_field(game)
    if card is not None and owner is not None:
        if is_refunded:
            game.hands[owner] = game.hands[owner].plus(card)
        else:
            discard(game, owner, Cards.of(card), shown=True)
