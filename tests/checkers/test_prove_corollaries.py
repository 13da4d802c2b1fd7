"""A claim that `follows` is shown once, of any state, from the others."""

from dune_model.checkers.prove import ANY_STATE, rules_of
from dune_model.proofs import undermined
from support.small_games import ARRIVAL, BOARD, edited, proofs_of

START = "@SPECIFICATION.at_start"


def corollary(name, condition, parameters="game: Game"):
    return f"""
@SPECIFICATION.lemma(Family.CONSERVATION, follows=True)
def {name}({parameters}) -> None:
    claim({condition}, "it does not follow")
"""


def lost(folder, *corollaries, edits=None, **more):
    model = edited(folder, BOARD, {START: "".join(corollaries) + START, **(edits or {})})
    return {prop.name: cause.name for prop, cause in undermined(model, proofs_of(model, **more)).items()}


FITS = corollary("fits", "game.board[Seat.A].total() <= 20 - game.tanks[Seat.A]")


def test_it_has_one_obligation(tmp_path):
    model = edited(tmp_path, BOARD, {START: FITS + START})
    assert [proof.rule for proof in proofs_of(model) if "fits" in proof.uses] == [ANY_STATE]
    assert ANY_STATE not in rules_of(edited(tmp_path, BOARD, {}))
    assert lost(tmp_path, FITS) == {}


def test_it_falls_with_what_it_follows_from(tmp_path):
    assert lost(tmp_path, FITS, edits={ARRIVAL: "pass"})["fits"] == "forces-add-up"


def test_two_false_ones_do_not_prove_each_other(tmp_path):
    calm = [corollary(name, "game.storms == 0") for name in ("calm", "still")]
    assert lost(tmp_path, *calm).items() >= {"calm": "calm", "still": "calm"}.items()


def test_a_false_one_proves_nothing_else(tmp_path):
    """It says just what the broken invariant lacks."""
    found = lost(tmp_path, corollary("idle", "game.board[Seat.A].total() < 0"), edits={ARRIVAL: "pass"})
    assert found.keys() >= {"idle", "forces-add-up"}


def test_what_is_assumed_and_never_tried_is_not_proved(tmp_path):
    found = lost(tmp_path, FITS, wanted={"fits", "settings-never-change"})
    assert found["fits"] == "forces-add-up"
