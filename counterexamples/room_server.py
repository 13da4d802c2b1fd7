"""A room under test: two connections to one file, which can be cut into, killed and opened again."""

import re
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import attrs

from dune_model.room import Room
from dune_model.spec.model import Model

#: It is given a statement's name, and whether a transaction is open.
Hook = Callable[[str, bool], None]


@attrs.frozen
class Stage:
    """All that a script needs. `room` may be patched."""

    model: Model
    room: type[Room]
    rulings: dict[str, str]


class _Watched:
    """A connection that lets something else happen before any statement."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.hook: Hook | None = None
        self.counts = Counter[str]()

    def execute(self, sql: str, *values: Any) -> sqlite3.Cursor:
        if self.hook:
            name = " ".join([sql.split()[0], *re.findall(r"(?:FROM|INTO|UPDATE) (\w+)", sql)[:1]]).lower()
            self.counts[name] += 1
            self.hook(name + f" {self.counts[name]}" * (self.counts[name] > 1), self.db.in_transaction)
        return self.db.execute(sql, *values)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.db, name)

    def __enter__(self) -> object:
        return self.db.__enter__()

    def __exit__(self, *error: Any) -> object:
        return self.db.__exit__(*error)


class Server:
    def __init__(self, stage: Stage, folder: Path) -> None:
        self.stage, self.folder = stage, folder
        self.rooms: dict[bool, Room] = {}
        self.lives = 0

    @property
    def path(self) -> Path:
        return self.folder / f"room-{self.lives}.db"

    def create(self, setup: dict[str, Any], seed: int) -> None:
        self.rooms[False] = self.stage.room.create(self.path, self.stage.model, setup, self.stage.rulings, seed)

    def room(self, is_second: bool) -> Room:
        if is_second not in self.rooms:
            self.rooms[is_second] = self.stage.room.open(self.path, self.stage.model)
        return self.rooms[is_second]

    @contextmanager
    def watching(self, is_second: bool, hook: Hook) -> Iterator[None]:
        store: Any = self.room(is_second)._store
        store.db = watched = _Watched(store.db)
        watched.hook = hook
        try:
            yield
        finally:
            store.db = watched.db

    def kill(self) -> None:
        """The next life gets the files as they are now, under a new name.

        So neither what a room does as it closes, nor what this process remembers about the path, can help it.
        """
        old = self.path
        self.lives += 1
        for file in list(self.folder.glob(f"{old.name}*")):
            shutil.copyfile(file, self.folder / file.name.replace(old.name, self.path.name))

    def close(self) -> None:
        while self.rooms:
            with suppress(Exception):  # It has been judged already.
                self.rooms.popitem()[1].close()
