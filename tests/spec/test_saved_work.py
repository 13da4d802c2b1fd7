"""Saves and rooms in the middle of pending work, at positions of the bundled scenarios."""

import json
from collections import deque
from functools import cache

import pytest

from dune_model.invariants.dune import MODEL
from dune_model.room import Room
from dune_model.spec import saves
from dune_model.spec.errors import InputError, Refused
from dune_model.spec.judge import Judge
from dune_model.spec.walk import openings
from support.models import bundled


def frames(game):
    return " ".join(type(frame).__name__ for frame in game.stack.items)


def is_selling(game):
    return frames(game).endswith("Market Sale")


def owes_cards(game):
    """The winner is about to take its losses, and must then discard Poison Tooth."""
    return frames(game) == "Aftermath Casualties" and game.battle.played & game.battle.spent


def is_blocked(game):
    return game.karama_blocked and not any(game.reserved.items)


@cache
def first(name, is_wanted):
    """The nearest such position of a scenario."""
    its, judge = bundled(name), Judge(MODEL, [])
    pending, seen = deque([openings(judge, its)[-1].game]), set()
    pending += [walk.game for walk in openings(judge, its)[:1]]
    while not is_wanted(game := pending.popleft()):
        for tried in judge.engine.attempts(game, its.scope):
            if tried.after and (key := judge.engine.key(tried.after)) not in seen:
                seen.add(key)
                pending.append(tried.after)
    return game


def reloaded(game, edit):
    data = json.loads(saves.dumps(MODEL, game))
    edit(data["state"])
    return saves.loads(MODEL, json.dumps(data))


@pytest.mark.rules("ECON-10")
@pytest.mark.parametrize(
    ("name", "moment", "edit", "cause"),
    [
        ("ecaz-falls", owes_cards, lambda state: state["stack"][0]["aftermath"].pop("left"), "nothing is queued"),
        ("ecaz-falls", owes_cards, lambda state: state["stack"].pop(0), "may not sit on an empty stack"),
        ("ecaz-falls", owes_cards, lambda state: state["battle"].pop("played"), "left the table before its turn"),
        ("ghola-in-a-sale", is_selling, lambda state: state["stack"].pop(0), "nothing to go back to"),
        ("ghola-in-a-sale", is_selling, lambda state: state["stack"].pop(), "reserv"),
        ("ghola-in-a-sale", is_selling, lambda state: state.pop("reserved"), "reserv"),
        ("ghola-in-a-sale", is_selling, lambda state: state["stack"][-1]["sale"].update(card="baliset"), "reserv"),
    ],
    ids=["no queue", "no aftermath", "no obligation", "no phase", "no sale", "no reservation", "another card"],
)
def test_a_save_whose_pending_work_does_not_match_is_refused(name, moment, edit, cause):
    game = first(name, moment)
    assert reloaded(game, lambda state: None) == game
    with pytest.raises(InputError, match=cause):
        reloaded(game, edit)


@pytest.mark.rules("ECON-10", "GAME-3")
def test_two_servers_that_settle_one_sale_pay_once(tmp_path):
    path, setup = tmp_path / "room.db", saves.snapshot(MODEL, first("ghola-in-a-sale", is_selling))
    with Room.create(path, MODEL, setup, seed=1) as one, Room.open(path, MODEL) as other:
        spice = one.view("choam")["view"]["spice"]
        one.submit("a", one.view("guild")["version"], {"by": "guild", "action": "pass"})
        last = one.view("tleilaxu")["version"], {"by": "tleilaxu", "action": "pass"}
        swap = other._store.swap
        # The second has read and judged the sale when the first settles it.
        other._store.swap = lambda *args: (one.submit("b", *last), swap(*args))[1]
        with pytest.raises(Refused, match="stale-version"):
            other.submit("c", *last)
        (paid,) = [event["fields"]["amount"] for event in other.events("choam") if event["event"] == "paid"]
        assert other.view("choam")["view"]["spice"] == spice + paid > spice


@pytest.mark.rules("KULL-18")
def test_a_block_is_saved_and_a_save_without_it_has_none():
    game = first("kull-counter", is_blocked)
    assert reloaded(game, lambda state: None).karama_blocked == game.karama_blocked
    assert not reloaded(game, lambda state: state.pop("karama-blocked")).karama_blocked
