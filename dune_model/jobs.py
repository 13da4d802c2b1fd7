"""Independent jobs, each in a process of its own, so that a crash or Ctrl-C loses only what is unfinished."""

import gc
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from enum import Enum, auto
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

import attrs

from dune_model.spec.errors import InputError

T = TypeVar("T")
Progress = Callable[[str], None]
#: How the reason begins for a job that ran past its own limit, and for one whose process ended without an answer.
TIMED_OUT, DIED = "timed out", "its process died"


class InternalError(Exception):
    """The verifier itself went wrong, so the run says nothing about the rules."""


class Stopped(Exception):
    """No more jobs can be run, for this reason. Those that have ended stand."""


@attrs.frozen
class Job(Generic[T]):
    """To run on a cluster, `run` must pickle: a `partial` of a module's function does. An answer always must."""

    name: str
    run: Callable[[Progress], T]
    #: It is killed after so long, with whatever it has started.
    seconds: float | None = None
    #: Its answer if it timed out or its process died, from the reason in words. The caller's process runs this.
    otherwise: Callable[[str], T] | None = None


class Kind(Enum):
    #: How far a job has got. The first, which is empty, says that it has started.
    NOTE = auto()
    ANSWER = auto()
    #: Why it will give no answer.
    LOSS = auto()
    #: Time has passed. It concerns no job, and may say what the run is waiting for.
    TICK = auto()


class Event(NamedTuple):
    kind: Kind
    number: int = -1
    content: Any = ""


Events = Generator[Event, None, None]


@attrs.define
class Gaps:
    """What is known of the jobs that have no answer, by number."""

    #: The last note of each that started.
    notes: dict[int, str] = attrs.Factory(dict)
    losses: dict[int, str] = attrs.Factory(dict)

    def explain(self, number: int, why: str) -> str:
        note = self.notes.get(number)
        return self.losses.get(number) or (f"{why} (it had got to: {note})" if note else why)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_seldom() -> None:
    """Searches keep most of the states that they copy, and Python would look through them after every few copies."""
    gc.set_threshold(100_000)


def end_with(parent: int) -> None:
    """A parent that is killed cannot end its children, so each watches for that, and ends the group that it leads."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os.killpg(os.getpid(), signal.SIGTERM)
        time.sleep(2)
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def death(status: int) -> str:
    if status >= 0:
        return f"{DIED} with status {status}"
    return f"{DIED} of signal {-status}" + ", perhaps for lack of memory" * (status == -signal.SIGKILL)


def _work(job: Job[Any], pipe: Connection, parent: int) -> NoReturn:
    last = time.monotonic()

    def progress(text: str) -> None:
        nonlocal last
        if time.monotonic() - last > 0.5:
            last = time.monotonic()
            pipe.send((Kind.NOTE, text))

    try:
        os.setpgid(0, 0)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        end_with(parent)
        collect_seldom()
        try:
            answer = job.run(progress)
            sys.stdout.flush()
            pipe.send((Kind.ANSWER, answer))
        except (InputError, InternalError) as error:
            pipe.send((None, error))
        except MemoryError:
            pipe.send((Kind.LOSS, f"{DIED} for lack of memory"))
        except Exception:
            pipe.send((None, InternalError(f"{job.name}:\n{traceback.format_exc()}")))
    finally:
        os._exit(1)  # The parent's clean-up is not for its copy to run.


class _Process:
    """A fork, which has the compiled model as it is, patched or not. It leads a group, for any C compiler it starts."""

    def __init__(self, number: int, job: Job[Any]) -> None:
        self.number, parent = number, os.getpid()
        self.limit = float("inf") if job.seconds is None else time.monotonic() + job.seconds
        self.pipe, theirs = Pipe(duplex=False)
        sys.stdout.flush()
        self.pid = os.fork()
        if not self.pid:
            _work(job, theirs, parent)
        theirs.close()
        with suppress(OSError):  # Both do it, since either may run first.
            os.setpgid(self.pid, self.pid)

    def end(self) -> int:
        os.kill(self.pid, signal.SIGKILL)
        with suppress(OSError):  # A compiler removes its temporary files on this signal.
            os.killpg(self.pid, signal.SIGTERM)
        self.pipe.close()
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def run_here(jobs: Sequence[Job[Any]], workers: int, deadline: float | None) -> Events:
    """Jobs start in their order, and none after the deadline. Closing it ends every process."""
    queue, running = deque(enumerate(jobs)), dict[Any, _Process]()
    try:
        while queue or running:
            if deadline and time.time() >= deadline:
                queue.clear()
            while queue and len(running) < workers:
                # A Ctrl-C in between would run on in the fork, or leave it off the list.
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                try:
                    process = _Process(*queue.popleft())
                    running[process.pipe] = process
                finally:
                    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
                yield Event(Kind.NOTE, process.number)
            patience = min([1, *(one.limit - time.monotonic() for one in running.values())])
            for pipe in wait(list(running), timeout=max(0, patience)) if running else ():
                number = running[pipe].number
                try:
                    kind, content = running[pipe].pipe.recv()
                except (EOFError, OSError):
                    yield Event(Kind.LOSS, number, death(running.pop(pipe).end()))
                    continue
                if kind is not Kind.NOTE:
                    running.pop(pipe).end()
                if kind is None:
                    raise content
                yield Event(kind, number, content)
            for late in [one for one in running.values() if one.limit <= time.monotonic() and not one.pipe.poll()]:
                running.pop(late.pipe).end()
                yield Event(Kind.LOSS, late.number, f"{TIMED_OUT} after {jobs[late.number].seconds:g} s")
            yield Event(Kind.TICK)
    finally:
        for process in running.values():
            process.end()


def follow(jobs: Sequence[Job[T]], events: Events, show: Progress, gaps: Gaps) -> Generator[tuple[int, T], None, None]:
    """Each job's number and answer, as it ends, wherever it runs."""
    ended = 0
    with closing(events):
        for kind, number, content in events:
            if kind is Kind.NOTE:
                gaps.notes[number] = content
            elif kind is Kind.TICK:
                notes = (f"{jobs[at].name}: {note}" if note else jobs[at].name for at, note in gaps.notes.items())
                show(f"{ended} of {len(jobs)} jobs done; {content or '; '.join(notes)}")
            else:
                why = gaps.explain(number, content) if kind is Kind.LOSS else None
                gaps.notes.pop(number, None)
                ended += 1
                if why is None:
                    yield number, content
                elif otherwise := jobs[number].otherwise:
                    yield number, otherwise(why)
                else:
                    gaps.losses[number] = why


def run_jobs(
    jobs: Sequence[Job[T]], workers: int, show: Progress, deadline: float | None
) -> Generator[tuple[int, T], None, None]:
    """On this machine, for callers that need every answer: a lost job is an error, once the others have ended."""
    gaps = Gaps()
    yield from follow(jobs, run_here(jobs, workers, deadline), show, gaps)
    for number, why in gaps.losses.items():
        raise InternalError(f"{jobs[number].name}: {why}")
