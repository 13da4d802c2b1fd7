"""The Revival phase, in storm order (REV-7)."""

from dune_model.game.allowances import (
    LIMIT,
    forces_left,
    forces_price,
    has_leader_revival,
    is_foreign,
    leader_price,
    list_price,
    revivable_leaders,
)
from dune_model.game.cohort import fewest_deaths
from dune_model.game.components import ATREIDES, EMPEROR, FREMEN, NOBODY, TLEILAXU, Faction, Factions
from dune_model.game.factions.emperor import PaidRevival
from dune_model.game.factions.tleilaxu import offer_higher_limit
from dune_model.game.homeworlds import is_low
from dune_model.game.modules import World
from dune_model.game.phases.declared_revival import declare_revival
from dune_model.game.phases.turn import end_phase
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Elite, Forces, Group, Leader
from dune_model.game.state import Game, in_storm_order
from dune_model.game.tanks import elite_in_tanks, revivable
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import offer_favour
from dune_model.spec import Frame, Span, action, decline, frame, known, require

#: What a reviver has only if it is granted (FRE-5, TLX-6, TLX-9).
FAVOURS = Uses.of(Use.CANCEL_FREE_REVIVAL, Use.CANCEL_RAISED_LIMIT, Use.CANCEL_HALF_PRICE)


def open_revival(game: Game) -> None:
    game.commerce.tleilax_was_low = is_low(game.board, World.TLEILAX)
    next_reviver(game, game.table.seated)


def forget_revivals(game: Game) -> None:
    commerce = game.commerce
    for faction in Faction:
        commerce.revived[faction] = 0
        commerce.revived_free[faction] = 0
    commerce.revived_leader = NOBODY
    commerce.asked_for_leader = NOBODY
    commerce.deployed = NOBODY
    commerce.no_free_revival = NOBODY
    commerce.no_revival = NOBODY
    commerce.ally_helped = False
    commerce.recruiting = False
    commerce.tleilax_was_low = False


def next_reviver(game: Game, left: Factions) -> None:
    if not left:
        forget_revivals(game)
        end_phase(game)
        return
    reviver = in_storm_order(game, left)
    game.stack.replace(Reviving(reviver, left.minus(reviver)))
    game.denied |= FAVOURS  # Even one that is not offered, since forces can die and allies change during the turn.
    dead = game.board.armies[reviver].tanks.size()
    if game.board.ally[reviver] is FREMEN and dead > 0:
        offer_favour(game, FREMEN, Use.CANCEL_FREE_REVIVAL)
    if TLEILAXU in game.table.seated.minus(reviver):
        if game.board.ally[reviver] is TLEILAXU:
            offer_favour(game, TLEILAXU, Use.CANCEL_HALF_PRICE)
        offer_higher_limit(game, reviver)


@frame(inside=())
class Reviving(Frame):
    """Everybody is asked, since not all of a faction's dead leaders are known to be dead (INF-25)."""

    reviver: Faction
    left: Factions

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.reviver)

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        next_reviver(game, self.left)

    def own_regular(self, game: Game, by: Faction) -> Span:
        return Span(0, revivable(game, by).regular)

    @action(regular=own_regular, elite=elite_in_tanks)
    def revive(self, game: Game, by: Faction, regular: Forces, elite: Elite) -> None:
        """REV-1."""
        require(regular + elite > 0, Refusal.NOTHING_CHOSEN)
        require(regular + elite <= forces_left(game, by), Refusal.OVER_THE_LIMIT)
        price = forces_price(game, by, Group(regular, elite))
        require(price <= game.spice[by], Refusal.CANNOT_FUND)
        declare_revival(game, by, Group(regular, elite), None, price)

    @action(leader=revivable_leaders)
    def revive_leader(self, game: Game, by: Faction, leader: Leader | None) -> None:
        """REV-4. No leader means the Kwisatz Haderach (ATR-6)."""
        require(has_leader_revival(game, by) or is_foreign(by, leader), Refusal.ALREADY_DONE)
        if leader is None:
            require(by is ATREIDES and game.board.kwisatz_haderach_dead, Refusal.NOT_DEAD)
            require(fewest_deaths(game, by) > 0, Refusal.WRONG_MOMENT)
        price = leader_price(game, by, leader)
        require(price <= game.spice[by], Refusal.CANNOT_FUND)
        declare_revival(game, by, Group(), leader, price)

    def allys_dead(self, game: Game, by: Faction) -> Group:
        ally = game.board.ally[by]
        if by is not EMPEROR or ally is None or ally in game.commerce.no_revival:
            return Group()
        return revivable(game, ally)

    def allys_regular(self, game: Game, by: Faction) -> Span:
        return Span(0, min(self.allys_dead(game, by).regular, LIMIT))

    def allys_elite(self, game: Game, by: Faction) -> Span:
        return Span(0, self.allys_dead(game, by).elite)

    @action(regular=allys_regular, elite=allys_elite)
    def revive_for_ally(self, game: Game, by: Faction, regular: Forces, elite: Elite) -> None:
        """EMP-3."""
        require(not game.commerce.ally_helped, Refusal.ALREADY_DONE)
        require(0 < regular + elite <= LIMIT, Refusal.WRONG_NUMBER)
        ally = known(game.board.ally[by])
        price = list_price(ally, Group(regular, elite))
        require(price <= game.spice[by], Refusal.CANNOT_FUND)
        game.patronage = price
        game.commerce.ally_helped = True
        game.stack.push(PaidRevival(NOBODY, EMPEROR, False, ally, Group(regular, elite)))
