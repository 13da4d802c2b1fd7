import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dune_model.game.scenario_files import _KEYS
from dune_model.game.setups import SETUP_KEYS
from dune_model.spec.errors import InputError
from support.models import bundled, dune, scenario

TWO = 'factions = ["guild", "choam"]\n'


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
    assert scenario(TWO).limits == ("bids up to 6", "draws crysknife, baliset, karama-1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('factions = ["guild"]', "2 to 6"),
        ('factions = ["guild", "Spacing Guild"]', "seated twice"),
        (
            'factions = ["guild", "harkonen"]',
            "factions: unknown faction 'harkonen'; the nearest valid one is 'harkonnen'",
        ),
        ('factions = ["guild", "richese"]', "not modelled"),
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
        (TWO + 'phase = "battle"', "only the bidding phase"),
        (TWO + 'alliances = [["guild", "choam"]]', "alliances: not modelled"),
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
