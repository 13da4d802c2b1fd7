import pytest

from support.table import fight, ids, position, rules, seal

HOMEWORLDS = {"modules": ["homeworlds"]}
SEMUTA = "richese-semuta-drug"


def invasion(natives, guild, ecaz, **setup):
    """The Guild attacks Ecaz at home, and loses."""
    forces = {"guild": {"ecaz": 1}, "ecaz": {"imperial-basin:9": 20 - natives}}
    hands = {
        seat: [plan[slot] for slot in plan.keys() & {"weapon", "defense"}]
        for seat, plan in (("guild", guild), ("ecaz", ecaz))
    }
    table = fight(forces, hands=hands, spice={"ecaz": 0}, card_sets=["base", "ix"], **HOMEWORLDS, **setup)
    seal(table, "guild", leader="guild-rep", **guild)
    return seal(table, "ecaz", leader="sanya-ecaz", **ecaz)


def poison_income(table, seat="ecaz"):
    return [
        event.amount for event in table.events(seat) if getattr(event, "charge", None) and event.charge.id == "poison"
    ]


@rules("BAT-15", "HWC-14", "HOM-6", "ECON-7", "ECON-9")
@pytest.mark.parametrize(("natives", "income"), [(8, [3, 3]), (7, [3]), (6, [])])
def test_ecaz_is_paid_for_each_batch_by_its_level_at_that_moment(natives, income):
    table = invasion(natives, {"weapon": "chaumas"}, {"dial": 0.5, "weapon": "gom-jabbar", "defense": "snooper-1"})
    table.skip_to("losses").play("ecaz", "take-losses", at="ecaz", regular=1)
    assert table.reserves("ecaz") == natives - 1
    assert ids(table.view("ecaz").reserved) == {"gom-jabbar", "snooper-1"}
    assert poison_income(table.play("ecaz", "discard-played", cards=["gom-jabbar", "snooper-1"])) == income


@rules("HWC-14", "ECON-7")
@pytest.mark.parametrize(
    ("plan", "income"),
    [
        ({"weapon": "ix-chemistry", "defense": "shield-1"}, [3]),
        ({"defense": "ix-chemistry"}, []),
        ({"weapon": "ix-poison-blade"}, [3]),
        ({"weapon": "stunner", "defense": "snooper-1"}, []),
    ],
)
def test_what_counts_as_poison(plan, income):
    assert poison_income(invasion(7, plan, {"defense": "ix-shield-snooper"}).skip_to("keep-cards")) == income


@rules("HWC-14", "WPN-6", "SLT-3", "ECON-7")
def test_a_poison_tooth_counts_even_unused():
    table = invasion(7, {"weapon": "ix-poison-tooth"}, {}).skip_to("activate").play("guild", "activate", yes=False)
    assert poison_income(table.finish()) == [3]


@rules("HWC-14", "WPN-8", "ECON-7")
@pytest.mark.parametrize(("faced", "income"), [("chaumas", [3]), ("stunner", [])])
def test_a_mirror_counts_as_what_it_copied(faced, income):
    mirror = "richese-mirror-weapon"
    table = invasion(7, {"weapon": mirror}, {"weapon": faced, "defense": "ix-shield-snooper"}, extra_cards=[mirror])
    assert poison_income(table.skip_to("keep-cards")) == income


@rules("INF-31", "LEK-5", "ECON-8")
def test_only_ecaz_learns_that_a_hidden_discard_was_poison():
    def cashed(card):
        table = position(
            "collection", {"choam": {}, "ecaz": {}, "guild": {}}, hands={"choam": ["karama", card]}, **HOMEWORLDS
        )
        return table.play("choam", "cash-in", card="karama-1", cards=[card])

    assert cashed("chaumas").told_apart_by(cashed("stunner")) - {"choam"} == {"ecaz"}
    assert poison_income(cashed("chaumas")) == [3]


def cyborgs_lost(**setup):
    table = fight({"ixians": {"basin:8": (3, 2)}, "guild": {"basin:8": 1}}, **setup)
    seal(seal(table, "ixians", 2, "ctair-pilru"), "guild", leader="guild-rep")
    return table.skip_to("losses").play("ixians", "take-losses", at="basin:8", regular=0, elite=2)


@rules("IXI-5", "ECON-9")
def test_suboids_stand_in_for_lost_cyborgs():
    table = cyborgs_lost()
    assert table.refusal("ixians", "substitute", elite=3) == "not-an-option"
    table.play("ixians", "substitute", elite=2).stands("substitution")
    assert (table.forces("ixians"), table.tanks("ixians")) == ({"basin:8": (1, 2)}, 2)


@rules("IXI-5")
def test_a_karama_or_a_ghola_comes_before_the_exchange():
    stopped = (
        cyborgs_lost(hands={"guild": ["karama"]}).play("ixians", "substitute", elite=2).cancel("guild", "substitution")
    )
    assert stopped.forces("ixians") == {"basin:8": 3}
    table = cyborgs_lost(hands={"ixians": ["tleilaxu-ghola"]}).play("ixians", "substitute", elite=2)
    table.play("ixians", "ghola-forces", regular=0, elite=1).stands("substitution")
    assert table.forces("ixians") == {"basin:8": (2, 1)}


