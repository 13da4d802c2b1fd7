"""A stateful machine that drives a room on SQLite, beside a reference that lives in memory and never restarts."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import attrs
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from dune_model.room import Receipt, Rejection, Room
from dune_model.room.dice import SecretDice, table_steps
from dune_model.room.store import Store
from dune_model.spec import saves
from dune_model.spec.codec import move_to_json
from dune_model.spec.dice import Dice
from dune_model.spec.engine import Engine
from dune_model.spec.errors import Refused
from dune_model.spec.model import Model
from dune_model.spec.random_moves import draw_arguments, random_move
from dune_model.spec.scenario import UNLIMITED, Setup
from dune_model.spec.steps import Kind, Move
from dune_model.spec.symbols import Symbol

picks = st.integers(0, 2**16 - 1)
writers = st.integers(0, 1)
#: A receipt, or the reason for a refusal.
Answer = Receipt | Symbol


class Submission(NamedTuple):
    id: str
    version: int
    move: Move


@attrs.frozen
class Reference:
    """What a room must hold after some submissions, one at a time."""

    model: Model
    game: Any
    dice: SecretDice
    versions: dict[Symbol | None, int]
    seen: dict[Symbol | None, tuple[str, ...]]
    accepted: dict[tuple[Symbol | None, str], tuple[Move, Receipt]]

    @staticmethod
    def begin(model: Model, setup: Setup, seed: int) -> "Reference":
        game = model.start(setup, {})
        seats = [None, *model.rules.seated(game)]
        return Reference(model, game, SecretDice(str(seed)), dict.fromkeys(seats, 0), dict.fromkeys(seats, ()), {})._on(
            game
        )

    def after(self, sent: Submission) -> tuple["Reference", Answer]:
        move, engine, policy = sent.move, Engine(self.model.rules), self.model.policy
        if done := self.accepted.get((move.by, sent.id)):
            return self, done[1] if done[0] == move else Rejection.ID_REUSED
        if sent.version != self.versions[move.by]:
            return self, Rejection.STALE_VERSION
        try:
            later = self._on(moved := engine.apply(self.game, move))
        except Refused as refusal:
            return self, refusal.reason
        is_private = policy and policy.of(engine.offered(self.game)[move.action]).is_private
        is_public = not is_private or later.game is not moved  # The table's steps are public.
        versions = {seat: count + (is_public or seat is move.by) for seat, count in self.versions.items()}
        receipt = Receipt(versions[move.by], len(later.seen[move.by]))
        accepted = self.accepted | {(move.by, sent.id): (move, receipt)}
        return attrs.evolve(later, versions=versions, accepted=accepted), receipt

    def _on(self, game: Any) -> "Reference":
        dice = attrs.evolve(self.dice)
        states = [game, *table_steps(Engine(self.model.rules), game, dice)]
        log = [entry for state in states for entry in state.log.entries]
        seen = {
            seat: (*old, *(str(event) for event, to in log if to is None or seat in to))
            for seat, old in self.seen.items()
        }
        return attrs.evolve(self, game=states[-1], dice=dice, seen=seen)


def some_move(engine: Engine, game: Any, dice: Dice) -> Move | None:
    """A seat's random move that the rules accept, found without listing them all."""
    weights = {step: 1 if step.kind is Kind.ANYTIME else 32 for step in engine.offered(game).values()}
    tried = random_move(engine, game, engine.rules.seated(game), UNLIMITED, weights, dice)
    return tried.move if tried and tried.move.by else None


def any_move(engine: Engine, game: Any, dice: Dice) -> Move | None:
    """A random move on offer, which its guards may well refuse."""
    turns, args = engine.turns(game), list[Any]()
    if turns and (turn := dice.choice(turns)).by and draw_arguments(game, turn, UNLIMITED, dice, args):
        return Move(turn.step.action, turn.by, tuple(args))
    return some_move(engine, game, dice)


class _Crash(BaseException):
    """The writer dies here."""


class _Watched:
    """A connection that lets something else happen before any statement."""

    def __init__(self, db: Any) -> None:
        self.db = db
        self.before: Callable[[], None] = lambda: None

    def execute(self, *statement: Any) -> Any:
        self.before()
        return self.db.execute(*statement)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.db, name)


