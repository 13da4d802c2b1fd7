"""Where proofs start."""

from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.state import Game
from dune_model.invariants.board_claims import board_is_lawful
from dune_model.invariants.conservation import (
    cards_in_one_place,
    hands_within_limits,
    reservations_match_frames,
    temporary_zones_end_empty,
)
from dune_model.invariants.exactly_once.abilities import AbilityLedger, KaramaLedger
from dune_model.invariants.exactly_once.battle import BattleLedger
from dune_model.invariants.exactly_once.bidding import BonusLedger, LotLedger, PeekLedger, RowLedger
from dune_model.invariants.exactly_once.charity import CharityLedger
from dune_model.invariants.exactly_once.revival import RevivalLedger
from dune_model.invariants.exactly_once.shipment import TrafficLedger
from dune_model.invariants.exactly_once.turn import NatureLedger, spice_cards_in_one_place
from dune_model.invariants.leaders import leaders_in_one_place, traitors_in_one_place
from dune_model.invariants.lemmas.battle import (
    battle_cards_stay_in_hand,
    frames_match_the_battle,
    leaders_stay_with_their_holders,
)
from dune_model.invariants.lemmas.cards import (
    cards_are_where_frames_expect,
    chance_can_draw,
    hands_have_room,
    set_up_deals_in_order,
    unsold_lots_fit_on_the_deck,
)
from dune_model.invariants.lemmas.ledgers import (
    ability_ledger_is_right,
    battle_ledger_is_right,
    bonus_ledger_is_right,
    casualties_ledger_is_right,
    charity_ledger_is_right,
    fee_ledger_is_right,
    karama_ledger_is_right,
    lot_ledger_is_right,
    nature_ledger_is_right,
    peek_ledger_is_right,
    revival_ledger_is_right,
    row_ledger_is_right,
    traffic_ledger_is_right,
)
from dune_model.invariants.lemmas.phases import (
    alliances_are_pairs,
    frames_are_lawful,
    frames_match_the_auction,
    frames_match_the_traffic,
    nothing_is_left_over,
    promises_name_their_subjects,
    turns_go_to_those_who_are_due,
)
from dune_model.invariants.pieces import forces_add_up
from dune_model.invariants.progress import commitments_can_be_met
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import claim


@SPECIFICATION.at_start
def a_phase_is_about_to_open(
    game: Game,
    lot: LotLedger,
    peek: PeekLedger,
    bonus: BonusLedger,
    row: RowLedger,
    karama: KaramaLedger,
    ability: AbilityLedger,
    charity: CharityLedger,
    nature: NatureLedger,
    revival: RevivalLedger,
    traffic: TrafficLedger,
    battle: BattleLedger,
) -> None:
    """Set-up or any later phase, with any roster, deal and position that a save would be accepted with."""
    claim(game.stack.top_is(PhaseOpens), "no phase is about to open")
    cards_in_one_place(game)
    hands_within_limits(game)
    reservations_match_frames(game)
    temporary_zones_end_empty(game)
    spice_cards_in_one_place(game)
    frames_match_the_battle(game)
    battle_cards_stay_in_hand(game)
    leaders_stay_with_their_holders(game)
    cards_are_where_frames_expect(game)
    unsold_lots_fit_on_the_deck(game)
    hands_have_room(game)
    set_up_deals_in_order(game)
    chance_can_draw(game)
    frames_are_lawful(game)
    frames_match_the_auction(game)
    frames_match_the_traffic(game)
    turns_go_to_those_who_are_due(game)
    nothing_is_left_over(game)
    promises_name_their_subjects(game)
    alliances_are_pairs(game)
    lot_ledger_is_right(game, lot)
    peek_ledger_is_right(game, peek)
    bonus_ledger_is_right(game, bonus)
    row_ledger_is_right(game, row)
    karama_ledger_is_right(game, karama)
    ability_ledger_is_right(game, ability)
    charity_ledger_is_right(game, charity)
    nature_ledger_is_right(game, nature)
    revival_ledger_is_right(game, revival)
    traffic_ledger_is_right(game, traffic)
    fee_ledger_is_right(game, traffic)
    battle_ledger_is_right(game, battle)
    casualties_ledger_is_right(game, battle)
    forces_add_up(game)
    leaders_in_one_place(game)
    traitors_in_one_place(game)
    commitments_can_be_met(game)
    board_is_lawful(game)
