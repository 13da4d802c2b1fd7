"""Running code that may never return. It uses a thread, since a cluster's worker gets no signals."""

import ctypes
import threading
import time
from collections.abc import Callable

_POLL = 0.05
#: Seconds of CPU in one poll below which the process counts as asleep.
_ASLEEP = 0.001
#: A busy call gets this many times the patience, in seconds of CPU.
_BUSY = 4


def returns(work: Callable[[], None], pulse: Callable[[], object], patience: float) -> bool:
    """False if `pulse` stands still while the process sleeps for `patience` seconds, or computes for longer.

    It counts its own polls and the CPU, not the wall clock, so a loaded or suspended machine is not taken for a hang.
    """
    errors: list[BaseException] = []

    def run() -> None:
        try:
            work()
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    last, asleep, busy = pulse(), 0.0, 0.0
    while asleep < patience and busy < patience * _BUSY:
        began = time.process_time()
        thread.join(_POLL)
        if not thread.is_alive():
            for error in errors:
                raise error
            return True
        used, beat = time.process_time() - began, pulse()
        asleep, busy = (asleep + _POLL if used < _ASLEEP else 0, busy + used) if beat == last else (0, 0)
        last = beat
    # This ends a loop. A thread that waits for a lock stays behind, and costs nothing.
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
    return False
