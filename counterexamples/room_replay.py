"""Playing scripts in real rooms: one against its reference, or two against each other."""

import os
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import attrs

from dune_model.counterexamples.room_properties import ALIKE, ROOM_PROPERTIES, SERVES
from dune_model.counterexamples.room_reference import Seat
from dune_model.counterexamples.room_script import Restart, Script, Send
from dune_model.counterexamples.room_server import Stage
from dune_model.counterexamples.room_session import Broken, Inapplicable, Moment, Session
from dune_model.counterexamples.watchdog import returns
from dune_model.spec.engine import BREACHES
from dune_model.spec.errors import InputError
from dune_model.spec.properties import Property
from dune_model.spec.saves import complaint

Scripts = tuple[Script, ...]
#: Seconds that a call may sleep. One takes milliseconds.
PATIENCE = 2.0
#: A room syncs every commit, which only costs time here.
_IN_MEMORY = "/dev/shm"


@attrs.frozen
class RoomFinding:
    broken: Property
    message: str
    #: With nothing after the violation. Two for a leak.
    worlds: Scripts
    sessions: tuple[Session, ...]
    observer: Seat = None
    #: For a leak, what each room sent.
    sent: tuple[Any, ...] = ()

    @property
    def actions(self) -> int:
        return max(world.actions for world in self.worlds)


@attrs.define
class RoomReplayer:
    stage: Stage
    wanted: Collection[Property] = ROOM_PROPERTIES
    patience: float = PATIENCE
    #: Whether a single room is asked only for what the spectator and the seats that send are shown.
    is_thrifty: bool = False
    #: Over all its replays: as in a Session.
    judged: Counter[Property] = attrs.Factory(Counter)
    statements: dict[str, bool] = attrs.Factory(dict)

    def replay(self, worlds: Scripts) -> RoomFinding | None:
        """It raises Inapplicable. If one of two rooms goes wrong by itself, that is the finding."""
        sessions = []
        for name, script in zip("AB", worlds, strict=False):
            played = self._play(name, script, len(worlds) == 1)
            if isinstance(played, RoomFinding):
                return played
            sessions.append(played)
        return self._leak(worlds, sessions) if len(worlds) == 2 else None

    def _play(self, name: str, script: Script, is_alone: bool) -> Session | RoomFinding:
        wanted = self.wanted if is_alone else ()

        def work() -> None:
            try:
                session.begin(script.setup, script.seed, script.senders if self.is_thrifty and is_alone else None)
                for step in script.steps:
                    session.take(step)
            finally:
                session.server.close()

        place = _IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
        with tempfile.TemporaryDirectory(prefix="dune-room-", dir=place, ignore_cleanup_errors=True) as folder:
            session = Session(self.stage, Path(folder), wanted)
            try:
                if not returns(work, lambda: session.calls, self.patience):
                    raise Broken(SERVES, "the room does not answer")
            except Broken as broken:
                if not (why := complaint(self.stage.model, session.reference.game)):
                    upto = attrs.evolve(script, steps=script.steps[: len(session.moments)])
                    return RoomFinding(broken.property, str(broken), (upto,), (session,))
                why = f"the rules are at fault: {why}"
            except (Inapplicable, InputError, *BREACHES) as error:
                why = str(error)
            else:
                self.judged += session.judged if is_alone else Counter()
                self.statements |= session.statements
                return session
        step = f"step {len(session.moments)}" if session.moments else "the set-up"
        raise Inapplicable(f"{step} of room {name} no longer applies: {why}")

    def _leak(self, worlds: Scripts, sessions: list[Session]) -> RoomFinding | None:
        for seat in sessions[0].reference.versions:
            if seat not in sessions[1].reference.versions:
                continue
            for (at, lawful, sent), (to, its_lawful, its_sent) in zip(
                *(_seen(one, seat) for one in sessions), strict=False
            ):
                cut = tuple(attrs.evolve(one, steps=one.steps[:end]) for one, end in zip(worlds, (at, to), strict=True))
                if lawful != its_lawful:
                    break
                if cut[0] != cut[1]:
                    self.judged[ALIKE] += 1
                    if sent != its_sent:
                        return RoomFinding(ALIKE, ALIKE.about, cut, tuple(sessions), seat, (sent, its_sent))
        return None


def _seen(session: Session, seat: Seat) -> Iterator[tuple[int, object, dict[str, Any]]]:
    """At each step that a seat may notice, and at the end: its number, what the seat may know, and what it got."""
    before: Moment | None = None
    for at, moment in enumerate(session.moments):
        step, reference = moment.step, moment.reference
        noticed = reference.may_notice(seat) if not before or reference is not before.reference else ()
        own = [(due, answer) for by, due, answer in moment.answers if seat and by is seat]
        if not before or noticed or own or isinstance(step, Restart):
            # A seat knows what it sent, and may notice that the server went down.
            done = step if own or isinstance(step, Restart) else isinstance(step, Send) and step.meets
            answers = [str(answer) if answer.error else answer.receipt for _, answer in own]
            lawful = (done, noticed, [due for due, _ in own], reference.may_know(seat))
            yield at, lawful, {"answer": answers} | moment.told[seat]
        before = moment
    if before:
        yield len(session.moments) - 1, before.reference.may_know(seat), session.moments[-1].told[seat]
