"""Charity, and bribes, which it does not count."""

import pytest

from support.table import BG, position, rules

SEATS = {"guild": {}, "emperor": {}, "fremen": {}}


@rules("CHA-1", "SEE-1")
@pytest.mark.parametrize(("spice", "paid"), [(0, 2), (1, 1)])
def test_charity_makes_two_once(spice, paid):
    table = position("charity", SEATS, spice={"guild": spice, "emperor": 2}).play("guild", "claim-charity")
    assert (table.spice("guild"), table.heard()) == (2, [f"the bank pays Spacing Guild {paid} (charity)"])
    assert table.refusal("emperor", "claim-charity") == "not-poor"
    assert table.play("guild", "bribe", faction="emperor", spice=2).refusal("guild", "claim-charity") == "not-your-turn"


@rules("BRI-1", "BRI-2", "CHA-1", "MEN-1", "INF-5")
def test_a_bribe_waits_in_the_open_until_the_mentat_pause():
    table = position("charity", SEATS, spice={"guild": 0}, until="mentat-pause")
    table.play("emperor", "bribe", faction="guild", spice=4)
    assert (table.spice("emperor"), table.spice("guild"), sum(table.game.board.escrow.items)) == (6, 0, 4)
    table.play("guild", "claim-charity").skip_to("bid")
    assert table.refusal("guild", "bid", amount=3) == "cannot-fund"
    assert (table.finish().spice("guild"), sum(table.game.board.escrow.items)) == (6, 0)


@rules("BRI-1", "ALL-4", "GEN-3")
def test_no_bribe_goes_to_an_ally_or_makes_a_debt():
    table = position("charity", SEATS, alliances=[["guild", "fremen"]])
    assert table.refusal("guild", "bribe", faction="fremen", spice=1) == "not-an-option"
    assert table.refusal("guild", "bribe", faction="emperor", spice=6) == "not-an-option"
    assert table.refusal("guild", "pledge", spice=1) == "not-an-option"


@rules("BRI-3", "GEN-6")
def test_the_mentat_pause_has_no_moment_for_a_bribe():
    table = position("mentat-pause", SEATS, until="storm", until_turn=3, game="basic")
    pause = [stop.position.game for stop in table.walk.stops if stop.position.game.phase.id == "mentat-pause"]
    assert {move.action for game in pause for move in table.walk.judge.engine.moves(game)} & {"bribe"} == set()
    assert table.play("guild", "bribe", faction="fremen", spice=1).view(None).turn == 3


@rules("BEN-9", "SEE-1")
def test_bene_gesserit_get_two_however_rich_unless_that_is_cancelled():
    def charity(spice, **setup):
        return position("charity", {BG: {}, "guild": {}}, spice={BG: spice}, hands={"guild": ["karama"]}, **setup)

    assert [charity(spice).finish().spice(BG) for spice in (1, 9)] == [3, 11]
    assert charity(1).finish().told_apart_by(charity(9).finish()) == {BG}
    assert charity(9, game="basic").refusal(BG, "claim-charity") == "not-poor"
    assert charity(9).cancel("guild", "charity").refusal(BG, "claim-charity") == "not-poor"
    assert charity(1).cancel("guild", "charity").play(BG, "claim-charity").spice(BG) == 2
