"""Building a model with the system's C compiler, cached by content, and calling into it."""

import copy
import ctypes
import fcntl
import hashlib
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from dune_model.compiler import ir
from dune_model.compiler.bots import BotCode
from dune_model.compiler.c.functions import offsets
from dune_model.compiler.c.memory import words
from dune_model.compiler.c.module import Module, argument_sorts
from dune_model.compiler.layout import decode_move, encode
from dune_model.compiler.program import Program
from dune_model.spec.control import LOG_CAPACITY
from dune_model.spec.steps import Move, Step

FLAGS = ["-std=gnu11", "-fPIC", "-w", "-fno-strict-aliasing"]
if platform.machine() in ("x86_64", "AMD64"):
    FLAGS.append("-mpopcnt")


class BuildError(Exception):
    pass


def find_compiler() -> list[str] | None:
    command = shlex.split(os.environ.get("CC") or "cc")
    return command if command and shutil.which(command[0]) else None


@cache
def cache_folder() -> Path:
    """A folder that only this user writes, since what is in it gets loaded."""
    try:
        base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dune-model"
        folder = Path(os.environ.get("DUNE_MODEL_CACHE") or base)
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if os.access(folder, os.W_OK):
            return folder
    except (OSError, RuntimeError):
        pass
    return Path(tempfile.mkdtemp(prefix="dune-model-"))


def build(units: list[str]) -> Path:
    compiler = find_compiler()
    if compiler is None:
        raise BuildError("there is no C compiler: install one, set CC, or use --backend python")
    # On a model large enough to be cut up, -O2 takes twice as long to build as -O1, and runs no faster.
    command = [*compiler, *FLAGS, "-O1" if len(units) > 1 else "-O2", *shlex.split(os.environ.get("CFLAGS", ""))]
    objects = {_cached(".o", command, text): text for text in sorted(units, key=len, reverse=True)}
    library = _cached(".so", command, sorted(path.name for path in objects))
    if not library.exists():
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda path: _make(path, [*command, "-c", "-x", "c", "-"], objects[path]), objects))
        _make(library, [*command, "-shared", *map(str, objects)])
    return library


def _cached(suffix: str, *content: object) -> Path:
    return cache_folder() / (hashlib.sha256(repr((platform.machine(), content)).encode()).hexdigest()[:32] + suffix)


@contextmanager
def _turn_at(target: Path) -> Iterator[None]:
    """Wait while another process builds the same file. This only saves work, so a lock that fails is no error."""
    lock = target.with_suffix(".lock")
    with lock.open("w") as file:
        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)
        try:
            yield
        finally:
            lock.unlink(missing_ok=True)


def _make(target: Path, command: list[str], source: str = "") -> None:
    """Other processes share the cache, so a file appears there whole or not at all."""
    if target.exists():
        return
    with _turn_at(target), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        if target.exists():
            return
        built = Path(scratch, target.name)
        done = subprocess.run([*command, "-o", built], input=source, capture_output=True, encoding="utf-8", check=False)
        if done.returncode:
            raise BuildError(f"{command[0]} could not build the model:\n{done.stderr[:2000]}")
        built.replace(target)


def join_words(values: Any, sorts: list[ir.Sort]) -> list[int]:
    numbers = []
    for sort, at in zip(sorts, offsets(sorts), strict=False):
        data = b"".join(word.to_bytes(8, "little") for word in values[at : at + words(sort)])
        numbers.append(int.from_bytes(data, "little", signed=sort <= 0))
    return numbers


def split_words(number: int, count: int) -> list[int]:
    return [number >> 64 * at & (2**64 - 1) for at in range(count)]


class Native:
    """A built model. `runtime` is C that is compiled with it, and must define `next_move`."""

    def __init__(self, program: Program, runtime: str, bots: BotCode | None = None) -> None:
        self.program, self.module = program, Module(program, bots)
        self.memory = self.module.memory
        self._path = build(self.module.units(runtime))
        self.library = ctypes.CDLL(str(self._path))
        self.numbers = {code.step: number for number, code in enumerate(program.steps)}

        class CMove(ctypes.Structure):
            _fields_ = (
                ("step", ctypes.c_int32),
                ("by", ctypes.c_int32),
                ("words", ctypes.c_uint64 * self.module.argument_words),
            )

        self.move_type: Any = CMove

    def twin(self) -> "Native":
        """The same library with variables of its own, for another thread. Only another file is loaded anew."""
        other = copy.copy(self)
        with tempfile.TemporaryDirectory(dir=self._path.parent) as scratch:
            other.library = ctypes.CDLL(shutil.copy(self._path, scratch))
        return other

    def to_move(self, move: Any) -> Move:
        code = self.program.steps[move.step]
        return decode_move(self.program.model, code.step, move.by, join_words(move.words, argument_sorts(code)))

    def step(self, state: bytes, step: Step, move: Move) -> tuple[ir.Outcome | None, bytes, list[tuple[Any, ...]]]:
        """One move: what stopped it, the state after it, and its events as (kind, audience, fields)."""
        sent = self.move_type(self.numbers[step], move.by.index if move.by else 0)
        sorts = argument_sorts(self.program.steps[sent.step])
        flat = [
            word for arg, sort in zip(move.args, sorts, strict=True) for word in split_words(encode(arg), words(sort))
        ]
        sent.words[: len(flat)] = flat
        after, count = ctypes.create_string_buffer(state, len(state)), ctypes.c_int()
        events = (ctypes.c_uint64 * (3 + self.module.event_words) * LOG_CAPACITY)()
        stop = self.library.probe_step(after, ctypes.byref(sent), events, ctypes.byref(count))
        if stop < 0:
            raise OverflowError("a number outgrew 64 bits")
        cells = self.program.layout.events
        log = [
            (kind, None if is_public else to, join_words(fields, [cell.sort for cell in cells[kind]]))
            for kind, is_public, to, *fields in events[: count.value]
        ]
        return self.module.outcomes.get(stop), after.raw, log

    def claim(self, number: int, before: bytes, after: bytes) -> tuple[ir.Outcome | None, bytes]:
        """One property on the latest step: what it breaks, and the state with its ledger brought up to date."""
        first, second = (ctypes.create_string_buffer(state, len(state)) for state in (before, after))
        return self.module.outcomes.get(self.library.probe_claim(number, first, second)), second.raw
