"""A room, as a server would use it."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from dune_model.counterexamples.fault import import_with, read_fault
from dune_model.invariants.dune import MODEL
from dune_model.room import Room
from dune_model.spec import saves
from dune_model.spec.errors import Breach, InputError, Refused
from support.rooms import DICE, GAME, next_move

ROLL, NOTE = {"by": "left", "action": "roll"}, {"by": "right", "action": "note"}
AUCTION = {"factions": ["guild", "fremen"], "phase": "bidding", "spice": {"guild": 5, "fremen": 5}}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a room?.db"


def refusal(room, *submission):
    with pytest.raises(Refused) as refused:
        room.submit(*submission)
    return str(refused.value)


def play(room, actions):
    for number in range(actions):
        room.submit(f"play-{number}", *next_move(room, 0))


@pytest.mark.rules("GAME-3")
def test_a_retry_gets_the_same_answer_and_pays_once(path):
    with Room.create(path, MODEL, AUCTION, seed=1) as room:
        room.submit("a", 0, {"by": "guild", "action": "bid", "amount": 2})
        room.submit("a", 1, {"by": "fremen", "action": "pass"})  # Each seat has its own ids.
        receipt = room.submit("b", 2, pay := {"by": "guild", "action": "pay-spice"})
    with Room.open(path, MODEL) as room:
        play(room, 1)
        before = path.read_bytes()
        assert room.submit("b", 2, pay) == room.submit("b", 4, {"action": "Pay Spice", "by": "GUILD"}) == receipt
        assert refusal(room, "b", 4, {"by": "guild", "action": "pass"}) == "id-reused"
        assert path.read_bytes() == before
        assert room.view("guild")["view"]["spice"] == 3
        assert [one["fields"]["amount"] for one in room.events("guild") if one["event"] == "paid"] == [2]


@pytest.mark.rules("GAME-1", "GAME-3")
def test_a_refusal_changes_nothing_and_leaves_its_id_free(path):
    with Room.create(path, MODEL, AUCTION, seed=1) as room:
        room.submit("a", 0, bid := {"by": "guild", "action": "bid", "amount": 1})
        room.submit("a", 1, bid | {"by": "fremen", "amount": 2})
        before = path.read_bytes()
        assert refusal(room, "b", 0, bid | {"amount": 3}) == refusal(room, "b", 3, bid) == "stale-version"
        assert refusal(room, "b", 2, {"by": "guild", "action": "pay-spice"}) == "not-now"
        assert refusal(room, "b", 2, bid | {"by": "fremen", "amount": 3}) == "not-your-turn"
        assert refusal(room, "b", 2, bid | {"amount": 6})
        assert path.read_bytes() == before
        assert room.submit("b", 2, bid | {"amount": 3}).version == 3


@pytest.mark.parametrize(
    ("submission", "cause"),
    [
        (("", 0, {}), "action id: expected 1 to 200"),
        (("\ud800", 0, {}), "action id: expected 1 to 200"),
        (("a", False, {}), "version: expected a whole number"),
        (("a", 0, {"by": "guild", "action": "bid", "amount": "1"}), "move: amount: expected a whole number"),
        (("a", 0, {"action": "draw", "card": "karama-1"}), "a step of the table"),
        (("a", 0, {"by": "emperor", "action": "pass"}), "emperor has no seat"),
    ],
)
def test_a_malformed_submission_is_named(path, submission, cause):
    with Room.create(path, MODEL, AUCTION) as room, pytest.raises(InputError, match=cause):
        room.submit(*submission)


def test_a_private_step_moves_no_number_that_others_see(tmp_path):
    def left_sees(name, notes):
        with Room.create(tmp_path / name, DICE, {}, seed=1) as room:
            for number in range(notes):
                assert room.submit(f"{number}", number, NOTE) == (number + 1, number + 1)
            receipt = room.submit("0", 0, ROLL)
            assert [one["number"] for one in room.events("right", after=notes)] == [notes + 1]
            return receipt, [(room.view(seat), room.events(seat)) for seat in ("left", None)]

    assert left_sees("quiet", 0) == left_sees("busy", 3)


def test_chance_is_uniform_and_follows_the_seed(tmp_path):
    def faces(name, seed, rolls):
        with Room.create(tmp_path / name, DICE, {}, seed=seed) as room:
            for number in range(rolls):
                room.submit(f"{number}", number, ROLL)
            return [one["fields"]["face"] for one in room.events(None)]

    many = faces("many", 1, 120)
    counts = Counter(many)
    assert sum((counts[face] - 20) ** 2 / 20 for face in range(1, 7)) < 20.5  # chi-squared at 0.1%
    assert faces("again", 1, 12) == many[:12] != faces("other", 2, 12)
    assert faces("unseeded", None, 12) != faces("unseeded too", None, 12)


def test_nothing_that_leaves_a_room_holds_its_generator(path, tmp_path):
    with Room.create(path, MODEL, GAME) as room:
        play(room, 20)
        room.save(tmp_path / "save.json")
        head, game = room._read()
        shown = json.dumps([(room.view(seat), room.events(seat)) for seat in (None, *GAME["factions"])])
    assert head.rolled and head.key not in shown + (tmp_path / "save.json").read_text()
    assert saves.read_save(tmp_path / "save.json", MODEL) == game


def test_a_seat_is_told_only_its_own_secrets(path):
    setup = {"factions": ["atreides", "guild"], "phase": "bidding", "deck": ["lasgun"]}
    with Room.create(path, MODEL, setup) as room:
        room.submit("a", 0, {"by": "guild", "action": "pass"})
        told = {seat: json.dumps([room.view(seat)["view"], room.events(seat)]) for seat in ("atreides", "guild", None)}
        assert [seat for seat, text in told.items() if "lasgun" in text] == ["atreides"]
        assert "bid" in room.view("atreides")["actions"] and "bid" not in room.view("guild")["actions"]


def test_a_room_stores_nothing_that_it_could_not_open(path):
    model = import_with([read_fault("unsold-lot-vanishes")], "dune_model.invariants.dune").MODEL
    with Room.create(path, model, AUCTION, seed=1) as room:
        room.submit("a", 0, {"by": "guild", "action": "pass"})
        before = path.read_bytes()
        with pytest.raises(Breach, match=r"the rules are at fault.*conservation"):
            room.submit("a", 1, {"by": "fremen", "action": "pass"})
    assert path.read_bytes() == before


def sql(*statements):
    def damage(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            for statement in statements:
                db.execute(statement)

    return damage


def foreign_with_a_journal(path):
    """Opening this in the ordinary way would move the log into the file."""
    with closing(sqlite3.connect(other := path.with_name("other"), isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE room (guest)")
        for suffix in ("", "-wal"):
            path.with_name(path.name + suffix).write_bytes(other.with_name(other.name + suffix).read_bytes())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(b""), "is not a room: it is empty"),
        (lambda path: path.write_text("{}" * 999), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "malformed"),
        (foreign_with_a_journal, "another program's database"),
        (sql("PRAGMA user_version = 2"), "reads room format 1, and the file has 2"),
        (sql("DROP TABLE events"), "no such table: events"),
        (sql("DELETE FROM room"), "does not match its checksum"),
        (sql("UPDATE room SET rolled = 0"), "does not match its checksum"),
        (sql("DELETE FROM actions WHERE id = 'play-1'"), "an action or an event is missing or changed"),
        (sql("UPDATE actions SET version = 9"), "an action or an event is missing or changed"),
        (lambda path: (path.unlink(), Room.create(path, DICE, {}).close()), "a save of 'dice', not of 'dune'"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_left_untouched(path, damage, cause):
    with Room.create(path, MODEL, AUCTION, seed=1) as room:
        play(room, 2)
    damage(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(InputError, match=cause):
        Room.open(path, MODEL)
    with pytest.raises(InputError, match="cannot be created: File exists"):
        Room.create(path, MODEL, AUCTION)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_opening_creates_nothing(path):
    with pytest.raises(InputError, match="there is no such room"):
        Room.open(path, MODEL)
    assert not path.exists()


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "saves.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(page.split("```python\n")[1].split("```")[0], {})
    assert saves.read_save(tmp_path / "game.json", MODEL).auction.bid == 2
