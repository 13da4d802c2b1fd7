import pytest

from support.table import BG, bad_plan, fight, position, rules, seal

CARD = "truthtrance-1"
HANDS = {"emperor": ["truthtrance", "truthtrance"], BG: ["stunner", "shield-2"]}


def ask(table, action, card=CARD, **args):
    return table.play("emperor", action, card=card, **args)


def in_battle():
    return fight({"emperor": {"basin:8": 1}, BG: {"basin:8": 4}}, hands=HANDS, game="basic").skip_to("plan")


def before_shipping():
    return position("shipment", {BG: {}, "emperor": {}}, hands=HANDS)


@rules("TRU-1", "SEE-12", "SEE-4")
@pytest.mark.parametrize(
    ("action", "yes", "no"),
    [
        ("ask-card", {"faction": BG, "named": "shield-1"}, {"faction": BG, "named": "lasgun"}),
        ("ask-kind", {"faction": BG, "kind": "projectile-weapon"}, {"faction": BG, "kind": "poison-weapon"}),
        ("ask-traitor", {"faction": BG, "suspect": "caid"}, {"faction": BG, "suspect": "bashar"}),
        ("ask-spice", {"faction": BG, "least": 5}, {"faction": BG, "least": 6}),
        ("ask-predicted-faction", {"faction": "guild"}, {"faction": "emperor"}),
        ("ask-predicted-turn", {"turn": 4}, {"turn": 3}),
    ],
)
def test_a_question_of_fact_gets_a_true_and_open_answer(action, yes, no):
    setup = {"hands": HANDS, "traitors": {BG: ["caid"]}, "prediction": {"faction": "guild", "turn": 4}}
    table = position("revival", {"guild": {}, "emperor": {}, BG: {}}, **setup)
    ask(ask(table, action, **yes), action, "truthtrance-2", **no)
    assert [line.split()[-1] for line in table.heard()] == ["Yes", "Truthtrance", "No", "Truthtrance"]
    assert table.refusal("emperor", action, card=CARD, **yes) == "not-an-option"


@rules("TRU-1", "TRU-2")
@pytest.mark.parametrize(
    ("action", "args", "yes", "no"),
    [
        ("ask-will-play", {"kind": "projectile-weapon"}, {"weapon": "stunner"}, {}),
        ("ask-will-lead-with", {"suspect": "wanna-yueh"}, {"leader": "wanna-yueh"}, {}),
        ("ask-will-dial", {"least": 3}, {"dial": 3}, {"dial": 2}),
    ],
)
def test_an_answer_about_a_plan_binds(action, args, yes, no):
    for answer, kept, broken in ((True, yes, no), (False, no, yes)):
        table = ask(in_battle(), action, faction=BG, **args)
        assert table.refusal("emperor", "bribe", faction=BG, spice=1) == "cannot-interrupt"
        table.play(BG, "answer", yes=answer)
        assert bad_plan(table, BG, **{"leader": "alia"} | broken) in ("not-an-option", "not-a-legal-plan")
        assert seal(table, BG, **{"leader": "alia"} | kept).waiting == {"emperor"}


@rules("TRU-2")
def test_nobody_promises_what_it_cannot_do():
    for table in (
        ask(in_battle(), "ask-will-play", faction=BG, kind="lasgun"),
        ask(in_battle(), "ask-will-dial", faction=BG, least=5),
        ask(before_shipping(), "ask-will-ship", faction=BG, least=6),
    ):
        assert table.refusal(BG, "answer", yes=True) == "breaks-a-promise"


@rules("TRU-2")
def test_an_answer_about_a_shipment_binds_and_ties_up_the_fee():
    table = ask(before_shipping(), "ask-will-ship-to", faction=BG, territory="old-gap").play(BG, "answer", yes=True)
    ask(table, "ask-will-ship", "truthtrance-2", faction=BG, least=2).play(BG, "answer", yes=True)
    broken = [
        table.refusal(BG, "pass"),
        table.refusal(BG, "ship", to="basin:8", regular=2),
        table.refusal(BG, "ship", to="old-gap:8", regular=1),
        table.refusal(BG, "bribe", faction="emperor", spice=2),
    ]
    assert broken == ["breaks-a-promise"] * 4
    assert table.play(BG, "ship", to="old-gap:8", regular=2).spice(BG) == 1


@rules("TRU-2")
def test_a_shipper_cannot_cancel_its_own_fare_to_escape_a_promise():
    def declared(*, has_promised):
        table = position(
            "shipment",
            {"emperor": {}, "harkonnen": {}, "guild": {}},
            game="basic",
            alliances=[["emperor", "guild"]],
            spice={"emperor": 1},
            hands={"emperor": ["karama-1"], "harkonnen": ["truthtrance-1"]},
        )
        if has_promised:
            table.play("harkonnen", "ask-will-ship", card="truthtrance-1", faction="emperor", least=2)
            table.play("emperor", "answer", yes=True)
        return table.play("emperor", "ship", to="carthag:10", regular=2)

    assert declared(has_promised=True).refusal("emperor", "cancel", card="karama-1") == "no-such-use"
    assert declared(has_promised=False).cancel("emperor", "fare").asked == "ship"


@rules("TRU-2")
def test_a_promise_that_others_make_impossible_lapses():
    table = position("shipment", {"emperor": {}, BG: {}, "harkonnen": {"carthag:10": 1}}, hands=HANDS)
    ask(table, "ask-will-ship-to", faction=BG, territory="carthag").play(BG, "answer", yes=True)
    table.play("emperor", "ship", to="carthag:10", regular=1).skip_to("ship", BG)
    assert table.passes(BG).asked == "move"
