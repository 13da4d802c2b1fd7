"""Where forces arrive, and what they set off there: intrusion, free riders, Ambassadors and Terror (MOV-4)."""

from dune_model.game.components import BENE_GESSERIT, ECAZ, FREMEN, MORITANI, RICHESE, Faction
from dune_model.game.factions.ambassador_forces import GroupRelocated, GuildsBenefit
from dune_model.game.factions.bene_gesserit import (
    Declaring,
    Flip,
    FlipOffer,
    FreeRide,
    FreeRideOffer,
    RiderLanded,
    RodeFree,
    could_fight,
)
from dune_model.game.factions.deployment import Deployment
from dune_model.game.factions.missions import AmbassadorOffer
from dune_model.game.factions.strikes import TerrorOffer, TerrorRevealed
from dune_model.game.factions.terror_forces import SneakOffer
from dune_model.game.forces import SentIn
from dune_model.game.geography import AROUND, HOMEWORLDS, NOWHERE, POLAR_SINK, Location, Locations
from dune_model.game.homeworlds import is_high, is_low, may_ally
from dune_model.game.modules import World
from dune_model.game.phases.entry import MeetsAmbassador, MeetsTerror
from dune_model.game.phases.movement import March, Moved
from dune_model.game.phases.shipment import Landed, Route, Shipped
from dune_model.game.phases.worms import Rode
from dune_model.game.state import Game
from dune_model.game.uses import Use
from dune_model.invariants.steps.board_terms import are_friends, forces_in, losses_of, opened
from dune_model.invariants.steps.terms import is_declared, is_offered, monitor
from dune_model.invariants.terms import fighters_of, tokens_of, was_settled
from dune_model.spec import Log, Summary, claim, evolve, value


@value
class Reception:
    """What waits for one entrant in one place."""

    flips: int = 0
    ambassadors: int = 0
    terrors: int = 0


RECEPTION = Summary(Reception())


@RECEPTION.case
def _flip(below: Reception, frame: FlipOffer, entrant: Faction, at: Location) -> Reception:
    return evolve(below, flips=below.flips + int(frame.holder is BENE_GESSERIT and frame.at is at))


@RECEPTION.case
def _ambassador(below: Reception, frame: MeetsAmbassador, entrant: Faction, at: Location) -> Reception:
    return evolve(below, ambassadors=below.ambassadors + int(frame.entrant is entrant and frame.at is at))


@RECEPTION.case
def _terror(below: Reception, frame: MeetsTerror, entrant: Faction, at: Location) -> Reception:
    return evolve(below, terrors=below.terrors + int(frame.entrant is entrant and frame.at is at))


def check_entry(before: Game, after: Game, by: Faction, to: Location, *, enters: bool, may_fight: bool) -> None:
    """MOV-4, BEN-7."""
    was = RECEPTION.of(before.stack, by, to)
    now = RECEPTION.of(after.stack, by, to)
    is_open = enters and to not in HOMEWORLDS.plus(POLAR_SINK)
    is_enemy = before.table.advanced and not are_friends(before, by, BENE_GESSERIT)
    intrudes = is_open and is_enemy and bool(fighters_of(after, BENE_GESSERIT) & AROUND[to])
    claim(now.flips - was.flips == int(intrudes or may_fight), "Bene Gesserit's choice of stance is lost or not owed")
    claim(now.ambassadors - was.ambassadors == int(is_open and to in before.intrigue.embassies()), "Ambassador's turn")
    claim(now.terrors - was.terrors == int(is_open and before.intrigue.terror[to] > 0), "Terror's turn")


def has_company(game: Game, at: Location) -> bool:
    """Whether advisors could stay advisors there (BEN-5)."""
    return any(bool(tokens_of(game, other) & AROUND[at]) for other in game.table.seated.minus(BENE_GESSERIT))


def check_gain(before: Game, after: Game, by: Faction, to: Location, count: int) -> None:
    gain = forces_in(after, by, Locations.of(to)) - forces_in(before, by, Locations.of(to))
    claim(gain == count, "forces did not arrive where they were sent")


