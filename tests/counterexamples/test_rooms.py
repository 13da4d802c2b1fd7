"""Replaying scripts in rooms: each property can fail, and its findings shrink and read back."""

import json

import pytest

from dune_model.counterexamples import room_properties as claims
from dune_model.counterexamples.fixture import BUNDLED, read_fixture
from dune_model.counterexamples.room_replay import RoomReplayer
from dune_model.counterexamples.room_script import (
    Mishap,
    Restart,
    Script,
    Send,
    Version,
    script_from_json,
    script_to_json,
)
from dune_model.counterexamples.room_server import Stage
from dune_model.counterexamples.room_session import Inapplicable
from dune_model.counterexamples.room_shrink import shrink_room
from dune_model.counterexamples.room_story import tell_room
from dune_model.findings import replay_fixture
from dune_model.room import Room
from dune_model.spec.errors import InputError
from support.rooms import DICE, patched_room

ROLL, NOTE = {"by": "left", "action": "roll"}, {"by": "right", "action": "note"}
STEPS = (
    Send(NOTE, "1"),
    Send(ROLL, "1", Version.AHEAD, may_be_refused=True),
    Send(ROLL, "1", meets=Mishap.DISK_ERROR, before="insert events"),
    Send(ROLL, "1", meets=Mishap.CRASH, before="commit"),
    Send(ROLL, "1"),
    Send(ROLL, "1", Version.PREVIOUS, is_on_second_connection=True),
    Restart(),
    Send(ROLL, "2", meets=Send(NOTE, "2"), before="begin"),
)
SCRIPT = Script({}, 1, STEPS)
VIEW = '            "over": rules.is_over(game),\n'


def replayer(room=Room, patience=2):
    return RoomReplayer(Stage(DICE, room, {}), patience=patience)


def test_a_sound_room_passes_with_every_property_put_to_the_test():
    sound = replayer()
    assert sound.replay((SCRIPT,)) is None
    assert set(+sound.judged) == set(claims.ROOM_PROPERTIES) - {claims.ALIKE}


def test_a_script_reads_back():
    assert script_from_json(json.loads(json.dumps(script_to_json(SCRIPT)))) == SCRIPT


@pytest.mark.parametrize(
    ("file", "old", "new", "broken", "actions"),
    [
        ("room", "return Receipt(done.version, done.events)", "return Receipt(0, 0)", claims.RETRIES, 2),
        ("room", "if version != _counts", "if version < _counts", claims.REFUSED, 1),
        ("room", "SecretDice(head.key, head.rolled)", "SecretDice(head.key)", claims.DELIVERY, 2),
        ("store", "            self.db.rollback()\n", "            self.db.commit()\n", claims.DELIVERY, 1),
        ("store", "history = history + ?", "history = ?", claims.SERVES, 3),
        ("store", 'WHERE seat = ? AND id = ?", seat,', 'WHERE id = ?",', claims.SERVES, 2),
        ("room", "game.log.seen_by(observer)", "game.log.seen_by(seats.all())", claims.ADDRESSED, 1),
    ],
    ids=["receipt", "version", "generator", "rollback", "checksum", "shared ids", "audience"],
)
def test_a_slip_breaks_its_property_and_shrinks(file, old, new, broken, actions):
    faulty = replayer(patched_room(file, old, new))
    found = faulty.replay((Script({}, 1, (*STEPS, Send(ROLL, "3"), Send(ROLL, "4"))),))
    assert (found.broken, shrink_room(faulty, found).actions) == (broken, actions)


@pytest.mark.parametrize("wait", ["while True: self._engine.waiting(game)", "__import__('threading').Event().wait()"])
def test_a_room_that_spins_or_sleeps_for_ever_is_a_finding(wait):
    stuck = replayer(patched_room("room", "raise Refused(Rejection.STALE_VERSION)", wait), patience=0.1)
    found = stuck.replay((Script({}, 1, STEPS[1:]),))
    assert (found.broken, found.message) == (claims.SERVES, "the room does not answer")


