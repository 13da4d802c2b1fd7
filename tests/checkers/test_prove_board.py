"""Proofs about bags, ledgers and what rests on what, on a small board."""

import pytest

from dune_model.checkers.open_obligations import complaints, listing, read_list, written
from dune_model.checkers.prove import rules_of
from dune_model.proofs import undermined
from support.small_games import ARRIVAL, BOARD, GUARD, STORM, edited, proofs_of


def board(folder, old=GUARD, new=GUARD, **more):
    model = edited(folder, BOARD, {old: new})
    return model, proofs_of(model, **more)


def lost(model, proofs):
    return {prop.name: cause.name for prop, cause in undermined(model, proofs).items()}


def test_the_board_proves_with_what_bags_guarantee(tmp_path):
    model, proofs = board(tmp_path)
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
    assert lost(*board(tmp_path, GUARD, guard)) == {"in-bounds": "in-bounds"}


def test_what_is_assumed_on_a_path_not_taken_hides_nothing(tmp_path):
    detour = "if count > 20 - game.tanks[by]:\n            game.board[by][target] -= 21\n        "
    found = lost(*board(tmp_path, ARRIVAL, f"{detour}game.board[by][target] += max(0, count - 1)"))
    assert found["forces-add-up"] == "forces-add-up"


def test_only_what_used_a_failed_invariant_falls_with_it(tmp_path):
    found = lost(*board(tmp_path, "game.tanks[by] += lost", "pass"))
    assert found["forces-add-up"] == "forces-add-up"
    assert found["no-spot-is-crowded"] == "forces-add-up"
    assert not found.keys() & {"no-deadlock", "storms-are-tallied", "tally-is-right", "play-goes-on"}


def test_a_lemma_about_a_ledger_rests_on_its_monitor(tmp_path):
    found = lost(*board(tmp_path, STORM, STORM.replace("+ 1", "+ 2")))
    assert found == dict.fromkeys(["storms-are-tallied", "tally-is-right"], "storms-are-tallied")


def test_a_proof_follows_a_step_to_any_depth(tmp_path):
    """The stack may hold just the six frames that the step finishes."""
    edits = {"inside=()": "inside=None", STORM: "for _ in range(6):\n            game.stack.finish()"}
    model = edited(tmp_path, BOARD, edits)
    found = lost(model, proofs_of(model))
    assert found["play-goes-on"] == "play-goes-on" and found["in-bounds"] == "in-bounds"
    assert "forces-add-up" not in found


def test_the_list_excuses_exactly_what_it_names(tmp_path):
    model, proofs = board(tmp_path, GUARD, "pass")
    failures = [one for proof in proofs for one in proof.failures]
    rules, listed = rules_of(model), read_list(written(listing(failures)))
    assert set(listed) == {("in-bounds", "turn.move")}
    assert complaints(proofs, listed, rules) == []
    assert complaints(proofs, {("in-bounds", "turn.move"): ("for another reason",)}, rules) != []
    unlisted, *_ = complaints(proofs, {}, rules)
    assert unlisted.startswith("not proved, and not listed: in-bounds: turn.move")
    for stale in ("in-bounds: turn.fly", "in-limits: turn.move", "no-deadlock: turn.move", "nonsense"):
        (complaint,) = complaints(proofs, listed | read_list(stale), rules)
        assert complaint.startswith("listed, and no such obligation")


def test_an_obligation_that_is_skipped_is_not_proved(tmp_path):
    assert "forces-add-up" in lost(*board(tmp_path, listed=read_list("forces-add-up: turn.move")))


def test_a_property_that_is_set_aside_is_neither_proved_nor_assumed(tmp_path):
    listed = read_list("forces-add-up: every rule")
    model, proofs = board(tmp_path, listed=listed)
    found = lost(model, proofs)
    assert found["forces-add-up"] == "forces-add-up"
    assert found["no-spot-is-crowded"] == "no-spot-is-crowded"
    assert "tally-is-right" not in found
    assert not [one for one in complaints(proofs, listed, rules_of(model)) if "forces-add-up" in one]
