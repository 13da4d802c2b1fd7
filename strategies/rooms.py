"""A stateful machine that drives a room on SQLite, beside a reference that lives in memory and never restarts."""

import shutil
import tempfile
from pathlib import Path
from typing import Any, ClassVar

import attrs
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from dune_model.counterexamples.room_script import Mishap, Restart, Send, Version
from dune_model.counterexamples.room_server import Stage
from dune_model.counterexamples.room_session import Session
from dune_model.room import Room
from dune_model.spec.codec import move_to_json
from dune_model.spec.dice import Dice
from dune_model.spec.engine import Engine
from dune_model.spec.model import Model
from dune_model.spec.random_moves import random_move
from dune_model.spec.scenario import UNLIMITED, Setup
from dune_model.spec.steps import Kind, Move
from dune_model.strategies.room_drills import move_on_offer

picks = st.integers(0, 2**16 - 1)
versions = st.sampled_from(Version)


def some_move(engine: Engine, game: Any, dice: Dice) -> Move | None:
    """A seat's random move that the rules accept, found without listing them all."""
    weights = {step: 1 if step.kind is Kind.ANYTIME else 32 for step in engine.offered(game).values()}
    tried = random_move(engine, game, engine.rules.seated(game), UNLIMITED, weights, dice)
    return tried.move if tried and tried.move.by else None


class RoomPlay(RuleBasedStateMachine):
    """Two connections share one file. The session judges every step, and raises Broken."""

    stage: ClassVar[Stage]
    setups: ClassVar[tuple[Setup, ...]]

    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self.stage, Path(tempfile.mkdtemp()))
        self.sent: list[Send] = []

    def teardown(self) -> None:
        self.session.server.close()
        shutil.rmtree(self.session.server.folder)

    @initialize(pick=picks, seed=picks)
    def create(self, pick: int, seed: int) -> None:
        self.session.begin(self.setups[pick % len(self.setups)], seed)
        self.session.take(self.fresh(pick))

    def fresh(self, pick: int) -> Send:
        """A new action on either connection. Once the game is over, it is an old move."""
        reference = self.session.reference
        move = some_move(reference.engine, reference.game, Dice(pick, len(self.sent)))
        sent = move_to_json(self.stage.model.rules, move) if move else self.earlier(pick).move
        self.sent.append(Send(sent, f"action-{len(self.sent)}", Version.CURRENT, pick % 2 == 1, may_be_refused=True))
        return self.sent[-1]

    def earlier(self, pick: int) -> Send:
        return self.sent[-1 - pick % len(self.sent)]

    def statement(self, pick: int) -> str:
        names = list(self.session.statements)
        return names[pick % len(names)]

    @rule(pick=picks, moves=st.integers(1, 6))
    def play(self, pick: int, moves: int) -> None:
        for _ in range(moves):
            self.session.take(self.fresh(pick))

    @rule(pick=picks)
    def send_an_illegal_move(self, pick: int) -> None:
        if move := move_on_offer(self.session.reference, Dice(pick, len(self.sent)), is_accepted=False):
            self.session.take(attrs.evolve(self.fresh(pick), move=move))

    @rule(pick=picks, version=versions, is_second=st.booleans())
    def retry(self, pick: int, version: Version, is_second: bool) -> None:
        self.session.take(attrs.evolve(self.earlier(pick), version=version, is_on_second_connection=is_second))

    @rule(pick=picks)
    def reuse_an_id(self, pick: int) -> None:
        used = self.earlier(pick).id
        self.session.take(attrs.evolve(self.fresh(pick), id=used))

    @rule(pick=picks)
    def answer_a_retired_event(self, pick: int) -> None:
        self.session.take(
            attrs.evolve(self.earlier(pick), id=f"late-{len(self.sent)}-{pick}", version=Version.PREVIOUS)
        )

    @rule(pick=picks, version=versions)
    def send_any_version(self, pick: int, version: Version) -> None:
        self.session.take(attrs.evolve(self.fresh(pick), version=version))

    @rule()
    def restart(self) -> None:
        self.session.take(Restart())

    @precondition(lambda self: self.session.statements)
    @rule(pick=picks, is_twin=st.booleans(), gap=picks)
    def interleave(self, pick: int, is_twin: bool, gap: int) -> None:
        mine = self.fresh(pick)
        theirs = mine if is_twin else self.fresh(pick)
        self.session.take(attrs.evolve(mine, meets=Send(theirs.move, theirs.id), before=self.statement(gap)))

    @precondition(lambda self: self.session.statements)
    @rule(pick=picks, mishap=st.sampled_from(Mishap), gap=picks)
    def fail_and_retry(self, pick: int, mishap: Mishap, gap: int) -> None:
        sent = self.fresh(pick)
        self.session.take(attrs.evolve(sent, meets=mishap, before=self.statement(gap)))
        self.session.take(sent)


def room_machine(model: Model, setups: tuple[Setup, ...], room: type[Room] = Room) -> type[RoomPlay]:
    """A class that pytest can run through its `TestCase`. In each set-up some seat must get a move."""
    return type("RoomPlay", (RoomPlay,), {"stage": Stage(model, room, {}), "setups": setups})
