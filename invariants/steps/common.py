"""What holds of a step in any phase."""

from dune_model.game.choices import NO_PLAN
from dune_model.game.components import Faction
from dune_model.game.phases.aftermath import NextBattle
from dune_model.game.phases.bidding import NextLot
from dune_model.game.phases.movement import NextMover
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.records.bidding import Method, Origin
from dune_model.game.roster import Group, Leader
from dune_model.game.state import Game, Phase
from dune_model.game.windows import Undisturbed
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim
from dune_model.spec.steps import Kind


@SPECIFICATION.monitor(Family.RULE, of=lambda step: step.kind is Kind.ANYTIME)
def interruptions_wait_their_turn(before: Game) -> None:
    """No any-time action is made in set-up, or during a decision that stops play (GEN-6, SET-6)."""
    claim(before.phase is not Phase.SETUP, "an any-time action was made during set-up")
    claim(not before.stack.top_is(Undisturbed), "an any-time action came into a decision that stops play")


def forgets_the_lot(game: Game) -> None:
    auction = game.auction
    claim(auction.leader is None and auction.bid == 0, "a bid has outlived its lot")
    claim(not auction.passed and not auction.defaulted and auction.last is None, "a turn to bid has outlived its lot")
    claim(not auction.peeked and auction.onlooker is None, "a look has outlived its lot")
    claim(auction.origin is Origin.ROW and auction.method is Method.ORDINARY, "a way to sell has outlived its lot")
    claim(all(game.backroom.sealed_bids[faction] == 0 for faction in Faction), "a sealed bid has outlived its lot")


def forgets_the_mover(game: Game) -> None:
    traffic = game.traffic
    claim(traffic.mover is None and traffic.ally is None and not traffic.shared, "a mover has outlived its turn")
    claim(traffic.licence is None and not traffic.no_field_lent, "a favour has outlived its shipment")
    claim(traffic.fee == 0 and traffic.rate_by is None, "a fare has outlived its shipment")
    claim(traffic.flight is None and traffic.flown.to is None, "a flight has outlived its move")
    claim(not traffic.has_kulon, "Kulon has outlived its move")


def forgets_the_battle(game: Game) -> None:
    battle = game.battle
    claim(not battle.sides and battle.beside is None and not battle.field, "a side has outlived its battle")
    claim(battle.voiced is None and battle.voice is None and not battle.must_play, "the Voice has outlived its battle")
    claim(battle.foretold is None and battle.element is None, "Prescience has outlived its battle")
    claim(game.told == NO_PLAN and game.foreseen == NO_PLAN, "a look at a plan has outlived its battle")
    claim(not battle.sealed and battle.seals_first is None and not battle.is_revealed, "a seal has outlived its battle")
    claim(not battle.played | battle.as_poison | battle.spent, "a played card has outlived its battle")
    claim(not battle.activated and not battle.has_declared, "a declaration has outlived its battle")
    claim(battle.ecaz_added == 0 and battle.choam_paid == 0, "an ally's help has outlived its battle")
    claim(not battle.adds_leader_gap and not battle.sardaukar_are_free, "an advantage has outlived its battle")
    claim(not battle.callers and not game.reckoning.struck, "a betrayal or a death has outlived its battle")
    claim(not battle.is_resolved and battle.winner is None, "a result has outlived its battle")
    for faction in Faction:
        claim(battle.shown[faction] == NO_PLAN and not game.calls_traitor[faction], "a plan has outlived its battle")
        claim(battle.forces[faction] == Group() and battle.declared[faction] == Group(), "forces are left in a battle")
        claim(battle.elite_given[faction] == 0, "a choice of losses has outlived its battle")


def forgets_the_phase(game: Game) -> None:
    auction = game.auction
    traffic = game.traffic
    battle = game.battle
    commerce = game.commerce
    claim(game.weather.distance == 0 and not game.weather.cloaked, "a storm has outlived its phase")
    claim(not game.blow.is_under_way and not game.blow.worm_came, "a spice blow has outlived its phase")
    claim(not game.blow.giedi_prime_paid and not game.blow.fremen_gain_is_odd, "a harvest has outlived its phase")
    claim(auction.opener is None and auction.row_due == 0, "a row has outlived its phase")
    claim(not auction.technology_used and auction.sifter is None, "the Ixians' look has outlived its phase")
    claim(not commerce.revived_leader | commerce.asked_for_leader, "a leader's revival has outlived its phase")
    claim(not commerce.deployed | commerce.no_free_revival | commerce.no_revival, "a term has outlived Revival")
    claim(not (commerce.ally_helped or commerce.recruiting or commerce.tleilax_was_low), "a term has outlived Revival")
    claim(not commerce.finished and not game.deals.offered, "the market has outlived its phase")
    claim(not traffic.shipped | traffic.done | traffic.early | traffic.late, "an order of play has outlived Shipment")
    claim(not traffic.guild_waited, "the Guild's choice has outlived its phase")
    claim(battle.goes_first is None and battle.goes_last is None, "an order of battles has outlived its phase")
    claim(battle.kwisatz_haderach_fought is None, "the Kwisatz Haderach is still bound to a territory")
    claim(all(battle.fought[leader] is None for leader in Leader), "a leader is still bound to a territory")
    for faction in Faction:
        claim(commerce.revived[faction] + commerce.revived_free[faction] == 0, "a count has outlived Revival")
        claim(game.dials[faction] == 0 and not game.blow.offers[faction], "a dial or an offer has outlived its phase")
        claim(not traffic.barred[faction], "Baliset has outlived its phase")


@SPECIFICATION.always(Family.RULE)
def each_occasion_starts_afresh(game: Game) -> None:
    """Nothing that was noted for one lot, mover, battle or phase is left over for the next."""
    is_new_phase = game.paused or game.stack.top_is(PhaseOpens)
    if is_new_phase:
        forgets_the_phase(game)
    if is_new_phase or game.stack.top_is(NextLot):
        forgets_the_lot(game)
    if is_new_phase or game.stack.top_is(NextMover):
        forgets_the_mover(game)
    if is_new_phase or game.stack.top_is(NextBattle):
        forgets_the_battle(game)
        claim(is_new_phase or not game.denied, "a cancellation has outlived its battle")
