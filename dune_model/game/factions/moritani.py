"""Moritani after a battle: assassination, its ally's retention, and its special Karama."""

from dune_model.game.cards.special import Opportunity, SpecialKarama, attempt_special, karamas_for
from dune_model.game.components import MORITANI, Card, Cards, Faction, Factions
from dune_model.game.factions.traitor_draws import draw_traitors, set_aside
from dune_model.game.leaders import is_alive, kill_leader
from dune_model.game.moments import AfterResult
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.played_cards import clear_table, discard_played, has_lost, on_table, retainable, the_loser
from dune_model.game.roster import DISCS_OF, HERO_TRAITOR, STRENGTH, Leader, Leaders
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Offer
from dune_model.spec import Event, Frame, action, decline, frame, known, value


@value
class Assassinated(Event):
    leader: Leader

    def __str__(self) -> str:
        return f"Moritani shows the traitor card of {self.leader}, to assassinate"


@value
class Retained(Event):
    by: Faction
    card: Card

    def __str__(self) -> str:
        return f"{self.by} saves {self.card}"


def note_traitor_call(game: Game) -> None:
    """MOR-5: a card that has been called cannot assassinate."""
    battle = game.battle
    if game.table.advanced and MORITANI in battle.callers:
        leader = battle.shown[battle.sides.minus(MORITANI).first()].leader
        game.reckoning.traitors_called = game.reckoning.traitors_called.plus(HERO_TRAITOR if leader is None else leader)


def marks(game: Game) -> Leaders:
    """MOR-5: the leaders that it could assassinate now, if it held their cards."""
    winner = game.battle.winner
    if winner is None or not game.table.advanced or not has_lost(game, MORITANI) or game.battle.callers:
        return Leaders.none()
    leader = game.battle.shown[winner].leader
    if leader is None or winner in game.reckoning.struck | game.reckoning.assassinated:
        return Leaders.none()
    return DISCS_OF[winner].minus(leader) - game.reckoning.traitors_called


@frame(inside=AfterResult)
class AssassinationOffer(Offer):
    def held_marks(self, game: Game, by: Faction) -> Leaders:
        return marks(game) & game.traitors[by]

    @action(leader=held_marks)
    def assassinate(self, game: Game, by: Faction, leader: Leader) -> None:
        winner = known(game.battle.winner)
        game.reckoning.assassinated = game.reckoning.assassinated.plus(winner)
        game.reckoning.traitors_spent = game.reckoning.traitors_spent.plus(leader)
        game.log.announce(Assassinated(leader))
        if is_alive(game, leader):
            kill_leader(game, winner, leader)
            pay(game, BANK, by, STRENGTH[leader], Charge.ASSASSINS_BOUNTY)
        game.stack.finish()


def replace_spent_traitor(game: Game) -> None:
    """MOR-5: in the Mentat Pause."""
    spent = game.reckoning.traitors_spent
    game.reckoning.traitors_spent = Leaders.none()
    game.traitors[MORITANI] -= spent
    if spent:
        set_aside(game, spent)
    draw_traitors(game, MORITANI, len(spent))


@frame(inside=AfterResult)
class Retaining(Frame):
    """MOR-6."""

    loser: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.loser)

    @action(card=retainable)
    def retain(self, game: Game, by: Faction, card: Card) -> None:
        game.log.announce(Retained(by, card))
        game.stack.finish()
        clear_table(game, the_loser(game), on_table(game, the_loser(game)).minus(card))

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.stack.finish()
        discard_played(game, the_loser(game), on_table(game, the_loser(game)))


@frame(inside=AfterResult)
class SpoilsOffer(Opportunity):
    """MOR-7. The winner's compulsory discards are already made."""

    def karamas(self, game: Game, by: Faction) -> Cards:
        return karamas_for(game, by, MORITANI)

    def winners_cards(self, game: Game) -> Cards:
        return on_table(game, known(game.battle.winner))

    @action(card=karamas, cards=winners_cards)
    def divide_spoils(self, game: Game, by: Faction, card: Card, cards: Cards) -> None:
        """The winner discards `cards`, and must keep the others."""
        attempt_special(game, DividingSpoils(MORITANI, False, cards), by, card)


@frame(inside=SpoilsOffer)
class DividingSpoils(SpecialKarama):
    cards: Cards

    def use(self) -> Use:
        return Use.SPOILS

    def carry_out(self, game: Game) -> None:
        winner = known(game.battle.winner)
        clear_table(game, winner, self.cards & on_table(game, winner))
