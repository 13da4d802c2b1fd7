"""Proofs about bags, ledgers and what rests on what, on a small board."""

import pytest

from dune_model.checkers.open_obligations import complaints, read_list, written
from dune_model.checkers.prove import provable, prove_rule, rules_of
from dune_model.proofs import undermined
from dune_model.spec.survey import Budget
from support.models import load_source

BOARD = """
import sys
from typing import Annotated
from dune_model.spec import *

class Seat(Symbol):
    A, B, C = range(3)
class Seats(SetOf[Seat]):
    pass
Spot = Symbol("Spot", [f"S{n}" for n in range(24)])
class Spots(SetOf[Spot]):
    pass
class No(Symbol):
    TOO_FEW = 0
Count = Annotated[int, Range(0, 20)]
SAND = Spots.of(*list(Spot)[4::4], Spot.S5)

@state
class Game:
    board: Array[Seat, Annotated[Bag[Spot, Spots], Range(0, 20)]]
    tanks: Array[Seat, Count]
    storms: Count
    stack: Annotated[Stack, Capacity(9)]
    log: Log

@frame(inside=())
class Turn(Frame):
    def waits_for(self, game: Game) -> Seats:
        return Seats.all()

    @action
    def move(self, game: Game, by: Seat, source: Spot, target: Spot, count: Count) -> None:
        require(count <= game.board[by][source], No.TOO_FEW)
        game.board[by][source] -= count
        game.board[by][target] += count

    @action
    def storm(self, game: Game, by: Seat) -> None:
        for spot in game.board[by].held() & SAND:
            lost = game.board[by][spot]
            game.board[by][spot] = 0
            game.tanks[by] += lost
        game.storms = min(game.storms + 1, 9)

SPECIFICATION = Specification(chains_end=False)

@SPECIFICATION.always(Family.CONSERVATION)
def forces_add_up(game: Game) -> None:
    for seat in Seat:
        claim(game.board[seat].total() + game.tanks[seat] == 20, "a force is miscounted")

@SPECIFICATION.always(Family.CONSERVATION)
def no_spot_is_crowded(game: Game) -> None:
    claim(game.board[Seat.B][Spot.S5] + game.tanks[Seat.B] <= 20, "too many")

@SPECIFICATION.lemma(Family.PROGRESS)
def play_goes_on(game: Game) -> None:
    claim(bool(game.stack), "play has stopped")

@state
class Tally:
    storms: Count = 0

@SPECIFICATION.monitor(Family.EXACTLY_ONCE)
def storms_are_tallied(before: Game, after: Game, tally: Tally) -> None:
    claim(after.storms <= before.storms + 1, "two storms at once")
    tally.storms = after.storms

@SPECIFICATION.lemma(Family.EXACTLY_ONCE)
def tally_is_right(game: Game, tally: Tally) -> None:
    claim(tally.storms == game.storms, "the tally is wrong")

@SPECIFICATION.at_start
def start(game: Game) -> None:
    forces_add_up(game)
    claim(bool(game.stack) and game.storms == 0, "not the start")

def seated(game: Game) -> Seats:
    return Seats.all()
def is_over(game: Game) -> bool:
    return False
RULES = Rules(Game, Seats, [sys.modules[__name__]], seated=seated, is_over=is_over)
MODEL = Model("board", RULES, SPECIFICATION, None)
"""
GUARD = "require(count <= game.board[by][source], No.TOO_FEW)"
ARRIVAL = "game.board[by][target] += count"
STORM = "game.storms = min(game.storms + 1, 9)"


def proofs_of(folder, old=GUARD, new=GUARD, **more):
    assert BOARD.count(old) == 1
    model = load_source(folder, BOARD.replace(old, new)).MODEL
    return model, [prove_rule(model, {}, rule, provable(model), Budget(), **more) for rule in rules_of(model)]


def lost(model, proofs):
    return {prop.name: cause.name for prop, cause in undermined(model, proofs).items()}


