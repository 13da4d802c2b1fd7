import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dune_model.game.components import Faction
from dune_model.game.scenario_files import _KEYS
from dune_model.game.setups import SETUP_KEYS
from dune_model.spec.errors import InputError
from support.models import bundled, dune, scenario

TWO = 'factions = ["guild", "choam"]\n'
THREE = 'factions = ["guild", "bene-gesserit", "harkonnen"]\n'


def test_lists_and_varied_cards_make_every_set_up():
    setups = bundled("contested-lot").setups
    holders = [[name for name, hand in setup["hands"].items() if "ix-kull-wahad" in hand] for setup in setups]
    assert holders == [[], ["choam"], ["emperor"]] * 2
    assert [setup["spice"] for setup in setups[::3]] == [{"choam": n, "harkonnen": 1, "emperor": 10} for n in (0, 3)]


def test_two_varied_cards_never_share_a_place():
    setups = scenario(TWO + 'hands = { guild = ["shield"], choam = ["hajr"] }\nvary.cards = ["kulon", "karama"]').setups
    assert len(setups) == len({str(setup) for setup in setups}) == 7


def test_any_spelling_gives_the_same_scenario():
    plain = 'factions = ["bene-gesserit", "guild"]\ncard-sets = ["base", "ix"]\nlimits.max-bid = 2\n'
    typed = 'Factions = ["Bene Gesserit", "Spacing Guild"]\ncard_sets = ["IX", "Base"]\nLIMITS.max_bid = 2\n'
    assert scenario(plain + 'hands.guild = ["shield-2", "shield-1", "ix-kull-wahad"]') == scenario(
        typed + 'hands.GUILD = ["Shield", "shield_1", "Kull Wahad"]'
    )


def test_a_printed_name_finds_a_reprint():
    its = scenario(TWO + 'card-sets = ["base", "choam-richese"]\nhands.guild = ["Karama"]')
    assert its.setups[0]["hands"]["guild"] == ["choam-karama-1"]


def test_the_command_line_wins_over_a_files_rulings():
    its = scenario(TWO + 'rulings = { reaction-window = "auto-pass", overbid = "late-guard" }', overbid="fence")
    assert (its.rulings["overbid"], its.rulings["kull-window"]) == ("fence", "auto-pass")


def test_default_limits_are_reported():
    assert scenario(TWO).limits == ("bids up to 6", "draws crysknife, baliset, karama-1", "no bribe")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('factions = ["guild"]', "2 to 6"),
        ('factions = ["guild", "Spacing Guild"]', "seated twice"),
        (
            'factions = ["guild", "harkonen"]',
            "factions: unknown faction 'harkonen'; the nearest valid one is 'harkonnen'",
        ),
        ("turn = 1", "'factions' is missing"),
        (TWO + "hand = {}", "unknown key 'hand'; the nearest valid one is 'hands'"),
        (TWO + 'hands.guild = ["karma"]', "hands.guild: unknown card 'karma'"),
        (TWO + 'hands.fremen = ["hajr"]', "fremen is not seated"),
        (TWO + 'hands = { guild = ["hajr"], choam = ["hajr"] }', "more often"),
        (TWO + 'hands.guild = ["karama", "karama", "karama"]', "more often"),
        (TWO + 'hands.guild = ["hajr"]\nvary.cards = ["hajr"]', "vary.cards: 'hajr' is listed more often"),
        (TWO + 'hands.guild = ["hajr", "kulon", "lasgun", "stunner", "shield"]', "hand limit of 4"),
        (TWO + 'hands.guild = ["kull wahad"]', "add 'ix' to card-sets"),
        (TWO + 'hands.guild = ["semuta drug"]', "add it to extra-cards"),
        (TWO + 'extra-cards = ["hajr"]', "not a Richese cache card"),
        (TWO + 'hands.guild = "hajr"', "expected a list"),
        (TWO + "spice.guild = -1", "spice.guild: expected a number from 0"),
        (TWO + "spice.guild = true", "expected a whole number"),
        (TWO + "spice.guild = []", "empty"),
        (TWO + 'modules = ["nexus"]', "modules: unknown module"),
        (TWO + 'phase = "batle"', "nearest valid one is 'battle'"),
        (TWO + 'until = "setup"', "until: set-up is over"),
        (TWO + "turn = 3\nuntil-turn = 2", "until-turn: expected a number from 3 to 10"),
        (TWO + "dots = [4, 1]", "dots: list 2 of the sectors"),
        (TWO + 'phase = "setup"\nstorm = 3', "storm: set-up begins from an empty table"),
        (TWO + 'phase = "setup"\nhands.guild = ["lasgun"]', "set-up deals them"),
        (TWO + 'alliances = [["guild"]]', "alliances: an alliance has exactly two"),
        (TWO + 'alliances = [["guild", "choam"], ["choam", "guild"]]', "guild is listed twice"),
        (TWO + 'forces.guild = { "arrakeen:8" = 1 }', "nearest valid one is 'arrakeen:9'"),
        (TWO + 'forces.guild = { arrakeen = 1, "arrakeen:9" = 1 }', "a location is given twice"),
        (TWO + "forces.guild = { arrakeen = 15 }\ntanks.guild = 6", "has 20 regular forces in this game, not 21"),
        (TWO + "forces.guild = { arrakeen = { elite = 1 } }", "has 0 elite forces"),
        (TWO + "forces.guild = { arrakeen = { advisors = 1 } }", "advisors are Bene Gesserit's"),
        (THREE + "forces.bene-gesserit = { basin = { advisors = 1 } }", "alone in a territory"),
        (THREE + "forces.bene-gesserit = { carthag = 1 }\nforces.guild = { carthag = 1 }", "at most two factions"),
        (THREE + 'prediction = { faction = "bene-gesserit", turn = 2 }', "predict another faction"),
        (THREE + 'traitors = { guild = ["alia"], harkonnen = ["Alia"] }', "alia is listed twice"),
        (THREE + 'dead-leaders = ["stilgar"]', "fremen is not seated"),
        (THREE + 'dead-leaders = ["alia"]\ncaptives = ["alia"]', "alia is listed twice"),
        (TWO + 'captives = ["guild-rep"]', "Harkonnen holds"),
        (TWO + "limits.most = { regulars = 1 }", "limits.most: unknown key 'regulars'"),
        (TWO + 'limits.only = { to = ["mars"] }', "limits.only: to: unknown location"),
        (TWO + "[[vary.also]]\nspice = {}", "vary: also 1: unknown key"),
        (TWO + "limits.lots = 9", "limits.lots"),
        (TWO + 'rulings.overbid = "fense"', "the nearest valid one is 'fence'"),
        (TWO + "format = 2", "format 1"),
        (TWO + 'opening = [{ by = "guild", action = "bid" }]', "opening 1: the key 'amount' is missing"),
        (TWO + 'reach = [{ goal = "kull-stand" }]', "reach 1: unknown goal"),
        (TWO + "reach = [{}]", "a goal needs"),
    ],
)
def test_a_bad_file_names_its_cause(text, cause):
    with pytest.raises(InputError) as refused:
        scenario(text)
    assert cause in str(refused.value)


