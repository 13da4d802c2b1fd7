"""What a seat may ask of a room, and what a move does to it."""

import json
import secrets
from collections.abc import Mapping
from enum import auto
from pathlib import Path
from typing import Any, NamedTuple, Self, get_type_hints

from dune_model.room.dice import SecretDice, table_steps
from dune_model.room.store import Action, Head, Line, Store
from dune_model.spec import saves
from dune_model.spec.codec import at, expect, move_from_json, move_to_json, parse_symbol, to_json, whole_number
from dune_model.spec.control import Event
from dune_model.spec.engine import Engine
from dune_model.spec.errors import Breach, InputError, Refused
from dune_model.spec.model import Model
from dune_model.spec.records import record_type
from dune_model.spec.scenario import Setup
from dune_model.spec.steps import Function, Move
from dune_model.spec.symbols import Symbol, kebab
from dune_model.spec.types import LARGEST, Type, type_of

LONGEST_ID = 200
_SPECTATOR = ""


class Rejection(Symbol):
    """A room's own reasons for a refusal, beside those of the rules."""

    STALE_VERSION = auto()
    ID_REUSED = auto()


class Receipt(NamedTuple):
    """The answer to an accepted action: its seat's version and number of events just after it."""

    version: int
    events: int


class Room:
    """One connection to a room. Each process or thread opens its own.

    Seats, moves, views and events are plain JSON. A seat of None is a spectator. Every number that a seat is
    given counts only what that seat can see.
    """

    def __init__(self, model: Model, store: Store) -> None:
        self._model, self._store, self._engine = model, store, Engine(model.rules)
        self._loaded: tuple[str | None, Any] = (None, None)

    @classmethod
    def create(
        cls, path: Path | str, model: Model, setup: Setup, rulings: Mapping[str, str] = {}, seed: int | None = None
    ) -> Self:
        """A seed makes a game repeat. Leave it out for real play: whoever guesses it knows every draw."""
        game = model.start(setup, rulings)
        dice = SecretDice(secrets.token_hex(32) if seed is None else str(seed))
        states = [game, *table_steps(Engine(model.rules), game, dice)]
        observers = [_SPECTATOR, *(seat.id for seat in model.rules.seated(game))]
        counts, lines = _tell(model, dict.fromkeys(observers, Receipt(0, 0)), states, [])
        return cls(model, Store.create(Path(path), _head(model, 0, states[-1], dice, counts), lines))

    @classmethod
    def open(cls, path: Path | str, model: Model) -> Self:
        room = cls(model, Store.open(Path(path)))
        try:
            room._read()
        except BaseException:
            room.close()
            raise
        return room

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def view(self, seat: str | None) -> dict[str, Any]:
        (head, game), rules, engine = self._read(), self._model.rules, self._engine
        who, waiting = self._seat(game, seat), engine.waiting(game)
        steps = [step for step in engine.offered(game).values() if who and who in engine.actors(game, step, waiting)]
        return _counts(head)[who.id if who else _SPECTATOR]._asdict() | {
            "over": rules.is_over(game),
            "waiting": [one.id for one in waiting],
            "actions": [step.action for step in steps],
            "shown": {kebab(name): to_json(rules.state.fields[name], getattr(game, name)) for name in rules.shown},
            "view": to_json(_returned_by(rules.view), rules.view(game, who)) if rules.view else None,
        }

    def events(self, seat: str | None, after: int = 0) -> list[dict[str, Any]]:
        """The events that a seat has seen, numbered from 1."""
        who = self._seat(self._read()[1], seat)
        with at("after"):
            whole_number(after, 0, LARGEST)
        lines = self._store.lines(who.id if who else _SPECTATOR, after)
        return [{"number": line.number} | json.loads(line.event) for line in lines]

    def submit(self, action_id: str, version: int, move: dict[str, Any]) -> Receipt:
        """Make a move against the version that its seat last saw, or raise Refused and change nothing (GAME-3)."""
        with at("action id"):
            if not (0 < len(expect(action_id, str)) <= LONGEST_ID and action_id.isprintable()):
                raise InputError(f"expected 1 to {LONGEST_ID} printable characters")
        with at("version"):
            expect(version, int)
        with at("move"):
            wanted = move_from_json(self._model.rules, move)
            if wanted.by is None:
                raise InputError(f"{wanted.action} is a step of the table, which the room makes itself")
        seat, text = wanted.by.id, json.dumps(move_to_json(self._model.rules, wanted))
        while True:
            # The head is read first. A twin of this action that lands later is then found here, or fails the swap.
            head, game = self._read()
            self._seat(game, seat)
            if done := self._store.action(seat, action_id):
                if done.move != text:
                    raise Refused(Rejection.ID_REUSED)
                return Receipt(done.version, done.events)
            if version != _counts(head)[seat].version:
                raise Refused(Rejection.STALE_VERSION)
            new, after, lines = self._play(head, game, wanted)
            receipt = _counts(new)[seat]
            # Losing the swap to a step that this seat cannot see must not show, so the move is judged again.
            if self._store.swap(head.revision, new, Action(seat, action_id, text, *receipt), lines):
                self._loaded = (new.save, after)
                return receipt

    def position(self) -> Any:
        """A copy of the game, with every secret."""
        return self._engine.copy(self._read()[1])

    def save(self, path: Path | str) -> None:
        """Write the position as a save, which holds every secret but the random generator."""
        saves.write_save(Path(path), self._model, self.position())

    def _read(self) -> tuple[Head, Any]:
        head = self._store.head()
        if head.save != self._loaded[0]:
            with at(self._store.path):
                self._loaded = (head.save, saves.loads(self._model, head.save))
        return head, self._loaded[1]

    def _seat(self, game: Any, name: str | None) -> Symbol | None:
        if name is None:
            return None
        seat = parse_symbol(self._model.rules.seats.symbol, name)
        if seat not in self._model.rules.seated(game):
            raise InputError(f"{seat.id} has no seat in this room")
        return seat

    def _play(self, head: Head, game: Any, move: Move) -> tuple[Head, Any, list[Line]]:
        model, counts, dice = self._model, _counts(head), SecretDice(head.key, head.rolled)
        after = self._engine.apply(game, move)
        states = [after, *table_steps(self._engine, after, dice)]
        is_private = model.policy and model.policy.of(self._engine.offered(game)[move.action]).is_private
        witnesses = [move.by.id] if move.by and is_private and len(states) == 1 else list(counts)
        counts, lines = _tell(model, counts, states, witnesses)
        return _head(model, head.revision + 1, states[-1], dice, counts), states[-1], lines


