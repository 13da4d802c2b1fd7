"""Where proofs start."""

from dune_model.game.phases.turn import Opening, PhaseOpens
from dune_model.game.state import Game
from dune_model.invariants import board_claims, conservation, leaders, pieces, progress, tokens
from dune_model.invariants.exactly_once.battle import BattleLedger
from dune_model.invariants.exactly_once.bidding import BonusLedger, LotLedger
from dune_model.invariants.exactly_once.cleanup_queue import cleanup_is_queued
from dune_model.invariants.exactly_once.turn import spice_cards_in_one_place
from dune_model.invariants.lemmas import battle, cards, ledgers, phases
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import claim


@SPECIFICATION.at_start
def a_phase_is_about_to_open(game: Game, lot: LotLedger, bonus: BonusLedger, result: BattleLedger) -> None:
    """Set-up or any later phase, with any roster, deal and position that a save would be accepted with."""
    claim(game.stack.top_is(Opening) or game.stack.top_is(PhaseOpens), "no phase is about to open")
    board_claims.board_is_lawful(game)
    board_claims.homeworlds_are_lawful(game)
    conservation.cards_in_one_place(game)
    conservation.hands_within_limits(game)
    conservation.incoming_cards_have_slots(game)
    conservation.reservations_match_frames(game)
    conservation.temporary_zones_end_empty(game)
    tokens.ambassadors_in_one_place(game)
    tokens.terror_in_one_place(game)
    cleanup_is_queued(game)
    spice_cards_in_one_place(game)
    leaders.leaders_in_one_place(game)
    leaders.traitors_in_one_place(game)
    battle.frames_match_the_battle(game)
    battle.a_battle_is_resolved_once(game)
    battle.battle_cards_stay_in_hand(game)
    cards.cards_are_where_frames_expect(game)
    ledgers.lot_ledger_is_right(game, lot)
    ledgers.bonus_ledger_is_right(game, bonus)
    ledgers.battle_ledger_is_right(game, result)
    phases.frames_are_in_their_phase(game)
    phases.the_stack_ends_with_the_game(game)
    phases.nothing_covers_an_open_batch(game)
    phases.attempts_match_their_targets(game)
    phases.a_declared_kull_has_its_frame(game)
    phases.frames_match_the_auction(game)
    phases.frames_match_the_traffic(game)
    phases.a_rate_card_has_its_shipment(game)
    phases.nothing_is_left_over(game)
    phases.promises_name_their_subjects(game)
    phases.sandtrout_comes_with_the_ix_cards(game)
    phases.nobody_sets_off_its_own_token(game)
    phases.alliances_are_pairs(game)
    pieces.forces_add_up(game)
    progress.commitments_can_be_met(game)