@rules("ECA-4")
@pytest.mark.parametrize(("lead", "leader"), [("ecaz", "sanya-ecaz"), ("guild", "staban-tuek")])
def test_the_ally_loses_the_dial_and_ecaz_the_larger_half(lead, leader):
    forces = {"guild": {"basin:8": 3}, "emperor": {"basin:8": 1}, "ecaz": {"basin:8": 3}}
    table = fight(forces, alliances=[["guild", "ecaz"]], game="basic").play("ecaz", "choose-lead", faction=lead)
    seal(seal(table, lead, 1, leader), "emperor", leader="bashar")
    table.skip_to("losses").play("guild", "take-losses", at="basin:8", regular=1)
    assert (table.forces("guild"), table.forces("ecaz")) == ({"basin:8": 2}, {"basin:8": 1})


@rules("HWC-1")
@pytest.mark.parametrize(("on_board", "dial", "after"), [(14, 1, 14), (15, 1, 14), (2, 2, 0)])
def test_a_high_caladan_reinforces_a_winner_that_has_a_force_left(on_board, dial, after):
    table = fight({"atreides": {"basin:8": on_board}, "guild": {"basin:8": 1}}, game="basic", **HOMEWORLDS)
    seal(seal(table, "atreides", dial, "thufir-hawat"), "guild", leader="guild-rep")
    table.skip_to("losses").play("atreides", "take-losses", at="basin:8", regular=dial)
    if table.asked == "reinforce":
        table.play("atreides", "reinforce", to="basin:8")
    assert table.forces("atreides").get("basin:8", 0) == after


def supported(**setup):
    table = fight({"guild": {"basin:8": 3}, "emperor": {"basin:8": 3}, "choam": {}}, spice={"choam": 0}, **setup)
    seal(table, "guild", 3, "staban-tuek", support=3)
    return seal(table, "emperor", 3, "bashar", support=3)


@rules("CHO-7")
def test_choam_gets_half_of_each_sides_support_unless_a_karama_or_a_traitor_comes():
    def won(**setup):
        return supported(**setup).skip_to("losses").play("guild", "take-losses", at="basin:8", regular=3)

    assert won().stands("battle-income").spice("choam") == 2
    assert won(hands={"guild": ["karama"]}).cancel("guild", "battle-income").spice("choam") == 0
    betrayed = supported(traitors={"guild": ["bashar"]}).play("guild", "decide-traitor", call=True)
    assert betrayed.finish().spice("choam") == 0


@rules("TEC-3")
def test_the_winner_picks_one_tech_token_and_takes_a_sole_one_unasked():
    def won(tokens):
        table = fight(
            {"guild": {"basin:8": 1}, "emperor": {"basin:8": 1}},
            modules=["tech-tokens"],
            tech_tokens={"emperor": tokens},
        )
        return seal(seal(table, "guild", leader="staban-tuek"), "emperor", leader="bashar")

    def held(table):
        return {seat.id: ids(table.game.board.tech[seat]) for seat in table.game.table.seated}

    assert held(won(["heighliners"]).finish()) == {"guild": {"heighliners"}, "emperor": set()}
    table = won(["heighliners", "axlotl-tanks"]).skip_to("take-tech").play("guild", "take-tech", tech="heighliners")
    assert held(table) == {"guild": {"heighliners"}, "emperor": {"axlotl-tanks"}}


@rules("SEM-2", "SLT-3", "BAT-16", "SEMUTA-2", "SEMUTA-5", "ECON-9")
def test_a_battle_has_three_batches_in_order():
    hands = {"guild": ["cheap-hero", "stunner", "shield"], "emperor": ["snooper"]}
    table = fight({"guild": {"basin:8": 1}, "emperor": {"basin:8": 1}}, hands=hands, extra_cards=[SEMUTA])
    seal(table, "guild", 0.5, hero="cheap-hero-1", weapon="stunner", defense="shield-1")
    seal(table, "emperor", leader="bashar", defense="snooper-1").skip_to("semuta")
    assert ids(table.view(None).prompt.cards) == {"snooper-1"}
    table.passes("guild").play("guild", "take-losses", at="basin:8", regular=1)
    assert ids(table.view(None).prompt.cards) == {"cheap-hero-1"}
    table.passes("emperor").play("guild", "discard-played", cards=["shield-1"])
    assert ids(table.view(None).prompt.cards) == {"shield-1"}


@rules("SEM-2", "SEMUTA-2", "SEMUTA-8")
def test_a_battle_that_nobody_wins_has_one_batch_and_nobody_takes_back_its_own():
    def exploded(holder):
        hands = {"guild": ["lasgun"], "emperor": ["shield"], "fremen": []}
        hands[holder].append(SEMUTA)
        table = fight(
            {"guild": {"basin:8": 1}, "emperor": {"basin:8": 1}, "fremen": {}}, hands=hands, extra_cards=[SEMUTA]
        )
        seal(table, "guild", leader="guild-rep", weapon="lasgun")
        seal(table, "emperor", leader="bashar", defense="shield-1").skip_to("semuta")
        assert table.waiting == {"guild", "emperor", "fremen"}
        return table.play(holder, "play-semuta")

    assert exploded("guild").hand("guild") == {"shield-1"}
    assert exploded("emperor").hand("emperor") == {"lasgun"}
    assert ids(exploded("fremen").view("fremen").prompt.cards) == {"lasgun", "shield-1"}


@rules("IXI-5", "HOM-6")
def test_on_ix_the_exchange_is_made_among_the_reserves():
    table = fight({"guild": {"ix": 1}, "ixians": {}}, **HOMEWORLDS)
    seal(seal(table, "guild", leader="guild-rep"), "ixians", 1, "ctair-pilru")
    table.skip_to("losses").play("ixians", "take-losses", at="ix", regular=0, elite=1)
    table.play("ixians", "substitute", elite=1).stands("substitution")
    assert (table.reserves("ixians"), table.tanks("ixians"), table.forces("ixians")) == ((12, 7), 1, {})
