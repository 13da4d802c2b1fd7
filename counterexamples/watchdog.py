"""Running code that may never return. It uses a thread, since a cluster's worker gets no signals."""

import ctypes
import threading
import time
from collections.abc import Callable
from contextlib import suppress

_POLL = 0.05
#: Seconds of CPU in one poll below which the work counts as asleep.
_ASLEEP = 0.001
#: A busy call gets this many times the patience, in seconds of CPU.
_BUSY = 4


def returns(work: Callable[[], None], pulse: Callable[[], object], patience: float) -> bool:
    """False if `pulse` stands still while the work sleeps for `patience` seconds, or computes for longer.

    It counts its own polls and the CPU, not the wall clock, so a loaded or suspended machine is not taken for a hang.
    """
    errors: list[BaseException] = []
    clocks: list[int] = []

    def cpu() -> float:
        with suppress(OSError):  # The thread has just ended.
            return time.clock_gettime(clocks[0]) if clocks else time.process_time()
        return 0

    def run() -> None:
        if hasattr(time, "pthread_getcpuclockid"):
            clocks.append(time.pthread_getcpuclockid(threading.get_ident()))
        try:
            work()
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    last, asleep, busy, spent = pulse(), 0.0, 0.0, 0.0
    while asleep < patience and busy < patience * _BUSY:
        thread.join(_POLL)
        if not thread.is_alive():
            for error in errors:
                raise error
            return True
        now, beat = cpu(), pulse()
        used, spent = max(0, now - spent), now
        asleep, busy = (asleep + _POLL if used < _ASLEEP else 0, busy + used) if beat == last else (0, 0)
        last = beat
    # A sleeper stays behind: an exception that it never took would make Python 3.11 spin once anything traces.
    if asleep < patience:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
        thread.join(patience)
    return False
