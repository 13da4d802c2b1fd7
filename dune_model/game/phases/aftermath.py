"""What follows a battle's result, in the order of BAT-15."""

from enum import auto

from dune_model.game.components import (
    ATREIDES,
    CHOAM,
    ECAZ,
    HARKONNEN,
    IXIANS,
    MORITANI,
    NOBODY,
    TLEILAXU,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.dials import makes_up, regulars_that_fit, troops_of
from dune_model.game.discards import discard_together
from dune_model.game.factions.auditor import AuditOffer
from dune_model.game.factions.captives import CaptureOffer
from dune_model.game.factions.face_dancers import DancerOffer, impostor
from dune_model.game.factions.moritani import AssassinationOffer, Retaining, SpoilsOffer, marks, note_traitor_call
from dune_model.game.factions.substitution import SubstitutionOffer, exchangeable
from dune_model.game.geography import Location, Locations
from dune_model.game.moments import AfterResult
from dune_model.game.phases.rewards import BattleIncome, ReinforcementOffer, choams_income, claim_tech, reinforceable
from dune_model.game.played_cards import clear_table, compulsory, discard_played, has_lost, on_table, retainable
from dune_model.game.promises import forget_promises
from dune_model.game.refusals import Refusal
from dune_model.game.roster import AUDITOR, Elite, Forces, Group
from dune_model.game.sides import clear_battle, dialer, opponent, with_partner
from dune_model.game.state import KWISATZ_LOSSES, Game
from dune_model.game.survivors import lose, positions, survivors
from dune_model.game.uses import Uses
from dune_model.spec import Frame, SetOf, Span, Symbol, action, automatic, frame, known, require


class Chore(Symbol):
    """The steps of the aftermath, in their order."""

    LOSERS_CARDS = auto()
    #: With them comes the Suboid exchange.
    CASUALTIES = auto()
    ECAZ_SHARE = auto()
    COMPULSORY_CARDS = auto()
    SPOILS = auto()
    OPTIONAL_CARDS = auto()
    RETENTION = auto()
    ASSASSINATION = auto()
    INCOME = auto()
    TECH_TOKEN = auto()
    REINFORCEMENT = auto()
    CAPTURE = auto()
    AUDIT = auto()
    FACE_DANCER = auto()


class Chores(SetOf[Chore]):
    pass


WITHOUT_A_WINNER = Chores.of(Chore.LOSERS_CARDS, Chore.INCOME, Chore.AUDIT)
LOSSES = Chores.of(Chore.CASUALTIES, Chore.ECAZ_SHARE)


@frame(inside=())
class NextBattle(Frame):
    """Its step is in battle.py."""


def count_atreides_losses(game: Game, tanks_before: int) -> None:
    """ATR-5."""
    if ATREIDES in game.battle.sides or game.battle.beside is ATREIDES:
        lost = max(0, game.board.armies[ATREIDES].tanks.size() - tanks_before)
        game.kwisatz_losses = min(game.kwisatz_losses + lost, KWISATZ_LOSSES)


def begin_aftermath(game: Game, struck: Factions) -> None:
    """It takes the place of the top frame. Who calls a traitor loses no forces (BAT-9)."""
    game.reckoning.struck = struck
    note_traitor_call(game)
    if game.battle.winner is None:
        game.stack.replace(Aftermath(WITHOUT_A_WINNER))
    else:
        game.stack.replace(Aftermath(Chores.all() - LOSSES if game.battle.callers else Chores.all()))


def forfeited(game: Game, side: Faction) -> Cards:
    """BAT-16. The cards of Moritani's ally wait for its choice (MOR-6)."""
    return Cards.none() if side is game.battle.winner or retainable(game, side) else on_table(game, side)


def is_due(game: Game, chore: Chore) -> bool:
    """Public facts alone decide it (LEK-2)."""
    battle = game.battle
    if chore is Chore.LOSERS_CARDS:
        return bool(forfeited(game, battle.aggressor) | forfeited(game, battle.defender))
    if chore is Chore.INCOME:
        return choams_income(game) > 0
    if chore is Chore.AUDIT:
        return CHOAM in battle.sides and battle.shown[CHOAM].leader is AUDITOR
    winner = known(battle.winner)
    if chore is Chore.CASUALTIES:
        return battle.shown[winner].half_points > 0
    if chore is Chore.ECAZ_SHARE:
        return battle.ecaz_added > 0 and ECAZ in with_partner(game, winner)
    if chore is Chore.COMPULSORY_CARDS:
        return bool(compulsory(game, winner))
    if chore is Chore.SPOILS:
        return has_lost(game, MORITANI) and bool(on_table(game, winner))
    if chore is Chore.OPTIONAL_CARDS:
        return bool(on_table(game, winner))
    if chore is Chore.RETENTION:
        return bool(on_table(game, opponent(game, winner)))
    if chore is Chore.ASSASSINATION:
        return bool(marks(game))
    if chore is Chore.TECH_TOKEN:
        return bool(game.board.tech[opponent(game, winner)])
    if chore is Chore.REINFORCEMENT:
        return bool(reinforceable(game))
    if chore is Chore.CAPTURE:
        return winner is HARKONNEN and game.table.advanced
    return impostor(game) is not None


def discard_forfeited(game: Game) -> None:
    """SEM-2: when nobody wins, both sides' cards are one batch."""
    aggressor = game.battle.aggressor
    defender = game.battle.defender
    if forfeited(game, aggressor) and forfeited(game, defender):
        discard_together(game, aggressor, forfeited(game, aggressor), defender, forfeited(game, defender))
        game.battle.played -= forfeited(game, aggressor) | forfeited(game, defender)
    else:
        loser = aggressor if forfeited(game, aggressor) else defender
        discard_played(game, loser, forfeited(game, loser))


def begin_cleanup(game: Game, chore: Chore, winner: Faction) -> None:
    if chore is Chore.CASUALTIES:
        game.stack.push(Casualties(dialer(game, winner), False))
    elif chore is Chore.ECAZ_SHARE and len(positions(game, ECAZ)) > 1:
        game.stack.push(Casualties(ECAZ, True))
    elif chore is Chore.ECAZ_SHARE:
        lose(game, ECAZ, game.battle.at, Group(game.battle.ecaz_added))
    elif chore is Chore.COMPULSORY_CARDS:
        discard_played(game, winner, compulsory(game, winner))
    elif chore is Chore.SPOILS:
        game.stack.push(SpoilsOffer(NOBODY, MORITANI))
    elif chore is Chore.OPTIONAL_CARDS:
        game.stack.push(Keeping(winner))
    elif chore is Chore.RETENTION:
        game.stack.push(Retaining(opponent(game, winner)))
    else:
        claim_tech(game, winner)


def begin(game: Game, chore: Chore) -> None:
    if chore is Chore.LOSERS_CARDS:
        discard_forfeited(game)
    elif chore is Chore.ASSASSINATION:
        game.stack.push(AssassinationOffer(MORITANI))
    elif chore is Chore.INCOME:
        game.stack.push(BattleIncome(NOBODY, CHOAM, False))
    elif chore is Chore.REINFORCEMENT:
        game.stack.push(ReinforcementOffer(ATREIDES))
    elif chore is Chore.CAPTURE:
        game.stack.push(CaptureOffer(HARKONNEN))
    elif chore is Chore.AUDIT:
        game.stack.push(AuditOffer(CHOAM))
    elif chore is Chore.FACE_DANCER:
        game.stack.push(DancerOffer(TLEILAXU))
    else:
        begin_cleanup(game, chore, known(game.battle.winner))


@frame(inside=())
class Aftermath(AfterResult):
    """Each discard is a batch of its own, so this frame resumes after every one (SEM-2)."""

    left: Chores

    @automatic
    def resume(self, game: Game) -> None:
        left = self.left
        for chore in self.left:
            left = left.minus(chore)
            if is_due(game, chore):
                game.stack.replace(Aftermath(left))
                begin(game, chore)
                return
        game.stack.replace(BattleEnds())


@frame(inside=Aftermath)
class Casualties(Frame):
    """ADV-2, ECA-4. They come from `at` first, and then from the other sectors of the battle."""

    owner: Faction
    #: The half that Ecaz added, rather than what was dialed.
    is_share: bool

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.owner)

    def sectors(self, game: Game) -> Locations:
        return positions(game, self.owner)

    def is_settled(self, game: Game) -> bool:
        return self.is_share or game.battle.winner in game.battle.has_declared

    def settled(self, game: Game) -> Group:
        """The group, where it was fixed before the result."""
        return Group(game.battle.ecaz_added) if self.is_share else game.battle.declared[known(game.battle.winner)]

    def elite_forces(self, game: Game) -> Span:
        if self.is_settled(game):
            return Span(self.settled(game).elite, self.settled(game).elite)
        return Span(0, troops_of(game, known(game.battle.winner)).group.elite)

    def regular_forces(self, game: Game, elite: Elite) -> Span:
        if self.is_settled(game):
            return Span(self.settled(game).regular, self.settled(game).regular)
        winner = known(game.battle.winner)
        return regulars_that_fit(troops_of(game, winner), game.battle.shown[winner], elite)

    def adds_up(self, game: Game, group: Group) -> bool:
        plan = game.battle.shown[known(game.battle.winner)]
        troops = troops_of(game, known(game.battle.winner))
        return self.is_share or makes_up(troops, group, plan.half_points, plan.support)

    @action(at=sectors, elite=elite_forces, regular=regular_forces)
    def take_losses(self, game: Game, by: Faction, at: Location, elite: Elite, regular: Forces) -> None:
        group = Group(regular, elite)
        require(survivors(game, by).holds(group) and self.adds_up(game, group), Refusal.DIAL_DOES_NOT_ADD_UP)
        tanks_before = game.board.armies[ATREIDES].tanks.size()
        lose(game, by, at, group)
        count_atreides_losses(game, tanks_before)
        game.stack.finish()
        if by is IXIANS and exchangeable(game, elite) > 0:
            game.stack.push(SubstitutionOffer(IXIANS, at, elite))


@frame(inside=Aftermath)
class Keeping(Frame):
    winner: Faction

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.winner)

    def played(self, game: Game) -> Cards:
        return on_table(game, known(game.battle.winner))

    @action(cards=played)
    def discard_played(self, game: Game, by: Faction, cards: Cards) -> None:
        """It keeps the others."""
        game.stack.finish()
        clear_table(game, known(game.battle.winner), cards)


@frame(inside=())
class BattleEnds(Frame):
    @automatic
    def resume(self, game: Game) -> None:
        clear_battle(game)
        game.reckoning.struck = NOBODY
        game.denied = Uses.none()
        forget_promises(game)
        game.stack.replace(NextBattle())