WORDS = [
    "guild",
    "choam",
    "karama",
    "base",
    "cards",
    "draws",
    "lots",
    "action",
    "by",
    "bid",
    "card",
    "goal",
    "hands",
    "unless",
    "",
]
ANYTHING = st.recursive(
    st.sampled_from([*WORDS, 0, 1, -1, 2.5, True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=1500)
@given(st.sampled_from([*SETUP_KEYS, *_KEYS]), ANYTHING)
def test_any_value_anywhere_is_read_or_refused(key, item):
    try:
        read = dune().module.scenario({"factions": ["guild", "choam"], key: item}, "test", {}, {})
    except InputError as error:
        assert str(error)
    else:
        assert all(dune().model.start(setup, read.rulings) for setup in read.setups)


def test_a_position_is_laid_out_as_written():
    its = scenario(
        THREE
        + """
phase = "Spice Blow"
turn = 3
storm = 5
dots = [1, 7, 16]
alliances = [["Spacing Guild", "harkonnen"]]
dead-leaders = ["Alia"]
captives = ["Guild Rep"]
spice-discards = ["blow-old-gap", "shai-hulud-1", "blow-red-chasm"]
board-spice = { "Old Gap:9" = 6 }
tanks = { guild = 2 }
forces.bene-gesserit = { Carthag = { advisors = 2 } }

[[vary.also]]
traitors = { guild = ["Feyd-Rautha"] }
"""
    )
    first, second = (dune().model.start(setup, {}) for setup in its.setups)
    guild, sisters, harkonnen = Faction.GUILD, Faction.BENE_GESSERIT, Faction.HARKONNEN
    assert (first.first_player, first.board.ally[guild]) == (sisters, harkonnen)
    assert (first.board.armies[guild].reserves.regular, first.board.armies[guild].tanks.regular) == (13, 2)
    assert repr(first.board.advising) == "{carthag:10}"
    assert repr(first.board.spice) == "{old-gap:9: 6}"
    assert repr(first.blow.latest) == "[old-gap, red-chasm]"
    assert (len(first.courts[harkonnen].pool), repr(first.courts[sisters].dead)) == (6, "{alia}")
    assert [repr(game.traitors[guild]) for game in (first, second)] == ["{}", "{feyd-rautha}"]
    assert all(dune().model.normalise(setup) == setup for setup in its.setups)


def test_an_opening_plan_leaves_out_what_it_does_not_play():
    its = scenario(TWO + '[[opening]]\nby = "guild"\naction = "seal-plan"\nleader = "Guild Rep"\nhalf-points = 2')
    assert [repr(arg) for arg in its.opening[0].args] == ["2", "0", "guild-rep", "None", "None", "None", "False"]
