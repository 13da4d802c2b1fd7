"""The Revival phase, in storm order (REV-7)."""

from typing import Annotated

from dune_model.game.cohort import cohort, fewest_deaths
from dune_model.game.components import ATREIDES, EMPEROR, FREMEN, NOBODY, Faction, Factions
from dune_model.game.factions.emperor import PRICE_A_FORCE, PaidRevival
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.turn import end_phase
from dune_model.game.refusals import Refusal
from dune_model.game.roster import FREE_REVIVAL, STRENGTH, Elite, Forces, Group, Leader
from dune_model.game.state import Game, in_storm_order
from dune_model.game.tanks import Source, bring_back, elite_in_tanks, regular_in_tanks, revivable, revive_forces
from dune_model.game.uses import Use
from dune_model.game.windows import offer_favour
from dune_model.spec import Frame, Range, Span, action, decline, evolve, frame, known, require

#: Fremen revive this many free, so they never buy any (REV-3).
LIMIT = 3
KWISATZ_HADERACH_PRICE = 2


def next_reviver(game: Game, left: Factions) -> None:
    if not left:
        end_phase(game)
        return
    reviver = in_storm_order(game, left)
    game.stack.replace(Reviving(reviver, left.minus(reviver), 0, False, False))
    if game.board.ally[reviver] is FREMEN and game.board.armies[reviver].tanks.size() > 0:
        offer_favour(game, FREMEN, Use.CANCEL_FREE_REVIVAL)


def free_revivals(game: Game, by: Faction) -> int:
    """FRE-5."""
    is_favoured = game.board.ally[by] is FREMEN and Use.CANCEL_FREE_REVIVAL not in game.denied
    return LIMIT if is_favoured else FREE_REVIVAL[by]


@frame(inside=())
class Reviving(Frame):
    """Everybody is asked, since not all of a faction's dead leaders are known to be dead (INF-25)."""

    reviver: Faction
    left: Factions
    revived: Annotated[int, Range(0, LIMIT)]
    leader_revived: bool
    ally_helped: bool

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(self.reviver)

    @decline
    def pass_(self, game: Game, by: Faction) -> None:
        next_reviver(game, self.left)

    @action(regular=regular_in_tanks, elite=elite_in_tanks)
    def revive(self, game: Game, by: Faction, regular: Forces, elite: Elite) -> None:
        """REV-1."""
        count = regular + elite
        require(count > 0, Refusal.NOTHING_CHOSEN)
        require(self.revived + count <= LIMIT, Refusal.OVER_THE_LIMIT)
        price = PRICE_A_FORCE * min(count, max(0, self.revived + count - free_revivals(game, by)))
        require(price <= game.spice[by], Refusal.CANNOT_FUND)
        if price > 0:
            pay(game, by, BANK, price, Charge.REVIVAL)
        revive_forces(game, by, Group(regular, elite), Source.ORDINARY)
        game.stack.replace(evolve(self, revived=self.revived + count))

    @action(leader=cohort)
    def revive_leader(self, game: Game, by: Faction, leader: Leader | None) -> None:
        """REV-4. No leader means the Kwisatz Haderach (ATR-6)."""
        require(not self.leader_revived, Refusal.ALREADY_DONE)
        if leader is None:
            require(by is ATREIDES and game.board.kwisatz_haderach_dead, Refusal.NOT_DEAD)
            require(fewest_deaths(game.courts[by], by) > 0, Refusal.WRONG_MOMENT)
        price = KWISATZ_HADERACH_PRICE if leader is None else STRENGTH[leader]
        require(price <= game.spice[by], Refusal.CANNOT_FUND)
        pay(game, by, BANK, price, Charge.REVIVAL)
        bring_back(game, by, leader, Source.ORDINARY)
        game.stack.replace(evolve(self, leader_revived=True))

    def allys_dead(self, game: Game, by: Faction) -> Group:
        ally = game.board.ally[by]
        return revivable(game, ally) if by is EMPEROR and ally is not None else Group()

    def allys_regular(self, game: Game, by: Faction) -> Span:
        return Span(0, min(self.allys_dead(game, by).regular, LIMIT))

    def allys_elite(self, game: Game, by: Faction) -> Span:
        return Span(0, self.allys_dead(game, by).elite)

    @action(regular=allys_regular, elite=allys_elite)
    def revive_for_ally(self, game: Game, by: Faction, regular: Forces, elite: Elite) -> None:
        """EMP-3."""
        require(not self.ally_helped, Refusal.ALREADY_DONE)
        require(0 < regular + elite <= LIMIT, Refusal.WRONG_NUMBER)
        require(PRICE_A_FORCE * (regular + elite) <= game.spice[by], Refusal.CANNOT_FUND)
        game.patronage = PRICE_A_FORCE * (regular + elite)
        game.stack.replace(evolve(self, ally_helped=True))
        game.stack.push(PaidRevival(NOBODY, EMPEROR, False, known(game.board.ally[by]), Group(regular, elite)))
