"""The process beside each of a Dask worker's threads: it builds the rules once, and forks for each job.

The native libraries have globals, and forking a process that has Dask's threads is unsafe.
"""

import os
import pickle
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import attrs

from dune_model.cluster.orders import Order, Reply
from dune_model.cluster.parcels import Host, unpack
from dune_model.cluster.source import difference, manifest
from dune_model.compiler.c.native import BuildError, cache_folder, find_compiler
from dune_model.jobs import InternalError, Job, Kind, Progress, end_with, run_here
from dune_model.spec.errors import InputError
from dune_model.spec.files import Outbox

#: It holds a compiled model, which a worker that has other things to do should get back.
_IDLE_SECONDS = 60


@contextmanager
def _blaming_the_machine() -> Iterator[None]:
    try:
        yield
    except BuildError:
        if find_compiler():
            raise
        raise InputError("it has no C compiler: install one there, set its CC, or use --backend python") from None


def _run(run: Callable[[Progress], Any], outbox: Outbox, progress: Progress) -> Any:
    tempfile.tempdir = str(outbox.scratch)
    with outbox.diverting(), _blaming_the_machine():
        return run(progress)


class _Helper:
    def __init__(self) -> None:
        self.run, self.shared = "", list[Any]()

    def carry_out(self, order: Order, host: Host, progress: Progress) -> Reply:
        deadline = order.deadline and order.deadline + host.ahead
        if deadline and time.time() >= deadline:
            return Reply(None)
        if order.run != self.run:
            self.shared = unpack(order.common, host)
            for name in order.modules:
                import_module(name)
            with _blaming_the_machine():
                self.shared[-1].prepare()
            self.run = order.run
        job: Job[Any] = unpack(order.job, host, self.shared)
        with tempfile.TemporaryDirectory(prefix="dune-model-", ignore_cleanup_errors=True) as scratch:
            outbox = Outbox(Path(scratch), cache_folder())
            with closing(run_here([attrs.evolve(job, run=partial(_run, job.run, outbox))], 1, deadline)) as events:
                for kind, _, content in events:
                    if kind is Kind.NOTE:
                        progress(content)
                    elif kind is not Kind.TICK:
                        return Reply(kind, content, outbox.letters())
        return Reply(None)

    def serve(self, worker: Connection) -> None:
        """A note goes back as text, and the reply as bytes. After an error, this process is not to be trusted."""
        while worker.poll(_IDLE_SECONDS):
            source, host, order = worker.recv()
            try:
                # Each time, since a fault's copy of the rules and the C runtime are read when they are needed.
                if differs := difference(source, manifest()):
                    raise InputError(differs)
                reply = self.carry_out(pickle.loads(order), Host(*host), worker.send)
            except (InputError, InternalError) as error:
                reply = Reply(None, error)
            except Exception:
                reply = Reply(None, InternalError(traceback.format_exc()))
            is_sound = not isinstance(reply.content, Exception)
            worker.send((pickle.dumps(reply), is_sound))
            if not is_sound:
                return


def main(descriptor: int, worker: int) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # So that it ends its job, and removes its files.
    end_with(worker)
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(cache_folder() / "hypothesis")
    with suppress(EOFError, ConnectionError):
        _Helper().serve(Connection(descriptor))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