def check_march(before: Game, after: Game, by: Faction, march: March) -> None:
    """MOV-1, BEN-6, RIC-5."""
    to = march.to
    enters = to not in AROUND[march.origin]
    is_new_ground = not tokens_of(before, by) & AROUND[to] and to is not POLAR_SINK
    as_advisors = by is BENE_GESSERIT and march.origin in before.board.advising and is_new_ground
    if enters:
        check_gain(before, after, by, to, march.group.size())
    if by is BENE_GESSERIT and is_new_ground:
        claim((to in after.board.advising) == (as_advisors and has_company(after, to)), "movers changed their stance")
    elif by is not BENE_GESSERIT:
        claim(after.board.advising <= before.board.advising, "another faction's move made advisors")
    claim(after.board.no_field is (to if march.no_field else before.board.no_field), "a No-Field went astray")
    if march.no_field:
        claim(by is RICHESE and before.board.no_field in AROUND[march.origin], "a No-Field moved from afar")
    check_entry(before, after, by, to, enters=enters, may_fight=as_advisors and to in could_fight(after.board))


def check_arrivals(before: Game, after: Game, log: Log) -> None:
    for moved in log.of(Moved):
        check_march(before, after, moved.by, moved.march)
    for taken in log.of(GroupRelocated):
        claim(taken.group.size() > 0 or taken.moves_no_field, "an Ambassador took nobody")
        check_march(before, after, taken.by, March(taken.origin, taken.to, taken.group, taken.moves_no_field))
    for rode in log.of(Rode):
        check_entry(before, after, FREMEN, rode.to, enters=True, may_fight=False)
    for shipped in log.of(Shipped):
        its = shipped.shipment
        has_token = its.no_field and not its.is_lent()
        claim(after.board.no_field is (its.to if has_token else before.board.no_field), "a No-Field did not land")
        if its.route is not Route.TO_RESERVES:
            check_gain(before, after, its.by, its.to, its.group.size() - losses_of(log, its.by))
        enters = its.route is not Route.TO_RESERVES and (has_token or its.group.size() > 0)
        check_entry(before, after, its.by, its.to, enters=enters, may_fight=False)
    if before.stack.top_is(GuildsBenefit) or before.stack.top_is(SneakOffer) or before.stack.top_is(Deployment):
        for sent in log.of(SentIn):
            check_gain(before, after, sent.by, sent.to, sent.group.size())
            check_entry(before, after, sent.by, sent.to, enters=True, may_fight=False)
    for rider in log.of(RodeFree):
        check_gain(before, after, BENE_GESSERIT, rider.to, rider.count)
        if rider.to is POLAR_SINK:
            claim(not after.stack.top_is(RiderLanded), "a free rider set something off in the Polar Sink")
        else:
            is_watched = ECAZ in before.table.seated or MORITANI in before.table.seated
            claim((rider.to in after.board.advising) == has_company(after, rider.to), "a free rider is an advisor")
            claim(after.stack.top_is(RiderLanded) == is_watched, "a free rider enters like any other force")


def check_free_ride(before: Game, after: Game) -> None:
    """BEN-2, HWC-2."""
    its = before.stack.top(Landed).shipment
    is_from_space = its.route is Route.FROM_RESERVES and its.by not in (FREMEN, BENE_GESSERIT)
    has_rider = before.board.armies[BENE_GESSERIT].reserves.regular > 0 and not is_low(before.board, World.WALLACH_IX)
    is_owed = is_from_space and has_rider and its.to not in HOMEWORLDS
    claim(after.stack.top_is(FreeRideOffer) == is_owed, "Bene Gesserit's free ride is lost, or not owed")
    if is_owed:
        claim(is_offered(after, BENE_GESSERIT), "a free ride is offered to another faction")
        claim(after.stack.top(FreeRideOffer).landing is its.to, "a free rider would miss the shipment")


