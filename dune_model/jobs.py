"""Independent jobs, each in a process of its own, so that a crash or Ctrl-C loses only what is unfinished."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

import attrs

from dune_model.spec.errors import InputError

T = TypeVar("T")
Progress = Callable[[str], None]


class InternalError(Exception):
    """The verifier itself went wrong, so the run says nothing about the rules."""


@attrs.frozen
class Job(Generic[T]):
    name: str
    run: Callable[[Progress], T]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _die_with_parent() -> None:
    """A parent that is killed cannot end its workers, so each watches for that itself."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _work(job: Job[Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    last = time.monotonic()

    def progress(text: str) -> None:
        nonlocal last
        if time.monotonic() - last > 0.5:
            last = time.monotonic()
            pipe.send(("progress", text))

    try:
        pipe.send(("done", job.run(progress)))
    except (InputError, InternalError) as error:
        pipe.send(("error", error))
    except Exception:
        pipe.send(("error", InternalError(f"{job.name}:\n{traceback.format_exc()}")))


def run_jobs(
    jobs: Sequence[Job[T]], workers: int, show: Progress, deadline: float | None
) -> Generator[tuple[int, T], None, None]:
    """Each job's number and answer, as it ends. None starts after the deadline. Closing it ends every worker."""
    # Forking hands over the compiled model as it is, patched or not.
    context = multiprocessing.get_context("fork")
    queue, finished = deque(enumerate(jobs)), 0
    running: dict[Any, tuple[int, Any]] = {}
    notes: dict[int, str] = {}
    try:
        while queue or running:
            if deadline and time.time() >= deadline:
                queue.clear()
            while queue and len(running) < workers:
                number, job = queue.popleft()
                ours, theirs = context.Pipe(duplex=False)
                process = context.Process(target=_work, args=(job, theirs), daemon=True)
                process.start()
                theirs.close()
                running[ours], notes[number] = (number, process), job.name
            show(f"{finished} of {len(jobs)} jobs done; {'; '.join(notes.values())}")
            for pipe in wait(list(running), timeout=1) if running else ():
                number, process = running[pipe]
                assert isinstance(pipe, Connection)
                try:
                    kind, payload = pipe.recv()
                except EOFError:
                    process.join()
                    raise InternalError(
                        f"{jobs[number].name}: the worker died with status {process.exitcode}"
                    ) from None
                if kind == "progress":
                    notes[number] = f"{jobs[number].name}: {payload}"
                    continue
                process.join()
                pipe.close()
                del running[pipe], notes[number]
                if kind == "error":
                    raise payload
                finished += 1
                yield number, payload
    finally:
        for _, process in running.values():
            process.kill()
            process.join()
