"""What a seat is shown of the auctions."""

from dune_model.game.components import Card, Cards, Faction
from dune_model.game.questions import Prompt
from dune_model.game.state import Game
from dune_model.spec import value


@value
class Stock:
    cache: Cards = Cards.none()


def sight(game: Game, seat: Faction) -> Stock:
    return Stock(game.backroom.cache) if seat is Faction.RICHESE else Stock()


def prompt(game: Game, seat: Faction | None) -> Prompt:
    return Prompt()


def lot_seen_by(game: Game, seat: Faction | None) -> Card | None:
    return game.lot if seat is Faction.ATREIDES and game.auction.peeked else None
