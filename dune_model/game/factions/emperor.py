"""The Emperor: what it spends on its ally, and its special Karama."""

from dune_model.game.allowances import list_price
from dune_model.game.cards.special import SpecialKarama, attempt_special, karamas_for
from dune_model.game.cohort import dead_leaders
from dune_model.game.components import EMPEROR, NOBODY, Card, Cards, Faction, Factions, Spice
from dune_model.game.factions.deployment import offer_deployment
from dune_model.game.factions.tleilaxu import pay_for_revival
from dune_model.game.modules import Tech
from dune_model.game.payments import Charge, Paid, pay_privately, spare_spice
from dune_model.game.promises import can_spend
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Elite, Forces, Group, Leader
from dune_model.game.state import Game, Phase
from dune_model.game.tanks import Source, bring_back, elite_in_tanks, regular_in_tanks, revivable, revive_forces
from dune_model.game.tech import trigger_tech
from dune_model.game.uses import Use
from dune_model.game.windows import Ability, check_interruption
from dune_model.spec import Frame, Span, anytime, frame, known, require

MOST_FORCES = 3


def giveable(game: Game, by: Faction) -> Span:
    return Span(1, spare_spice(game, by) if by is EMPEROR and game.board.ally[by] is not None else 0)


@anytime(spice=giveable)
def give_spice(game: Game, by: Faction, spice: Spice) -> None:
    """EMP-2. It opens a window, so it waits until no other is open."""
    check_interruption(game)
    require(not game.stack.parent_is(Frame), Refusal.WRONG_MOMENT)
    require(can_spend(game, by, spice), Refusal.BREAKS_A_PROMISE)
    game.patronage = spice
    game.stack.push(Gift(NOBODY, EMPEROR, False, known(game.board.ally[by])))


@frame(inside=None)
class Gift(Ability):
    ally: Faction

    def use(self) -> Use:
        return Use.CANCEL_GIFT

    def settle(self, game: Game) -> None:
        pay_privately(game, Factions.of(EMPEROR, self.ally), Paid(EMPEROR, self.ally, game.patronage, Charge.GIFT))
        game.patronage = 0

    def forfeit(self, game: Game) -> None:
        game.patronage = 0


@frame(inside=None)
class PaidRevival(Ability):
    """EMP-3. A ghola may have taken some of the forces meanwhile, and then it lapses."""

    ally: Faction
    group: Group

    def use(self) -> Use:
        return Use.CANCEL_PAID_REVIVAL

    def settle(self, game: Game) -> None:
        game.patronage = 0
        if revivable(game, self.ally).holds(self.group):
            pay_for_revival(game, EMPEROR, list_price(self.ally, self.group))
            offer_deployment(game, self.ally, self.group, Group())
            revive_forces(game, self.ally, self.group, Source.EMPEROR)

    def forfeit(self, game: Game) -> None:
        game.patronage = 0


@frame(inside=None)
class Resurrection(SpecialKarama):
    """EMP-5: forces, or else a leader."""

    group: Group
    leader: Leader | None

    def use(self) -> Use:
        return Use.REVIVAL

    def is_valid(self, game: Game) -> bool:
        if game.phase is not Phase.REVIVAL or not revivable(game, EMPEROR).holds(self.group):
            return False
        return self.leader is None or self.leader in dead_leaders(game, EMPEROR)

    def carry_out(self, game: Game) -> None:
        if not self.is_valid(game):
            return
        trigger_tech(game, Tech.AXLOTL_TANKS, EMPEROR)
        if self.leader is None:
            revive_forces(game, EMPEROR, self.group, Source.KARAMA)
        else:
            bring_back(game, EMPEROR, self.leader, Source.KARAMA)


def emperors_karamas(game: Game, by: Faction) -> Cards:
    return karamas_for(game, by, EMPEROR)


@anytime(card=emperors_karamas, regular=regular_in_tanks, elite=elite_in_tanks)
def resurrect_forces(game: Game, by: Faction, card: Card, regular: Forces, elite: Elite) -> None:
    require(0 < regular + elite <= MOST_FORCES, Refusal.WRONG_NUMBER)
    attempt_special(game, Resurrection(EMPEROR, False, Group(regular, elite), None), by, card)


@anytime(card=emperors_karamas, leader=dead_leaders)
def resurrect_leader(game: Game, by: Faction, card: Card, leader: Leader) -> None:
    attempt_special(game, Resurrection(EMPEROR, False, Group(), leader), by, card)