def _returned_by(function: Function) -> Type:
    return type_of(get_type_hints(function, include_extras=True)["return"])


def _counts(head: Head) -> dict[str, Receipt]:
    return {observer: Receipt(*pair) for observer, pair in json.loads(head.counts).items()}


def _head(model: Model, revision: int, game: Any, dice: SecretDice, counts: dict[str, Receipt]) -> Head:
    # A room that stored this could never be opened again.
    if why := saves.complaint(model, game):
        raise Breach(f"the rules are at fault, so nothing was stored: {why}")
    return Head(revision, saves.dumps(model, game), dice.key, dice.rolled, json.dumps(counts))


def _tell(
    model: Model, counts: dict[str, Receipt], states: list[Any], witnesses: list[str]
) -> tuple[dict[str, Receipt], list[Line]]:
    """Each observer's new counts, and its copies of the events that it may see."""
    seats, later, lines = model.rules.seats, {}, []
    for name, (version, events) in counts.items():
        observer = seats.of(parse_symbol(seats.symbol, name)) if name else seats.none()
        seen = [event for game in states for event in game.log.seen_by(observer)]
        lines += [Line(name, number, _event_text(event)) for number, event in enumerate(seen, events + 1)]
        later[name] = Receipt(version + (name in witnesses), events + len(seen))
    return later, lines


def _event_text(event: Event) -> str:
    fields = to_json(record_type(type(event)), event)
    return json.dumps({"event": kebab(type(event).__name__), "fields": fields, "text": str(event)})
