"""What earlier proofs have shown, kept by the content that it was shown of."""

import json
import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from dune_model.compiler.c.native import cache_folder
from dune_model.compiler.digests import digest
from dune_model.compiler.smt.terms import Term

_PACKAGE = Path(__file__).parent.parent
#: Beside the encoding, the code that says what has to be proved.
_OBLIGING = (
    *("prove", "prove_secrecy", "proved_rules", "base_case", "ground", "conditions", "pairs"),
    *("obligations", "attempt", "premises", "proof_cache"),
)


@cache
def version() -> str:
    """A prover that was corrected trusts nothing that the old one found."""
    encoding = sorted((_PACKAGE / "compiler" / "smt").glob("*.py"))
    files = [*encoding, *(_PACKAGE / "checkers" / f"{name}.py" for name in _OBLIGING)]
    return digest(*(file.read_bytes() for file in files))


class Store:
    """A store that cannot be read or written is an empty one. Without a folder it lasts as long as the process."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder and folder / "proofs-1.sqlite"
        self._known: dict[str, Any] = {}
        self._unsaved: dict[str, str] = {}
        self._connections: dict[int, sqlite3.Connection] = {}

    @classmethod
    def of_this_user(cls) -> "Store":
        return cls(cache_folder())

    def __reduce__(self) -> tuple[Any, ...]:
        """On another machine, the user's store is that machine's own, and any other is empty."""
        return (Store.of_this_user, ()) if self._file and self._file.parent == cache_folder() else (Store, (None,))

    @property
    def in_use(self) -> dict[str, Any]:
        """All that this process has read or put."""
        return dict(self._known)

    def get(self, key: str) -> Any:
        if key not in self._known and self._file:
            with suppress(sqlite3.Error, TypeError, ValueError):
                for (text,) in self._connection().execute("select value from proofs where key = ?", (key,)).fetchall():
                    self._known[key] = json.loads(text)
        return self._known.get(key)

    def put(self, key: str, value: object) -> None:
        self._known[key], self._unsaved[key] = value, json.dumps(value, separators=(",", ":"))

    def save(self) -> None:
        rows, self._unsaved = self._unsaved.items(), {}
        if rows and self._file:
            with suppress(sqlite3.Error), self._connection() as connection:
                connection.executemany("replace into proofs values (?, ?)", rows)

    def close(self) -> None:
        """A connection must not be open across a fork."""
        self.save()
        if connection := self._connections.pop(os.getpid(), None):
            connection.close()

    def _connection(self) -> sqlite3.Connection:
        if os.getpid() not in self._connections:
            connection = sqlite3.connect(str(self._file), timeout=30)
            connection.execute("pragma journal_mode = wal")
            connection.execute("pragma synchronous = normal")
            connection.execute("create table if not exists proofs (key text primary key, value text)")
            self._connections[os.getpid()] = connection
        return self._connections[os.getpid()]


class Contents:
    """A name for each term, which follows from all that is in it."""

    def __init__(self) -> None:
        self._digests: dict[Term, bytes] = {}

    def of(self, term: Term) -> str:
        return self._digest(term).hex()

    def of_all(self, terms: Iterable[Term]) -> set[str]:
        return set(map(self.of, terms))

    def _digest(self, term: Term) -> bytes:
        found = self._digests.get(term)
        if found is None:
            own = f"{term.op} {term.sort} {term.detail!r};".encode()
            parts = [own, *[self._digest(arg) for arg in term.args]]
            found = self._digests[term] = blake2b(b"".join(parts), digest_size=16).digest()
        return found
