"""A room's SQLite file. It knows no rules."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from dune_model.spec.errors import InputError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Dune")
#: Seconds to wait for another process's transaction.
PATIENCE = 30
_TABLES = (
    "CREATE TABLE room (revision INTEGER NOT NULL, save TEXT NOT NULL, key TEXT NOT NULL, rolled INTEGER NOT NULL,"
    " counts TEXT NOT NULL, checksum INTEGER NOT NULL, history INTEGER NOT NULL)",
    "CREATE TABLE actions (seat TEXT, id TEXT, move TEXT NOT NULL, version INTEGER NOT NULL,"
    " events INTEGER NOT NULL, PRIMARY KEY (seat, id)) WITHOUT ROWID",
    "CREATE TABLE events (observer TEXT, number INTEGER, event TEXT NOT NULL,"
    " PRIMARY KEY (observer, number)) WITHOUT ROWID",
)


class Head(NamedTuple):
    """The room as it stands."""

    #: Every accepted action, private ones too. It never leaves the room.
    revision: int
    save: str
    key: str
    rolled: int
    #: Each observer's version and number of events, as JSON.
    counts: str


class Action(NamedTuple):
    """An accepted action, with the answer that it got."""

    seat: str
    id: str
    move: str
    version: int
    events: int


class Line(NamedTuple):
    """An event, numbered for one observer."""

    observer: str
    number: int
    event: str


def _checksum(rows: Iterable[tuple[Any, ...]]) -> int:
    """SQLite notices damage to its own structure, but not to what a row holds."""
    return sum(zlib.crc32(ascii(tuple(row)).encode()) for row in rows)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._errors():
            self.db = _connect(path, "mode=rw")

    @classmethod
    def create(cls, path: Path, head: Head, lines: Sequence[Line]) -> Self:
        try:
            path.touch(mode=0o600, exist_ok=False)  # It holds every secret of the game.
        except OSError as error:
            raise InputError(f"{path}: cannot be created: {error.strerror}") from None
        store = cls(path)
        try:
            with store._transaction("IMMEDIATE"):
                for sql in (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}", *_TABLES):
                    store._run(sql)
                store._run("INSERT INTO room VALUES (?, ?, ?, ?, ?, ?, ?)", *head, _checksum([head]), _checksum(lines))
                store._add(lines)
        except BaseException:
            store.close()
            path.unlink()
            raise
        return store

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise InputError(f"{path}: {'is not a file' if path.exists() else 'there is no such room'}")
        # An ordinary connection would apply another program's journal to its file, so an immutable one looks first.
        # That one can see half a commit: whether the file is damaged is for the ordinary one to say.
        with suppress(sqlite3.DatabaseError), closing(_connect(path, "mode=ro&immutable=1")) as db:
            _check_header(path, db)
        store = cls(path)
        try:
            store._verify()
        except BaseException:
            store.close()
            raise
        return store

    def close(self) -> None:
        self.db.close()

    def head(self) -> Head:
        rows = self._run("SELECT revision, save, key, rolled, counts, checksum FROM room")
        if len(rows) != 1 or _checksum([rows[0][:-1]]) != rows[0][-1]:
            raise InputError(f"{self.path}: is damaged: the game does not match its checksum")
        return Head(*rows[0][:-1])

    def action(self, seat: str, action_id: str) -> Action | None:
        rows = self._run("SELECT * FROM actions WHERE seat = ? AND id = ?", seat, action_id)
        return Action(*rows[0]) if rows else None

    def lines(self, observer: str, after: int) -> list[Line]:
        rows = self._run("SELECT * FROM events WHERE observer = ? AND number > ? ORDER BY number", observer, after)
        return [Line(*row) for row in rows]

    def swap(self, expected: int, head: Head, action: Action, lines: Sequence[Line]) -> bool:
        """Write all of it if the room is still at the expected revision, and otherwise none (GAME-3)."""
        with self._transaction("IMMEDIATE"):
            if self._run("SELECT revision FROM room") != [(expected,)]:
                return False
            self._run(
                "UPDATE room SET revision = ?, save = ?, key = ?, rolled = ?, counts = ?, checksum = ?,"
                " history = history + ?",
                *head,
                _checksum([head]),
                _checksum([action, *lines]),
            )
            self._run("INSERT INTO actions VALUES (?, ?, ?, ?, ?)", *action)
            self._add(lines)
        return True

    def _add(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self._run("INSERT INTO events VALUES (?, ?, ?)", *line)

    def _verify(self) -> None:
        with self._transaction("DEFERRED"):
            _check_header(self.path, self.db)
            if (found := self._run("PRAGMA integrity_check(1)")[0][0]) != "ok":
                raise InputError(f"{self.path}: is damaged: {found.splitlines()[-1]}")
            self.head()
            history = _checksum(self._run("SELECT * FROM actions") + self._run("SELECT * FROM events"))
            if self._run("SELECT history FROM room") != [(history,)]:
                raise InputError(f"{self.path}: is damaged: an action or an event is missing or changed")

    def _run(self, sql: str, *values: object) -> list[Any]:
        with self._errors():
            return self.db.execute(sql, values).fetchall()

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[None]:
        # EXTRA also syncs the removal of the journal, so an acknowledged action outlasts a power cut.
        self._run("PRAGMA synchronous = EXTRA")
        self._run(f"BEGIN {kind}")
        try:
            with self._errors():
                yield
            self._run("COMMIT")
        except BaseException:
            self.db.rollback()
            raise

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise  # These are the caller's or our own fault, not the file's.
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise InputError(f"{self.path}: cannot be used as a room: {error}") from None


def _connect(path: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{options}", PATIENCE, isolation_level=None, uri=True)


def _check_header(path: Path, db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        cause = "it is another program's database" if path.stat().st_size else "it is empty"
        raise InputError(f"{path}: is not a room: {cause}")
    if (found := db.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
        raise InputError(f"{path}: this version reads room format {FORMAT}, and the file has {found}")