def test_a_crash_shows_a_write_that_is_not_one_transaction():
    split = 'INSERT INTO actions VALUES (?, ?, ?, ?, ?)", *action)'
    faulty = replayer(patched_room("store", split, f'{split}; self._run("COMMIT"); self._run("BEGIN")'))
    assert faulty.replay((Script({}, 1, (Send(ROLL, "1"), Restart())),)) is None
    crash = Send(ROLL, "1", meets=Mishap.CRASH, before="insert events")
    assert faulty.replay((Script({}, 1, (crash,)),)).broken is claims.WRITES


def test_a_step_that_the_rules_refuse_does_not_apply():
    with pytest.raises(Inapplicable, match=r"step 1 of room A no longer applies.*not-your-turn"):
        replayer().replay((Script({}, 1, (Send(ROLL | {"by": "right"}, "1"),)),))


def test_paired_rooms_show_a_private_step_only_if_a_number_counts_it():
    quiet, busy = Script({}, 1, (Send(ROLL, "1"),)), Script({}, 1, (Send(NOTE, "1"), Send(ROLL, "1")))
    sound = replayer()
    assert sound.replay((quiet, busy)) is None
    assert sound.judged[claims.ALIKE]
    leaky = replayer(patched_room("room", VIEW, VIEW + '            "revision": head.revision,\n'))
    found = shrink_room(leaky, leaky.replay((quiet, busy)))
    assert [len(world.steps) for world in found.worlds] == [0, 1]
    assert tell_room(leaky.stage, found)[-1].split() == "is sent view revision: 0 view revision: 1 <- differs".split()


def test_rooms_that_a_seat_may_tell_apart_are_not_a_leak():
    sound, rolls = replayer(), tuple(Send(ROLL, f"{number}") for number in range(4))
    assert sound.replay((Script({}, 1, rolls), Script({}, 2, rolls))) is None
    assert 0 < sound.judged[claims.ALIKE] < 3 * len(rolls)


def test_shrink_takes_a_trace_of_rooms(run, tmp_path):
    data = json.loads((BUNDLED / "second-click-queued-and-applied.json").read_text())
    del data["property"]
    data["rooms"][0]["steps"][1:1] = ["restart", "restart"]
    (tmp_path / "trace.json").write_text(json.dumps(data))
    assert run("shrink trace.json") == 1
    (kept,) = (tmp_path / "found").iterdir()
    assert "restart" not in read_fixture(kept).data["rooms"][0]["steps"]
    assert (run("replay", kept), run("replay --clean", kept)) == (1, 0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data["rooms"].append(data["rooms"][0]), "takes one, not 2"),
        (lambda data: data.update(worlds=[]), "has no 'worlds'"),
        (lambda data: data["rooms"][0]["steps"].append("reboot"), "room A: step .*unknown step"),
        (lambda data: data["rooms"][0]["steps"][0].update(meets="crash"), "both 'meets' and 'before'"),
        (lambda data: data["rooms"][0].update(seed="1"), "room A: seed"),
    ],
)
def test_a_damaged_fixture_of_rooms_is_refused(tmp_path, change, cause):
    data = json.loads((BUNDLED / "second-click-queued-and-applied.json").read_text())
    change(data)
    (tmp_path / "bad.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=cause):
        replay_fixture(read_fixture(tmp_path / "bad.json"), compiled=False)


def test_a_seat_in_other_letter_case_replays_the_same(tmp_path):
    path = BUNDLED / "second-click-queued-and-applied.json"
    (tmp_path / "typed.json").write_text(path.read_text().replace('"by": "ixians"', '"by": " IXIANS"', 1))
    assert (tmp_path / "typed.json").read_text() != path.read_text()
    typed, plain = (replay_fixture(read_fixture(one), compiled=False).result for one in (tmp_path / "typed.json", path))
    assert typed.story == plain.story != ()
