"""An ordinary revival: declared, open to answers, checked again, and only then paid for."""

from dune_model.game.allowances import (
    forces_left,
    forces_price,
    free_part,
    has_choam_terms,
    has_leader_revival,
    has_tleilaxu_terms,
    is_foreign,
    leader_price,
    revivable_leaders,
)
from dune_model.game.cards.special import attempt_special, has_special_karama, karamas_for
from dune_model.game.cards.worthless import power_can_exist
from dune_model.game.components import CHOAM, IXIANS, NOBODY, TLEILAXU, Card, Cards, Faction, Factions, Spice
from dune_model.game.factions.deployment import offer_deployment
from dune_model.game.factions.tleilaxu import RevivalBar, declare_tanks_income, offer_higher_limit, pay_for_revival
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import Tech, World
from dune_model.game.roster import Group, Leader
from dune_model.game.state import Game
from dune_model.game.tanks import Source, bring_back, revivable, revive_forces
from dune_model.game.tech import trigger_tech
from dune_model.game.uses import Use
from dune_model.game.windows import Window, declare
from dune_model.spec import Event, Frame, action, automatic, frame, value

SUBOIDS_A_CYBORG = 2


@value
class RevivalLapsed(Event):
    by: Faction

    def __str__(self) -> str:
        return f"the revival that {self.by} declared lapses"


def own_terms(game: Game, by: Faction, group: Group, leader: Leader | None, price: int) -> Use | None:
    """The ability that this revival relies on."""
    if is_foreign(by, leader):
        return Use.CANCEL_FOREIGN_GHOLA
    if has_tleilaxu_terms(game, by) and price > 0:
        return Use.CANCEL_TLEILAXU_REVIVAL
    return Use.CANCEL_CHOAM_REVIVAL if has_choam_terms(game, by) and group.size() > 0 and price > 0 else None


def objectors(game: Game, reviver: Faction, is_free: bool) -> Factions:
    """Who might answer with its special Karama (TLX-10) or La La La (WOR-5), going by public facts."""
    found = NOBODY
    if has_special_karama(game, TLEILAXU) and TLEILAXU not in game.karama_blocked:
        found = found.plus(TLEILAXU)
    if is_free and power_can_exist(game, Card.LA_LA_LA) and reviver not in game.commerce.no_free_revival:
        found = found.plus(CHOAM)
    return NOBODY if reviver in game.commerce.no_revival else found.minus(reviver)


def declare_revival(game: Game, by: Faction, group: Group, leader: Leader | None, price: int) -> None:
    """No forces means a leader."""
    use = own_terms(game, by, group, leader, price)
    is_free = free_part(game, by, group).size() > 0
    is_open = bool(objectors(game, by, is_free))
    if use is None and not is_open:
        carry_out_revival(game, by, group, leader, price)
        return
    game.stack.push(DeclaredRevival(by, group, leader, price))
    if use is not None:
        declare(game, by, use)
    if is_open:
        game.stack.push(RevivalWindow(NOBODY, by, group, leader, is_free))


@frame(inside=None)
class RevivalWindow(Window):
    reviver: Faction
    group: Group
    leader: Leader | None
    is_free: bool

    def might_react(self, game: Game) -> Factions:
        return objectors(game, self.reviver, self.is_free)

    def karamas(self, game: Game, by: Faction) -> Cards:
        return karamas_for(game, by, TLEILAXU)

    @action(card=karamas)
    def bar_revival(self, game: Game, by: Faction, card: Card) -> None:
        attempt_special(game, RevivalBar(TLEILAXU, False, self.reviver), by, card)


@frame(inside=None)
class DeclaredRevival(Frame):
    """If it is no longer allowed, or has become dearer, it lapses and the reviver chooses again."""

    by: Faction
    group: Group
    leader: Leader | None
    price: Spice

    def price_now(self, game: Game) -> int:
        if self.group.size() > 0:
            return forces_price(game, self.by, self.group)
        return leader_price(game, self.by, self.leader)

    def is_allowed(self, game: Game) -> bool:
        by = self.by
        if self.group.size() > 0:
            return revivable(game, by).holds(self.group) and self.group.size() <= forces_left(game, by)
        if not has_leader_revival(game, by) and not is_foreign(by, self.leader):
            return False
        return game.board.kwisatz_haderach_dead if self.leader is None else self.leader in revivable_leaders(game, by)

    @automatic
    def resume(self, game: Game) -> None:
        game.stack.finish()
        price = self.price_now(game)
        if self.is_allowed(game) and price <= min(self.price, game.spice[self.by]):
            carry_out_revival(game, self.by, self.group, self.leader, price)
        else:
            game.log.announce(RevivalLapsed(self.by))
            if self.by is CHOAM and CHOAM not in game.commerce.no_revival:  # A Karama may have given it a limit.
                offer_higher_limit(game, CHOAM)


def carry_out_revival(game: Game, by: Faction, group: Group, leader: Leader | None, price: int) -> None:
    commerce = game.commerce
    pay_for_revival(game, by, price)
    if group.size() == 0:
        if not is_foreign(by, leader):
            commerce.revived_leader = commerce.revived_leader.plus(by)
        bring_back(game, by, leader, Source.ORDINARY)
        return
    free = free_part(game, by, group)
    if free.size() > 0:
        trigger_tech(game, Tech.AXLOTL_TANKS, by)
    if free.size() > 0 and commerce.revived_free[by] == 0:
        if by is TLEILAXU or not commerce.tleilax_was_low:  # TLX-4, HWC-9
            declare_tanks_income(game, 1)
    commerce.revived[by] += group.size()
    commerce.revived_free[by] += free.size()
    cyborgs_bought = group.elite - free.elite if by is IXIANS and is_high(game.board, World.IX) else 0
    offer_deployment(game, by, group, free)
    revive_forces(game, by, group, Source.ORDINARY)
    suboids = min(SUBOIDS_A_CYBORG * cyborgs_bought, game.board.armies[by].tanks.regular)
    if suboids > 0:  # HWC-8
        revive_forces(game, by, Group(suboids), Source.IX)
