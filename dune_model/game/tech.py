"""Tech tokens (TEC-2)."""

from dune_model.game.components import Faction
from dune_model.game.modules import IGNORES, Tech, Techs
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.state import Game


def trigger_tech(game: Game, token: Tech, by: Faction) -> None:
    if game.table.tech_tokens and by is not IGNORES[token]:
        game.board.tech_due = game.board.tech_due.plus(token)


def pay_for_tech(game: Game) -> None:
    for faction in game.table.seated:
        held = game.board.tech[faction]
        if held & game.board.tech_due:
            pay(game, BANK, faction, len(held), Charge.TECH)
    game.board.tech_due = Techs.none()
