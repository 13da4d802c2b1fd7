"""Real processes that race on one room, or are killed while they write (GAME-3)."""

import json
import multiprocessing
import os
import signal
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from dune_model.invariants.dune import MODEL
from dune_model.room import Room
from dune_model.spec.errors import Refused
from support.rooms import GAME, next_move

FORK = multiprocessing.get_context("fork")
PATIENCE = 120  # only so that a failure cannot hang
AUCTION = {"factions": ["guild", "fremen"], "phase": "bidding", "spice": {"guild": 5, "fremen": 5}}
PAY = ("pay", 2, {"by": "guild", "action": "pay-spice"})


@pytest.fixture
def spawn():
    """Start `work(pipe, *args)` in a process of its own."""
    started = []

    def spawn(work, *args):
        ours, theirs = FORK.Pipe(duplex=False)
        started.append(process := FORK.Process(target=work, args=(theirs, *args)))
        process.start()
        theirs.close()
        return process, ours

    yield spawn
    for process in started:
        process.kill()
        process.join()


def drain(pipe):
    while pipe.poll(PATIENCE):
        try:
            yield pipe.recv()
        except EOFError:
            return
    pytest.fail("a process hangs")


def answer(room, *submission):
    try:
        return room.submit(*submission)
    except Refused as refusal:
        return str(refusal)


def everything(room):
    return room._read()[0], [room.events(seat) for seat in (None, *GAME["factions"])]


def check_against_one_writer(path, acknowledged):
    """Each acknowledged action is there, and the room is what its actions make when each is played once."""
    with closing(sqlite3.connect(path)) as db, Room.open(path, MODEL) as room:
        stored = db.execute("SELECT id, move FROM actions").fetchall()
        assert all(room.submit(*submission) == receipt for submission, receipt in acknowledged)
        with Room.create(path.with_name("alone.db"), MODEL, GAME, seed=1) as alone:
            for action_id, text in sorted(stored):
                move = json.loads(text)
                alone.submit(action_id, alone.view(move["by"])["version"], move)
            assert everything(room) == everything(alone)
        assert {action_id for action_id, _ in stored} >= {submission[0] for submission, _ in acknowledged}
    return len(stored)


def race(pipe, path, name, rounds, barrier):
    with Room.open(path, MODEL) as room:
        swap = room._store.swap
        # Both have read and judged before either writes, so every round is a real race.
        room._store.swap = lambda *args: (barrier.wait(PATIENCE), swap(*args))[1]
        for number in range(rounds):
            writer = name if number % 2 else "both"
            submission = (f"{number:03}-{writer}", *next_move(room, writer))
            pipe.send((submission, answer(room, *submission)))
            barrier.wait(PATIENCE)


@pytest.mark.rules("GAME-3")
def test_of_two_racing_processes_one_wins_each_version(tmp_path, spawn):
    path, rounds, barrier = tmp_path / "room.db", 24, FORK.Barrier(2)
    Room.create(path, MODEL, GAME, seed=1).close()
    pipes = [spawn(race, path, name, rounds, barrier)[1] for name in "ab"]
    results = list(zip(*map(drain, pipes), strict=True))
    assert len(results) == rounds
    for (_, first), (_, second) in results[::2]:
        assert first == second and not isinstance(first, str)
    for (_, first), (_, second) in results[1::2]:
        assert [first, second].count("stale-version") == 1
    acknowledged = [one for pair in results for one in pair if not isinstance(one[1], str)]
    assert check_against_one_writer(path, acknowledged) == rounds


def play_on(pipe, path, name):
    with Room.open(path, MODEL) as room:
        while True:
            revision = room._read()[0].revision
            submission = (f"{revision:04}-{name}", *next_move(room, name))
            if room._read()[0].revision == revision:
                pipe.send((submission, answer(room, *submission)))


def test_writers_that_are_killed_at_any_moment_lose_nothing_acknowledged(tmp_path, spawn):
    path, acknowledged = tmp_path / "room.db", []
    Room.create(path, MODEL, GAME, seed=1).close()
    for _ in range(3):
        writers = [spawn(play_on, path, name) for name in "ab"]
        for process, pipe in writers:
            for number, (submission, receipt) in enumerate(drain(pipe)):
                acknowledged += [] if isinstance(receipt, str) else [(submission, receipt)]
                if number == 1:
                    process.kill()
    assert check_against_one_writer(path, acknowledged) >= len(acknowledged) >= 6


def die_paying(pipe, path, statements):
    room, left = Room.open(path, MODEL), iter(range(statements))
    db = room._store.db

    def maybe_die(_):
        if next(left, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    # With no cache to speak of, changed pages reach the file before the commit.
    db.execute("PRAGMA cache_size = 1")
    db.execute("PRAGMA cache_spill = 1")
    db.set_trace_callback(maybe_die)
    room.submit(*PAY)
    pipe.send("committed")
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.rules("GAME-3")
def test_a_payment_that_is_killed_before_any_statement_is_made_once(tmp_path, spawn):
    path = tmp_path / "room.db"
    with Room.create(path, MODEL, AUCTION, seed=1) as room:
        room.submit("bid", 0, {"by": "guild", "action": "bid", "amount": 2})
        room.submit("pass", 1, {"by": "fremen", "action": "pass"})
    unpaid, torn, outcomes = path.read_bytes(), 0, set()
    for statements in count():
        path.write_bytes(unpaid)
        process, pipe = spawn(die_paying, path, statements)
        committed = bool(list(drain(pipe)))
        process.join()
        assert process.exitcode == -signal.SIGKILL
        torn += not committed and path.read_bytes() != unpaid
        with Room.open(path, MODEL) as room:
            assert room.view("guild")["view"]["spice"] == (3 if committed else 5)
            outcomes.add((room.submit(*PAY), room._read()[0]))
            assert room.view("guild")["view"]["spice"] == 3
            assert sum(event["event"] == "paid" for event in room.events("guild")) == 1
        if committed:
            break
    assert len(outcomes) == 1
    assert torn, "no kill left a half-written file, so recovery was not tested"
