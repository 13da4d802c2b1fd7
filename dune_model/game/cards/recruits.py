"""Recruits: more revivals for everybody this turn (SPC-8)."""

from dune_model.game.components import Card, Cards, Faction
from dune_model.game.discards import discard
from dune_model.game.hands import unreserved
from dune_model.game.phases.revival import Reviving
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.spec import anytime, require

RECRUITS = Card.ECAZ_RECRUITS


@anytime
def play_recruits(frame: Reviving, game: Game, by: Faction) -> None:
    """Those whose turn is over get another, if they still have forces in the Tanks."""
    require(not game.commerce.recruiting, Refusal.ALREADY_DONE)
    require(RECRUITS in unreserved(game, by), Refusal.NOT_PLAYABLE)
    game.commerce.recruiting = True
    left = frame.left
    for faction in game.table.seated.minus(frame.reviver) - game.commerce.no_revival:
        if game.board.armies[faction].tanks.size() > 0:
            left = left.plus(faction)
    game.stack.replace(Reviving(frame.reviver, left))
    discard(game, by, Cards.of(RECRUITS), shown=True)
