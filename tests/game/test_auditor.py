from collections import Counter

from dune_model.spec.steps import Kind
from support.table import SPECTATOR, Table, fight, ids, rules, seal

SEMUTA = "richese-semuta-drug"
FIELD = {"choam": {"basin:8": 1}, "guild": {"basin:8": 1}, "fremen": {}}


def audit_offered(hand, *, spice=5, plan=None, choams=None, hands=None, **setup):
    table = fight(FIELD, hands={"guild": hand} | (hands or {}), spice={"guild": spice, "choam": 0}, **setup)
    seal(table, "choam", leader="auditor", **(choams or {}))
    return seal(table, "guild", leader="guild-rep", **(plan or {})).skip_to("audit")


def price_asked(hand, **setup):
    return audit_offered(hand, **setup).play("choam", "audit").stands("audit")


def inspected(table, first=0, second=0):
    return table.passes("guild").play(None, "inspect", first_pick=first, second_pick=second)


def seen(table, seat="choam"):
    return ids(table.view(seat).leeway.spoils.audited)


@rules("AUD-1", "CHO-8", "AUDIT-1")
def test_the_sixth_disc_and_its_card_belong_to_the_advanced_game():
    advanced, basic = (Table("choam guild", phase="setup", game=game) for game in ("advanced", "basic"))
    assert "auditor" in advanced.leaders("choam") & ids(advanced.game.traitor_deck)
    assert "auditor" not in basic.leaders("choam") | ids(basic.game.traitor_deck)


@rules("AUD-1", "AUDIT-1")
def test_harkonnen_cannot_seize_it():
    table = fight({"harkonnen": {"basin:8": 1}, "choam": {"basin:8": 1}})
    seal(seal(table, "harkonnen", leader="feyd-rautha"), "choam", leader="auditor")
    table.skip_to("capture").play("harkonnen", "capture").stands("capture")
    assert table.refusal(None, "seize", leader="auditor") == "not-an-option"


@rules("AUD-2", "AUD-4", "SEE-7", "AUDIT-2", "AUDIT-8")
def test_a_survivor_sees_two_cards_and_nobody_else_sees_them():
    table = inspected(price_asked(["lasgun", "hajr", "kulon"]), 2, 0)
    assert seen(table) == {"lasgun", "hajr"}
    assert table.hand("guild") == {"lasgun", "hajr", "kulon"}
    assert not seen(table, "guild")
    assert table.told_apart_by(inspected(price_asked(["lasgun", "hajr", "kulon"]))) == {"choam"}


@rules("AUD-2", "AUD-3", "AUDIT-2", "AUDIT-3")
def test_a_dead_auditor_sees_one_card_and_never_one_that_was_played():
    table = fight(FIELD, hands={"guild": ["stunner", "hajr", "kulon"]})
    seal(seal(table, "choam", leader="auditor"), "guild", leader="guild-rep", weapon="stunner")
    table.skip_to("keep-cards").play("guild", "discard-played", cards=[]).play("choam", "audit").stands("audit")
    assert table.view("guild").prompt.price == 1
    assert seen(inspected(table)) == {"kulon"}


@rules("AUD-2", "AUDIT-2")
def test_an_explosion_or_a_traitor_leaves_an_audit_of_one():
    blast = price_asked(
        ["lasgun", "hajr", "kulon"],
        plan={"weapon": "lasgun"},
        choams={"defense": "shield-1"},
        hands={"choam": ["shield"]},
    )
    table = fight(FIELD, hands={"guild": ["hajr", "kulon"]}, traitors={"guild": ["auditor"]})
    seal(seal(table, "choam", leader="auditor"), "guild", leader="guild-rep")
    table.play("guild", "decide-traitor", call=True).skip_to("audit").play("choam", "audit").stands("audit")
    assert [one.view("guild").prompt.price for one in (blast, table)] == [1, 1]


