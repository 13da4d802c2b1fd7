"""A real Dask scheduler and workers, on loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path

from support.errands import until

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    """Its processes run in a folder of their own, so a relative path means nothing to them."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self._start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        file = folder / "scheduler.json"
        text = until(lambda: file.exists() and file.read_text().endswith("}") and file.read_text(), "it listens")
        self.address = json.loads(text)["address"]

    def _start(self, *words, path=(), **environment):
        path = [*path, Path(__file__).parent.parent]
        environment = os.environ | environment | {"PYTHONPATH": os.pathsep.join(map(str, path))}
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            command = [sys.executable, "-m", "dask", *words, *_LOOPBACK]
            self.processes.append(subprocess.Popen(command, cwd=self.folder, env=environment, stdout=log, stderr=log))
        return self.processes[-1]

    @property
    def workers(self):
        return [process for process in self.processes[1:] if process.poll() is None]

    def add_workers(self, count, **environment):
        options = ["--nthreads", "1", "--no-nanny", "--memory-limit", "2GB", "--local-directory", "."]
        workers = [self._start("worker", self.address, *options, **environment) for _ in range(count)]
        for log in (self.folder / f"{self.processes.index(one)}.log" for one in workers):
            until(lambda log=log: "Registered to" in log.read_text(), "a worker joins")

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
