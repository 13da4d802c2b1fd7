"""One room taken through a script, and held to its reference after every step."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from dune_model.counterexamples import room_properties as claims
from dune_model.counterexamples.room_reference import ACCEPTED, REPEATED, Reference, Seat, Submission
from dune_model.counterexamples.room_script import Mishap, Restart, RoomStep, Send, Version
from dune_model.counterexamples.room_server import Server, Stage
from dune_model.counterexamples.story import differences
from dune_model.spec.codec import to_json
from dune_model.spec.errors import InputError, Refused
from dune_model.spec.properties import Family, Property
from dune_model.spec.scenario import Setup

T = TypeVar("T")


class Broken(Exception):
    def __init__(self, prop: Property, message: str) -> None:
        super().__init__(message)
        self.property = prop


class Inapplicable(Exception):
    """The rules refuse a step that is not meant to be, or are broken themselves."""


class _Killed(BaseException):
    pass


class Answer(NamedTuple):
    receipt: Any = None
    error: BaseException | None = None

    def __str__(self) -> str:
        if self.error is None:
            return "a receipt"
        if isinstance(self.error, _Killed):
            return "no answer"
        return f"refused ({self.error})" if isinstance(self.error, Refused) else f"an error ({self.error})"


class Moment(NamedTuple):
    """The room after a step."""

    step: RoomStep | None
    reference: Reference
    #: Each submission's seat, what it was due, and what it got.
    answers: list[tuple[Seat, str, Answer]]
    #: All that each seat was sent on asking.
    told: dict[Seat, dict[str, Any]]


class Session:
    """Its methods raise Broken. Of the properties that play can go on from, it judges only those in `wanted`."""

    def __init__(self, stage: Stage, folder: Path, wanted: Collection[Property] = claims.ROOM_PROPERTIES) -> None:
        self.stage, self.server, self.wanted = stage, Server(stage, folder), wanted
        self.moments: list[Moment] = []
        self.answers: list[tuple[Seat, str, Answer]] = []
        self.receipts: dict[tuple[Seat, str], Any] = {}
        #: The statements that submissions ran, and whether each was inside a transaction.
        self.statements: dict[str, bool] = {}
        #: How often each property had something to judge.
        self.judged = Counter[Property]()
        self.calls = 0

    def begin(self, setup: Setup, seed: int, followed: Collection[str | None] | None = None) -> None:
        """Views are most of the cost, so a search may follow only some seats. Every sender must be among them."""
        self.reference = Reference.begin(self.stage.model, self.stage.model.start(setup, self.stage.rulings), seed)
        seats = self.reference.versions
        self.followed = [seat for seat in seats if followed is None or not seat or seat.id in followed]
        self._ask(claims.SERVES, "be created", lambda: self.server.create(setup, seed))
        self._look(None, claims.SAME_GAME, [self.reference])

    def take(self, step: RoomStep) -> None:
        self.answers = []
        if isinstance(step, Restart):
            self.server.kill()
            self._reopen(claims.RESTARTS)
            self._look(step, claims.RESTARTS, [self.reference])
            return
        sent = self._expected(step)
        later, due = self.reference.answer(sent)
        if due not in (ACCEPTED, REPEATED) and not step.may_be_refused:
            raise Inapplicable(f"it is refused ({due})")
        self._ask(claims.SERVES, "be opened", lambda: self.server.room(step.is_on_second_connection))
        if isinstance(step.meets, Send):
            self._race(step, step.meets)
        elif step.meets:
            self._cut_off(step, later, due)
        else:
            self._send(step, later, due, self._submit(step, step.is_on_second_connection))

    def _send(self, step: Send, later: Reference, due: str, answer: Answer) -> None:
        self.reference = later
        self.answers.append((later.seat_of(step.move), due, answer))
        prop = {ACCEPTED: claims.SAME_GAME, REPEATED: claims.RETRIES}.get(due, claims.REFUSED)
        if not self._fits(step, due, answer, self.receipts):
            if due == ACCEPTED:
                raise Broken(self._blame(answer.error, claims.SERVES), f"the answer to a legal move is {answer}")
            if due == REPEATED:
                got = answer if answer.error else "another receipt"
                raise Broken(prop, f"the answer to an action that was sent again is {got}, and not its first receipt")
            raise Broken(prop, f"the answer to a submission that must be refused ({due}) is {answer}")
        self.judged[claims.SERVES] += due == ACCEPTED
        self._look(step, prop, [later])

    def _race(self, step: Send, rival: Send) -> None:
        is_second, got = step.is_on_second_connection, list[Answer]()
        self._ask(claims.SERVES, "be opened", lambda: self.server.room(not is_second))

        def cut_in(statement: str, is_in_transaction: bool) -> None:
            # Inside a transaction the rival would wait for this thread.
            if statement == step.before and not is_in_transaction and not got:
                got.append(self._submit(rival, not is_second))

        mine = (step, self._submit(step, is_second, cut_in))
        theirs = (rival, got[0] if got else self._submit(rival, not is_second))
        self.answers = [(self.reference.seat_of(send.move), "raced", answer) for send, answer in (mine, theirs)]
        ends = []
        for order in ([theirs, mine], [mine, theirs]) if got else ([mine, theirs],):
            reference, receipts, fits = self.reference, dict(self.receipts), True
            for send, answer in order:
                reference, due = reference.answer(self._expected(send))
                fits = fits and self._fits(send, due, answer, receipts)
            if fits:
                ends.append((reference, receipts))
        if not ends:
            self.reference = self.reference.answer(self._expected(step))[0]
            prop = self._blame(mine[1].error, self._blame(theirs[1].error, claims.RACES))
            raise Broken(prop, f"two submissions overlap, and no order of them gives {mine[1]} and {theirs[1]}")
        self.receipts = ends[0][1]
        self._look(step, claims.RACES, [reference for reference, _ in ends])
        self.judged[claims.RACES] -= not got

    def _cut_off(self, step: Send, later: Reference, due: str) -> None:
        struck = list[str]()

        def strike(statement: str, _: bool) -> None:
            if statement == step.before and not struck:
                struck.append(statement)
                if step.meets is Mishap.DISK_ERROR:
                    raise sqlite3.OperationalError("disk I/O error")
                self.server.kill()
                raise _Killed

        answer = self._submit(step, step.is_on_second_connection, strike)
        if not struck or not answer.error:
            self._send(step, later, due, answer)
            return
        self.answers.append((later.seat_of(step.move), "cut off", answer))
        if step.meets is Mishap.CRASH:
            self._reopen(claims.WRITES)
        self._look(step, claims.WRITES, [self.reference, later])

    def _reopen(self, prop: Property) -> None:
        self.server.close()
        self._ask(prop, "be opened again", lambda: self.server.room(False))

    def _version_at(self, send: Send) -> tuple[Moment, Seat, int]:
        """The moment at which the seat read the version that it sends, and what it adds."""
        now = self.moments[-1]
        earlier = [one for one in self.moments if one.reference is not now.reference]
        then = earlier[-1] if send.version is Version.PREVIOUS and earlier else now
        return then, now.reference.seat_of(send.move), int(send.version is Version.AHEAD)

    def _expected(self, send: Send) -> Submission:
        then, seat, ahead = self._version_at(send)
        return Submission(send.id, then.reference.versions[seat] + ahead, send.move)

    def _submit(self, send: Send, is_second: bool, hook: Callable[[str, bool], None] | None = None) -> Answer:
        then, seat, ahead = self._version_at(send)
        self.calls += 1
        try:
            with self.server.watching(is_second, hook or self.statements.__setitem__):
                version = then.told[seat]["view"]["version"] + ahead
                return Answer(self.server.room(is_second).submit(send.id, version, send.move))
        except (Exception, _Killed) as error:
            return Answer(error=error)

    def _fits(self, send: Send, due: str, answer: Answer, receipts: dict[tuple[Seat, str], Any]) -> bool:
        if due not in (ACCEPTED, REPEATED):
            return isinstance(answer.error, Refused | InputError)
        key = (self.reference.seat_of(send.move), send.id)
        return not answer.error and bool(receipts.setdefault(key, answer.receipt) == answer.receipt)

    def _ask(self, prop: Property, what: str, call: Callable[[], T]) -> T:
        self.calls += 1
        try:
            return call()
        except Exception as error:
            cause = str(error).replace(f"{self.server.path}: ", "")
            raise Broken(self._blame(error, prop), f"the room cannot {what}: {cause}") from None

    def _blame(self, error: BaseException | None, otherwise: Property) -> Property:
        """A room checks what it stores and loads. If that names a law of conservation, the room has broken it."""
        laws = (prop for prop in self.stage.model.properties if prop.family is Family.CONSERVATION)
        return claims.PIECES if error and any(f"({law})" in str(error) for law in laws) else otherwise

    def _look(self, step: RoomStep | None, prop: Property, allowed: list[Reference]) -> None:
        """Ask the room for all that it holds and sends, which must be that of one of the references."""
        is_second = isinstance(step, Send) and step.is_on_second_connection and True in self.server.rooms
        room, key, last = self.server.room(is_second), self.reference.engine.key, self.moments[-1:]

        def ask(seat: Seat) -> dict[str, Any]:
            name, had = seat.id if seat else None, last[0].told[seat]["events"] if last else []
            after = had[-1]["number"] if had else 0
            return {"view": room.view(name), "new events": room.events(name, after), "events": room.events(name)}

        # What a refusal or a retry does to the other seats shows at the next step that asks them.
        is_idle = isinstance(step, Send) and allowed == [last[0].reference]
        seats = [self.answers[0][0]] if is_idle else self.followed
        fresh = self._ask(claims.SERVES, "be read", lambda: {seat: ask(seat) for seat in seats})
        told = (last[0].told if last else {}) | fresh
        game = self._ask(claims.SERVES, "be read", room.position)
        same = [one for one in allowed if key(one.game) == key(game)]
        # A move may leave the position as it was, and then only the numbers tell whether it was made.
        is_still = bool(last) and _numbers(told) == _numbers(last[0].told)
        self.reference = (same or allowed)[0 if is_still else -1]
        if not same:
            raise Broken(prop, f"the room holds another game: {self._difference(game)}")
        if last and self.reference is last[0].reference and not is_still:
            raise Broken(prop, "the game is as it was, and a seat's version or number of events is not")
        for seat, its in fresh.items():
            self._judge_delivery(seat, its)
        self.judged.update([prop, claims.PIECES, claims.DELIVERY])
        self.judged[claims.ADDRESSED] += any(to is not None for _, to in self.reference.log)
        self.moments.append(Moment(step, self.reference, self.answers, told))

    def _difference(self, game: Any) -> str:
        held, due = (to_json(self.stage.model.rules.state, one) for one in (game, self.reference.game))
        return _contrast(differences(held, due))

    def _judge_delivery(self, seat: Seat, told: dict[str, Any]) -> None:
        """Whatever else a room sends is for paired rooms to judge."""
        reference, who = self.reference, seat or "a spectator"
        due, known = reference.events(seat), {text for text, _ in reference.log}
        texts, new = (
            [one["text"] for one in told[key] if one.get("text") in known] for key in ("events", "new events")
        )
        if stray := [text for text in texts + new if text not in due]:
            if claims.ADDRESSED in self.wanted:
                raise Broken(claims.ADDRESSED, f"{who} is sent an event that is meant for others: {stray[0]}")
            return
        if claims.DELIVERY not in self.wanted:
            return
        had = len(self.moments[-1].reference.events(seat)) if self.moments else 0
        if texts != due or new != due[had:]:
            sent, owed = (texts, due) if texts != due else (new, due[had:])
            raise Broken(claims.DELIVERY, f"{who} is sent {len(sent)} events that are not the {len(owed)} it is due")
        view = {key: told["view"].get(key) for key in reference.views[seat]}
        if view != reference.views[seat]:
            difference = _contrast(differences(view, reference.views[seat]))
            raise Broken(claims.DELIVERY, f"{who} is sent another view than the rules give it: {difference}")


def _numbers(told: dict[Seat, dict[str, Any]]) -> list[object]:
    return [(its["view"].get("version"), its["view"].get("events")) for its in told.values()]


def _contrast(pairs: Iterator[tuple[str, str]]) -> str:
    for found, due in pairs:
        return f"{found:.120}, in place of {due.partition(': ')[2]:.120}"
    return "a long list differs"