class RoomPlay(RuleBasedStateMachine):
    """Two writers share one file. Every answer, and all that the file then holds, must be the reference's."""

    model: ClassVar[Model]
    setups: ClassVar[tuple[Setup, ...]]
    store: ClassVar[type[Store]]

    def __init__(self) -> None:
        super().__init__()
        self.folder, self.engine = Path(tempfile.mkdtemp()), Engine(self.model.rules)
        self.path = self.folder / "room.db"
        self.rooms: dict[int, tuple[Room, _Watched]] = {}
        self.sent: list[Submission] = []

    def teardown(self) -> None:
        for writer in list(self.rooms):
            self.restart(writer)
        shutil.rmtree(self.folder)

    @initialize(pick=picks, seed=picks)
    def create(self, pick: int, seed: int) -> None:
        setup = self.setups[pick % len(self.setups)]
        Room.create(self.path, self.model, setup, seed=seed).close()
        self.reference = Reference.begin(self.model, setup, seed)

    def connection(self, writer: int) -> tuple[Room, _Watched]:
        if writer not in self.rooms:
            store: Any = self.store.open(self.path)
            store.db = _Watched(store.db)
            self.rooms[writer] = (Room(self.model, store), store.db)
        return self.rooms[writer]

    def fresh(self, pick: int, choose: Callable[[Engine, Any, Dice], Move | None] = some_move) -> Submission:
        """A new action against the present version. Once the game is over, it is an old move."""
        move = choose(self.engine, self.reference.game, Dice(pick, len(self.sent))) or self.earlier(pick).move
        self.sent.append(Submission(f"action-{len(self.sent)}", self.reference.versions[move.by], move))
        return self.sent[-1]

    def earlier(self, pick: int) -> Submission:
        return self.sent[-1 - pick % len(self.sent)]

    def answer(self, writer: int, sent: Submission) -> Answer:
        try:
            return self.connection(writer)[0].submit(sent.id, sent.version, move_to_json(self.model.rules, sent.move))
        except Refused as refusal:
            return refusal.reason

    def send(self, writer: int, sent: Submission) -> None:
        self.reference, expected = self.reference.after(sent)
        answer = self.answer(writer, sent)
        assert answer == expected, f"the room answered {answer} to {sent}, and not {expected}"

    @rule(writer=writers, pick=picks, moves=st.integers(1, 6))
    def play(self, writer: int, pick: int, moves: int) -> None:
        for _ in range(moves):
            self.send(writer, self.fresh(pick))

    @rule(writer=writers, pick=picks)
    def try_anything(self, writer: int, pick: int) -> None:
        self.send(writer, self.fresh(pick, any_move))

    @precondition(lambda self: self.sent)
    @rule(writer=writers, pick=picks, refreshed=st.booleans())
    def retry(self, writer: int, pick: int, refreshed: bool) -> None:
        sent = self.earlier(pick)
        self.send(writer, sent._replace(version=self.reference.versions[sent.move.by]) if refreshed else sent)

    @precondition(lambda self: self.sent)
    @rule(writer=writers, pick=picks)
    def reuse_an_id(self, writer: int, pick: int) -> None:
        used = self.earlier(pick).id
        self.send(writer, self.fresh(pick)._replace(id=used))

    @precondition(lambda self: self.sent)
    @rule(writer=writers, pick=picks)
    def answer_a_retired_event(self, writer: int, pick: int) -> None:
        self.send(writer, self.earlier(pick)._replace(id=f"late-{len(self.sent)}-{pick}"))

    @rule(writer=writers, pick=picks, by=st.sampled_from([-2, -1, 1]))
    def send_a_wrong_version(self, writer: int, pick: int, by: int) -> None:
        sent = self.fresh(pick)
        self.send(writer, sent._replace(version=sent.version + by))

    @rule(writer=writers)
    def restart(self, writer: int) -> None:
        if writer in self.rooms:
            self.rooms.pop(writer)[0].close()

    @rule(writer=writers, pick=picks, is_twin=st.booleans(), gap=st.integers(0, 4))
    def interleave(self, writer: int, pick: int, is_twin: bool, gap: int) -> None:
        """The other writer submits between two of this one's statements. The answers must fit one order."""
        mine, db = self.fresh(pick), self.connection(writer)[1]
        theirs = mine if is_twin else self.fresh(pick)
        gaps, answers = iter(range(gap)), list[Answer]()

        def cut_in() -> None:
            if not answers and not db.in_transaction and next(gaps, None) is None:
                answers.append(self.answer(1 - writer, theirs))

        my_answer = self._answer_with(writer, mine, cut_in)
        got = [(theirs, answers[0] if answers else self.answer(1 - writer, theirs)), (mine, my_answer)]
        for (first, its_answer), (second, last_answer) in (got, got[::-1]) if answers else [got[::-1]]:
            between, expected = self.reference.after(first)
            later, last_expected = between.after(second)
            if (its_answer, last_answer) == (expected, last_expected):
                self.reference = later
                return
        raise AssertionError(f"no order of two submissions gives these answers: {got}")

    @rule(writer=writers, pick=picks, statements=st.integers(0, 12))
    def crash_and_retry(self, writer: int, pick: int, statements: int) -> None:
        sent, left = self.fresh(pick), iter(range(statements))

        def crash() -> None:
            if next(left, None) is None:
                raise _Crash

        try:
            self._answer_with(writer, sent, crash)
        except _Crash:
            self.restart(writer)
        self.send(writer, sent)

    def _answer_with(self, writer: int, sent: Submission, before: Callable[[], None]) -> Answer:
        db = self.connection(writer)[1]
        db.before, usual = before, db.before
        try:
            return self.answer(writer, sent)
        finally:
            db.before = usual

    @invariant()
    def the_file_holds_the_reference(self) -> None:
        room, reference = self.connection(0)[0], self.reference
        head = room._store.head()
        assert head.save == saves.dumps(self.model, reference.game), "the room holds another game"
        assert SecretDice(head.key, head.rolled) == reference.dice, "the room's generator is in another state"
        seat = list(reference.versions)[len(self.sent) % len(reference.versions)]
        name = seat.id if seat else None
        view, events = room.view(name), [(one["number"], one["text"]) for one in room.events(name)]
        assert (view["version"], view["events"]) == (reference.versions[seat], len(events)), "a seat's count is off"
        assert events == list(enumerate(reference.seen[seat], 1)), "a seat was told other events"


def room_machine(model: Model, setups: tuple[Setup, ...], store: type[Store] = Store) -> type[RoomPlay]:
    """A class that pytest can run through its `TestCase`. In each set-up some seat must get a move."""
    return type("RoomPlay", (RoomPlay,), {"model": model, "setups": setups, "store": store})
