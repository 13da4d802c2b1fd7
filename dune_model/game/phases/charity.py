"""CHOAM Charity: CHOAM's own income, and then the claims (CHA-2)."""

from dune_model.game.components import BENE_GESSERIT, CHOAM, NOBODY, Faction, Factions
from dune_model.game.homeworlds import low_bonus
from dune_model.game.modules import Tech
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.turn import PhaseEnds
from dune_model.game.records.economy import Inflation
from dune_model.game.refusals import Refusal
from dune_model.game.state import Game
from dune_model.game.tech import trigger_tech
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Window
from dune_model.spec import action, frame, require

CHARITY = 2


def open_charity(game: Game) -> None:
    game.stack.replace(PhaseEnds())
    if game.commerce.inflation is Inflation.CANCEL:  # CHO-2
        return
    game.stack.push(Claiming(NOBODY))
    if CHOAM in game.table.seated:
        game.stack.push(CharityIncome(NOBODY, CHOAM, False))
    else:
        declare_sure_charity(game)


def declare_sure_charity(game: Game) -> None:
    if game.table.advanced and BENE_GESSERIT in game.table.seated:
        game.stack.push(SureCharity(NOBODY, BENE_GESSERIT, False))


def inflated(game: Game, amount: int) -> int:
    return 2 * amount if game.commerce.inflation is Inflation.DOUBLE else amount


def choam_pays(game: Game) -> bool:
    return CHOAM in game.table.seated and Use.CANCEL_CHARITY_INCOME not in game.denied


def relieve_homeworld(game: Game, to: Faction) -> None:
    """HOM-3."""
    if low_bonus(game.board, to) > 0:
        pay(game, BANK, to, 1, Charge.RELIEF)


def give_charity(game: Game, to: Faction, amount: int) -> None:
    """CHO-1: a claim that CHOAM cannot meet falls on the bank, whole."""
    owed = inflated(game, amount)
    pay(game, CHOAM if choam_pays(game) and game.spice[CHOAM] >= owed else BANK, to, owed, Charge.CHARITY)
    relieve_homeworld(game, to)
    trigger_tech(game, Tech.SPICE_PRODUCTION, to)
    game.stack.replace(Claiming(game.stack.top(Claiming).passed.plus(to)))


@frame(inside=PhaseEnds)
class Claiming(Window):
    """Everybody is asked, since paying or skipping a seat would show its spice (LEK-4)."""

    def might_react(self, game: Game) -> Factions:
        return game.table.seated

    @action
    def claim_charity(self, game: Game, by: Faction) -> None:
        """CHA-1."""
        require(game.spice[by] < CHARITY, Refusal.NOT_POOR)
        give_charity(game, by, CHARITY - game.spice[by])


@frame(inside=Claiming)
class CharityIncome(Ability):
    """CHO-1."""

    def use(self) -> Use:
        return Use.CANCEL_CHARITY_INCOME

    def settle(self, game: Game) -> None:
        pay(game, BANK, CHOAM, inflated(game, CHARITY * len(game.table.seated)), Charge.CHARITY_INCOME)
        relieve_homeworld(game, CHOAM)
        game.stack.replace(Claiming(Factions.of(CHOAM)))
        declare_sure_charity(game)

    def forfeit(self, game: Game) -> None:
        game.denied = game.denied.plus(Use.CANCEL_CHARITY_INCOME)
        declare_sure_charity(game)


@frame(inside=Claiming)
class SureCharity(Ability):
    """BEN-9."""

    def use(self) -> Use:
        return Use.CANCEL_CHARITY

    def settle(self, game: Game) -> None:
        give_charity(game, BENE_GESSERIT, CHARITY)
