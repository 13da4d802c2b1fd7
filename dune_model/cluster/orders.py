"""What a client and a worker's helper say to each other about one job."""

from pathlib import Path
from typing import Any, NamedTuple, Protocol

from dune_model.jobs import Kind


class Shared(Protocol):
    """What the jobs of a run have in common. A helper unpacks it and prepares it once, and forks them from there."""

    def prepare(self) -> None: ...


class Order(NamedTuple):
    run: str
    #: Those that the client has loaded. Hypothesis draws on their constants, so with others it plays other games.
    modules: list[str]
    #: The things that the run's jobs share. The last is prepared.
    common: bytes
    job: bytes
    #: On the client's clock.
    deadline: float | None


class Reply(NamedTuple):
    """With no kind, the content is an error to raise, or None if the deadline came before the job could start."""

    kind: Kind | None
    content: Any = None
    #: The files that the job wrote, for the client to write: the path, the text, and whether it is durable.
    files: tuple[tuple[Path, str, bool], ...] = ()
