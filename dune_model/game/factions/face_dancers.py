"""Tleilaxu's Face Dancers. Those that are not revealed are its traitor cards."""

from dune_model.game.components import NOBODY, TLEILAXU, Faction, Factions
from dune_model.game.factions.bene_gesserit import offer_intrusion
from dune_model.game.factions.traitor_draws import draw_traitors
from dune_model.game.forces import full_strongholds, group_in, lift, present, put, send_in, settle_board, withdraw
from dune_model.game.geography import HOMEWORLDS, NOWHERE, Location, Locations
from dune_model.game.homeworlds import occupying_side
from dune_model.game.leaders import is_alive, kill_leader
from dune_model.game.modules import PLACE_OF, World
from dune_model.game.moments import AfterResult
from dune_model.game.refusals import Refusal
from dune_model.game.roster import DUKE_VIDAL, HERO_TRAITOR, Forces, Group, Leader, Leaders
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, Offer
from dune_model.spec import Event, Frame, Span, action, automatic, decline, frame, known, require, value

DANCERS = 3
TLEILAX = PLACE_OF[World.TLEILAX]


@value
class DancerRevealed(Event):
    leader: Leader

    def __str__(self) -> str:
        return f"{self.leader} is a Face Dancer"


@value
class DancersReturned(Event):
    leaders: Leaders

    def __str__(self) -> str:
        return f"Tleilaxu shuffles back {', '.join(map(str, self.leaders))}"


@value
class TookPlaces(Event):
    origin: Location
    to: Location
    count: Forces

    def __str__(self) -> str:
        return f"{self.count} of Tleilaxu go from {self.origin} to take the winner's place in {self.to}"


def deal_face_dancers(game: Game) -> None:
    """TLX-1: in set-up, once the others have kept their traitors."""
    if TLEILAXU in game.table.seated:
        draw_traitors(game, TLEILAXU, DANCERS)


def impostor(game: Game) -> Leader | None:
    """The card that would be a Face Dancer in this battle, going by public facts (TLX-2, HWC-9, HOM-6)."""
    winner = game.battle.winner
    if winner is None or TLEILAXU not in game.table.seated.minus(winner):
        return None
    if winner in occupying_side(game.board, World.TLEILAX) or game.battle.at in HOMEWORLDS.minus(TLEILAX):
        return None
    plan = game.battle.shown[winner]
    if plan.hero is not None:
        is_unseen = game.table.ix_cards and HERO_TRAITOR not in game.reckoning.dancers_shown
        return HERO_TRAITOR if is_unseen else None
    elsewhere = (game.reckoning.dancers_shown | game.reckoning.traitors_aside).plus(DUKE_VIDAL)
    return None if plan.leader in elsewhere else plan.leader


@frame(inside=AfterResult)
class DancerOffer(Offer):
    @action
    def reveal_dancer(self, game: Game, by: Faction) -> None:
        """TLX-2. The win stands, and this death earns no bounty."""
        leader = known(impostor(game))
        require(leader in game.traitors[by], Refusal.NOT_YOUR_TRAITOR)
        winner = known(game.battle.winner)
        game.traitors[by] = game.traitors[by].minus(leader)
        game.reckoning.dancers_shown = game.reckoning.dancers_shown.plus(leader)
        game.log.announce(DancerRevealed(leader))
        if is_alive(game, leader):
            kill_leader(game, winner, leader)
        survivors = group_in(game.board, winner, game.battle.field)
        if survivors.size() > 0 and game.battle.at in full_strongholds(game.board, TLEILAXU):  # SHP-3
            withdraw(game, winner, game.battle.at, game.battle.field, survivors)
        game.stack.replace(Replacing(survivors.size(), False))


@frame(inside=AfterResult)
class Replacing(Frame):
    """Unless that would overfill a stronghold, the winner leaves last, so that advisors there are never alone."""

    left: Forces
    has_entered: bool

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(TLEILAXU) if self.left > 0 else NOBODY

    def origins(self, game: Game) -> Locations:
        return present(game.board, TLEILAXU) - game.battle.field - HOMEWORLDS

    def sectors(self, game: Game) -> Locations:
        return game.battle.field - full_strongholds(game.board, TLEILAXU)

    def forces(self, game: Game, origin: Location | None) -> Span:
        """No origin means its reserves, which on Tleilax are there already."""
        army = game.board.armies[TLEILAXU]
        if origin is not None:
            return Span(1, min(self.left, army.regular[origin]))
        return Span(1, 0 if game.battle.at is TLEILAX else min(self.left, army.reserves.regular))

    @action(origin=origins, to=sectors, regular=forces)
    def replace_forces(self, game: Game, by: Faction, origin: Location | None, to: Location, regular: Forces) -> None:
        if origin is None:
            send_in(game, by, to, Group(regular))
        elif to is TLEILAX:
            withdraw(game, by, origin, NOWHERE, Group(regular))
        else:
            put(game.board, by, to, lift(game.board, by, origin, NOWHERE, Group(regular)))
            settle_board(game.board)
            game.log.announce(TookPlaces(origin, to, regular))
        game.stack.replace(Replacing(self.left - regular, True))

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        game.stack.replace(Replacing(0, self.has_entered))

    @automatic
    def send_winner_away(self, game: Game) -> None:
        battle = game.battle
        winner = known(battle.winner)
        survivors = group_in(game.board, winner, battle.field)
        if survivors.size() > 0:
            withdraw(game, winner, battle.at, battle.field, survivors)
        game.stack.finish()
        if self.has_entered:  # It sets off no Ambassador or Terror token (TER-2).
            offer_intrusion(game, TLEILAXU, battle.at)
        shown = game.reckoning.dancers_shown
        if len(shown) >= DANCERS:  # TLX-3
            game.reckoning.dancers_shown = Leaders.none()
            game.traitor_deck |= shown
            game.log.announce(DancersReturned(shown))
            draw_traitors(game, TLEILAXU, DANCERS)


def offer_dancer_swap(game: Game) -> None:
    """TLX-3: in the Mentat Pause."""
    if TLEILAXU in game.table.seated:
        game.stack.push(DancerSwapOffer(TLEILAXU))


@frame(inside=None)
class DancerSwapOffer(Offer):
    def unrevealed(self, game: Game, by: Faction) -> Leaders:
        return game.traitors[by]

    @action(leader=unrevealed)
    def swap_dancer(self, game: Game, by: Faction, leader: Leader) -> None:
        game.stack.replace(DancerSwap(NOBODY, TLEILAXU, False, leader))


@frame(inside=None)
class DancerSwap(Ability):
    leader: Leader

    def use(self) -> Use:
        return Use.CANCEL_DANCER_SWAP

    def settle(self, game: Game) -> None:
        game.traitors[TLEILAXU] = game.traitors[TLEILAXU].minus(self.leader)
        game.traitor_deck = game.traitor_deck.plus(self.leader)
        game.log.tell(Factions.of(TLEILAXU), DancersReturned(Leaders.of(self.leader)))
        draw_traitors(game, TLEILAXU, 1)
