"""The Dask task: it passes an order to its thread's helper, and ends that when the order is withdrawn.

It never opens an order, so a worker that was started before dune-model was updated needs no restart.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Pipe
from typing import Any

import distributed
from distributed.system import MEMORY_LIMIT

from dune_model.cluster.source import Manifest

_threads = threading.local()


def clock() -> float:
    """The client and the workers each compare their own with the scheduler's."""
    return time.time()


class _Helper:
    def __init__(self, purpose: object) -> None:
        self.purpose = purpose
        self.pipe, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-P", "-m", "dune_model.cluster.helper", str(theirs.fileno()), str(os.getpid())]
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()], start_new_session=True
            )
        threading.Thread(target=self.process.wait, daemon=True).start()  # An idle one ends by itself.

    def end(self) -> int:
        for sign in (signal.SIGTERM, signal.SIGKILL):
            if self.process.poll() is None:
                with suppress(OSError, subprocess.TimeoutExpired):
                    os.killpg(self.process.pid, sign)
                    self.process.wait(2)
        self.pipe.close()
        return self.process.wait()


def _helper_for(purpose: object) -> _Helper:
    helper: _Helper | None = getattr(_threads, "helper", None)
    if helper and (helper.purpose != purpose or helper.process.poll() is not None):
        helper.end()
        helper = None
    _threads.helper = helper = helper or _Helper(purpose)
    return helper


def _is_wanted(worker: Any, key: object) -> bool:
    """Dask cannot stop a thread, but it marks the task when its client cancels it or goes away."""
    task = worker.state.tasks.get(key)
    return task is not None and task.state != "cancelled" and not worker.status.name.startswith("clos")


def relay(
    source: Manifest, rules: str, order: bytes, behind: float, topic: str, number: int
) -> tuple[str, bytes | int]:
    """The worker's address, with the helper's reply, or its status if it died.

    `behind` is how far the client's clock is behind the scheduler's. `rules` tells one subject from another.
    """
    worker: Any = distributed.get_worker()
    key, helper, is_sound = worker.get_current_task(), _helper_for((source, rules)), False
    host = (behind - worker.scheduler_delay, worker.memory_manager.memory_limit or MEMORY_LIMIT, worker.state.nthreads)
    try:
        helper.pipe.send((source, host, order))
        while _is_wanted(worker, key):
            if helper.pipe.poll(0.1):
                message = helper.pipe.recv()
                if not isinstance(message, str):
                    reply, is_sound = message
                    return worker.address, reply
                worker.log_event(topic, (number, message))
    except (EOFError, OSError):
        return worker.address, helper.end()
    finally:
        if not is_sound:
            helper.end()
    raise distributed.Reschedule  # If the worker is closing, another takes it. If it was cancelled, none does.