def test_the_board_proves_with_what_bags_guarantee(tmp_path):
    model, proofs = proofs_of(tmp_path)
    assert lost(model, proofs) == {}
    assert complaints(proofs, {}, rules_of(model)) == []


@pytest.mark.parametrize(
    "guard",
    [
        "pass",
        "require(count <= game.board[by].total(), No.TOO_FEW)",
        "require(source in game.board[by].held(), No.TOO_FEW)",
    ],
)
def test_what_is_assumed_after_a_failed_check_hides_nothing(guard, tmp_path):
    """The next line reads a bag with a negative count. A breach leads to no state, so the rest still holds."""
    assert lost(*proofs_of(tmp_path, GUARD, guard)) == {"in-bounds": "in-bounds"}


def test_what_is_assumed_on_a_path_not_taken_hides_nothing(tmp_path):
    detour = "if count > 20 - game.tanks[by]:\n            game.board[by][target] -= 21\n        "
    found = lost(*proofs_of(tmp_path, ARRIVAL, f"{detour}game.board[by][target] += max(0, count - 1)"))
    assert found["forces-add-up"] == "forces-add-up"


def test_only_what_used_a_failed_invariant_falls_with_it(tmp_path):
    found = lost(*proofs_of(tmp_path, "game.tanks[by] += lost", "pass"))
    assert found["forces-add-up"] == "forces-add-up"
    assert found["no-spot-is-crowded"] == "forces-add-up"
    assert not found.keys() & {"no-deadlock", "storms-are-tallied", "tally-is-right", "play-goes-on"}


def test_a_lemma_about_a_ledger_rests_on_its_monitor(tmp_path):
    found = lost(*proofs_of(tmp_path, STORM, STORM.replace("+ 1", "+ 2")))
    assert found == dict.fromkeys(["storms-are-tallied", "tally-is-right"], "storms-are-tallied")


def test_everything_rests_on_seeing_the_frames_that_a_step_touches(tmp_path):
    source = BOARD.replace("inside=()", "inside=None").replace(
        STORM, "for _ in range(4):\n            game.stack.finish()"
    )
    model = load_source(tmp_path, source).MODEL
    found = lost(model, [prove_rule(model, {}, "turn.storm", provable(model), Budget())])
    assert found["forces-add-up"] == "frames-in-sight"
    assert found.keys() >= {prop.name for prop in provable(model)}


def test_the_list_excuses_exactly_what_it_names(tmp_path):
    model, proofs = proofs_of(tmp_path, GUARD, "pass")
    rules, listed = rules_of(model), read_list(written({("in-bounds", "turn.move"): "why (a line)"}))
    assert listed == {("in-bounds", "turn.move"): "why"}
    assert complaints(proofs, listed, rules) == []
    (unlisted,) = complaints(proofs, {}, rules)
    assert unlisted.startswith("not proved, and not listed: in-bounds: turn.move")
    for stale in ("in-bounds: turn.fly", "in-limits: turn.move", "no-deadlock: turn.move", "nonsense"):
        (complaint,) = complaints(proofs, listed | read_list(stale), rules)
        assert complaint.startswith("listed, and no such obligation")


def test_an_obligation_that_is_skipped_is_not_proved(tmp_path):
    assert "forces-add-up" in lost(*proofs_of(tmp_path, left_open={("forces-add-up", "turn.move")}))


def test_a_property_that_is_set_aside_is_neither_proved_nor_assumed(tmp_path):
    listed = read_list("forces-add-up: every rule")
    model, proofs = proofs_of(tmp_path, left_open=listed)
    found = lost(model, proofs)
    assert found["forces-add-up"] == "forces-add-up"
    assert found["no-spot-is-crowded"] == "no-spot-is-crowded"
    assert "tally-is-right" not in found
    assert not [one for one in complaints(proofs, listed, rules_of(model)) if "forces-add-up" in one]