@rules("AUD-3", "AUDIT-3", "SEMUTA-4")
def test_a_card_that_semuta_took_from_choam_is_in_the_pool():
    table = fight(FIELD, hands={"guild": [SEMUTA, "stunner"], "choam": ["snooper"]}, extra_cards=[SEMUTA])
    seal(table, "choam", leader="auditor", defense="snooper-1")
    seal(table, "guild", leader="guild-rep", weapon="stunner").skip_to("semuta").play("guild", "play-semuta")
    table.play("guild", "discard-played", cards=[]).play("choam", "audit").stands("audit")
    assert seen(inspected(table)) == {"snooper-1"}


@rules("AUD-4", "SEE-8", "AUDIT-5")
def test_the_price_is_paid_whole_and_only_the_combatants_learn_it():
    assert price_asked(["hajr", "kulon"], spice=1).refusal("guild", "pay-off-audit", count=2) == "cannot-fund"
    table = price_asked(["hajr", "kulon"])
    assert table.refusal("guild", "pay-off-audit", count=1) == "wrong-number"
    table.play("guild", "pay-off-audit", count=2)
    assert (table.spice("guild"), table.spice("choam"), seen(table)) == (3, 2, set())
    cheaper = price_asked(["hajr"], hands={"fremen": ["kulon"]}).play("guild", "pay-off-audit", count=1)
    assert SPECTATOR not in table.told_apart_by(cheaper)


@rules("AUDIT-5")
def test_a_price_that_has_changed_is_refused():
    table = price_asked(["tleilaxu-ghola", "hajr"], tanks={"guild": 1}).play("guild", "ghola-forces", regular=1)
    assert table.refusal("guild", "pay-off-audit", count=2) == "wrong-number"
    assert table.play("guild", "pay-off-audit", count=1).spice("choam") == 1


@rules("AUD-2", "AUDIT-5", "AUDIT-7")
def test_a_karama_stops_it_before_any_payment_or_draw():
    table = audit_offered(["karama", "hajr"]).play("choam", "audit").cancel("guild", "audit").finish()
    assert (table.spice("guild"), seen(table)) == (5, set())


@rules("AUD-3", "LEK-4", "AUDIT-6")
def test_an_opponent_with_no_spice_or_no_card_is_asked_unless_the_ruling_skips_it():
    for hand, spice in ((["hajr"], 0), ([], 5)):
        assert price_asked(hand, spice=spice).waiting == {"guild"}
        assert not price_asked(hand, spice=spice, rulings={"audit-skip": "auto-pass"}).waiting


@rules("AUD-4", "AUDIT-7")
def test_every_pair_is_as_likely():
    table = price_asked(["lasgun", "hajr", "kulon", "baliset"]).passes("guild")
    draws = [
        one for one in table.walk.judge.engine.attempts(table.game, table.walk.scope) if one.step.kind is Kind.CHANCE
    ]
    pairs = Counter(frozenset(ids(one.after.dossier.audited)) for one in draws)
    assert (len(pairs), set(pairs.values())) == (6, {2})


@rules("SEE-7", "LEK-7", "AUDIT-8")
def test_the_snapshot_follows_no_card_and_ends_with_the_next_storm():
    table = inspected(price_asked(["tleilaxu-ghola"], tanks={"guild": 1}, until="storm", until_turn=3))
    table.play("guild", "ghola-forces", regular=1)
    assert seen(table) == {"tleilaxu-ghola"}
    assert not seen(table.skip_to("storm-cards"))


@rules("AUD-2", "AUDIT-2")
def test_survival_sets_the_number_whoever_wins():
    hand = ["stunner", "hajr", "kulon", "baliset"]
    beaten = fight(FIELD, hands={"guild": hand})
    seal(seal(beaten, "choam", leader="auditor"), "guild", leader="staban-tuek")
    beaten.skip_to("audit").play("choam", "audit").stands("audit")
    table = fight(FIELD | {"choam": {"basin:8": 9}}, hands={"guild": hand})
    seal(seal(table, "choam", 4, "auditor"), "guild", leader="guild-rep", weapon="stunner").skip_to("losses")
    table.play("choam", "take-losses", at="basin:8", regular=8).play("choam", "audit").stands("audit")
    assert [(one.game.battle.winner.id, one.view("guild").prompt.price) for one in (beaten, table)] == [
        ("guild", 2),
        ("choam", 1),
    ]