def check_declaring(before: Game, after: Game) -> None:
    """BEN-8: each territory is declared once, and the others may follow."""
    claim(is_declared(after, BENE_GESSERIT, Use.CANCEL_FLIP), "a declaration is not Bene Gesserit's")
    rest = before.stack.top(Declaring).left - AROUND[after.stack.top(Flip).at]
    left = after.stack.parent(Declaring).left if after.stack.parent_is(Declaring) else NOWHERE
    claim(left == rest and after.stack.parent_is(Declaring) == bool(rest), "the wrong advisors are left to declare")


def check_ambassador_is_met(before: Game, after: Game) -> None:
    """AMB-3."""
    met = before.stack.top(MeetsAmbassador)
    token = before.intrigue.ambassador_in(met.at)
    is_rival = not are_friends(before, ECAZ, met.entrant) and met.entrant is not token
    is_owed = token is not None and is_rival and met.at in fighters_of(before, met.entrant)
    claim(opened(before, after) == int(is_owed) - 1, "Ecaz's chance to trigger an Ambassador is lost, or not owed")
    if is_owed:
        offer = after.stack.top(AmbassadorOffer)
        claim(offer.holder is ECAZ and offer.ambassador is token and offer.entrant is met.entrant, "the wrong meeting")


def check_terror_is_met(before: Game, after: Game) -> None:
    """TER-2, MOR-3, HWC-13."""
    met = before.stack.top(MeetsTerror)
    by = met.entrant
    occupier = before.board.occupier[World.GRUMMAN]
    is_safe = are_friends(before, MORITANI, by) or (occupier is not None and are_friends(before, occupier, by))
    is_noticed = met.at in tokens_of(before, by) and (met.count >= 3 or not is_low(before.board, World.GRUMMAN))
    is_owed = before.intrigue.terror[met.at] > 0 and is_noticed and not is_safe
    claim(opened(before, after) == int(is_owed) - 1, "Moritani's chance to reveal Terror is lost, or not owed")
    if is_owed:
        offer = after.stack.top(TerrorOffer)
        claim(offer.holder is MORITANI and offer.entrant is by and offer.at is met.at, "Terror meets the wrong faction")
        claim(offer.may_offer_truce == (by is not ECAZ and may_ally(before.board, MORITANI, by)), "a truce's moment")


@monitor
def arrivals_are_received(before: Game, after: Game, log: Log) -> None:
    """Forces arrive where they were sent, and each faction that may answer their entry is asked (MOV-4)."""
    stack = before.stack
    check_arrivals(before, after, log)
    if stack.top_is(Landed):
        check_free_ride(before, after)
    elif stack.top_is(FreeRideOffer) and after.stack.top_is(FreeRide):
        claim(after.stack.top(FreeRide).count == 1 or is_high(before.board, World.WALLACH_IX), "two ride free")
    elif stack.top_is(RiderLanded):
        check_entry(before, after, BENE_GESSERIT, stack.top(RiderLanded).to, enters=True, may_fight=False)
    elif stack.top_is(Declaring) and after.stack.top_is(Flip):
        check_declaring(before, after)
    elif stack.top_is(Flip) and was_settled(log, Use.CANCEL_FLIP):
        at = stack.top(Flip).at
        may_advise = bool(tokens_of(before, BENE_GESSERIT) & AROUND[at]) and has_company(before, at)
        claim((at in after.board.advising) == (may_advise and at not in before.board.advising), "a flip did not work")
    elif stack.top_is(MeetsAmbassador):
        check_ambassador_is_met(before, after)
    elif stack.top_is(MeetsTerror):
        check_terror_is_met(before, after)
    for revealed in log.of(TerrorRevealed):
        is_stacked = after.intrigue.terror[revealed.at] > 0
        was = RECEPTION.of(stack, revealed.entrant, revealed.at).terrors
        now = RECEPTION.of(after.stack, revealed.entrant, revealed.at).terrors
        claim(now - was == int(is_stacked), "each token of a stack has its turn")
