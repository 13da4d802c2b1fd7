"""The cards of the revealed plans, which stay reserved until they are kept or discarded (BAT-16)."""

from dune_model.game.components import MORITANI, Cards, Faction
from dune_model.game.discards import discard
from dune_model.game.sides import opponent
from dune_model.game.state import Game
from dune_model.spec import known


def on_table(game: Game, side: Faction) -> Cards:
    return game.battle.shown[side].cards() & game.battle.played


def has_lost(game: Game, faction: Faction) -> bool:
    """To a winner."""
    winner = game.battle.winner
    return winner is not None and faction in game.battle.sides.minus(winner)


def the_loser(game: Game) -> Faction:
    return opponent(game, known(game.battle.winner))


def compulsory(game: Game, side: Faction) -> Cards:
    """SLT-3."""
    return on_table(game, side) & game.battle.spent


def retainable(game: Game, by: Faction) -> Cards:
    """MOR-6."""
    if game.board.ally[MORITANI] is by and has_lost(game, by):
        return on_table(game, by) - compulsory(game, by)
    return Cards.none()


def clear_table(game: Game, side: Faction, cards: Cards) -> None:
    """It discards these of its played cards, and keeps the others."""
    cleared = on_table(game, side)
    if cards:
        discard(game, side, cards, shown=True)
    game.battle.played -= cleared


def discard_played(game: Game, side: Faction, cards: Cards) -> None:
    """They leave the table last, since their roles there decide the poison income (HWC-14)."""
    discard(game, side, cards, shown=True)
    game.battle.played -= cards
