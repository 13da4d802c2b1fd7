"""What must hold of a game, and the properties that every game gets."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from functools import cache
from typing import Any, get_type_hints, overload

import attrs

from dune_model.spec.errors import ModelError
from dune_model.spec.steps import Fn, Function, Step, parameter_names
from dune_model.spec.symbols import SetOf, kebab


class Family(StrEnum):
    CONSERVATION = "conservation"
    EXACTLY_ONCE = "exactly-once"
    PROGRESS = "progress"
    SECRECY = "secrecy"
    RULE = "rule"
    REACH = "reach"


class Form(Enum):
    INVARIANT = auto()
    MONITOR = auto()
    LEMMA = auto()
    BUILT_IN = auto()


@attrs.frozen(eq=False)
class Property:
    name: str
    family: Family
    about: str
    form: Form = Form.BUILT_IN
    function: Function | None = None
    #: For a monitor of some steps only, whether a step is one of them.
    falls_on: Callable[[Step], bool] | None = None
    #: It is proved once, from the other invariants of the same state, and not step by step.
    follows: bool = False
    is_measure: bool = False

    @property
    def is_searched(self) -> bool:
        """Lemmas and measures are for proofs, so searches do not pay for them."""
        return self.form is not Form.LEMMA and not self.is_measure

    def judges(self, step: Step) -> bool:
        return self.falls_on is None or self.falls_on(step)

    def __str__(self) -> str:
        return f"{self.family}/{self.name}"


BOUNDS = Property("in-bounds", Family.CONSERVATION, "No count, index or frame leaves its declared bounds.")
REFUSALS = Property(
    "refusals-change-nothing",
    Family.EXACTLY_ONCE,
    "A move that is not on offer is refused, and leaves no trace in the state or the log.",
)
RELOADS = Property("reloads-change-nothing", Family.EXACTLY_ONCE, "A game saved and loaded goes on the same.")
DEADLOCK = Property(
    "no-deadlock", Family.PROGRESS, "Whoever is waited for has an accepted move, any-time actions aside."
)
LIVELOCK = Property("no-livelock", Family.PROGRESS, "Play is never trapped among states that cannot end.")
CHAINS = Property("chains-end", Family.PROGRESS, "Automatic steps and responses never return to a state.")
#: Only of a model with bots, and only where they play.
BOTS = Property("bots-are-accepted", Family.PROGRESS, "A bot answers when it is waited for, and is never refused.")
TIMING = Property("reaction-timing", Family.SECRECY, "Paired states wait for the same seats.")
VIEWS = Property("same-view", Family.SECRECY, "Paired states give the observer the same view.")
OPTIONS = Property("same-options", Family.SECRECY, "Paired states accept a move alike, unless it attests what differs.")
RELEASES = Property(
    "lawful-release", Family.SECRECY, "A step that looks the same leaves states paired, with the same log."
)
UNSEEN = Property("unseen-steps", Family.SECRECY, "A step that the observer cannot see changes nothing for it.")
#: The properties of two paired states.
PAIRED = (TIMING, VIEWS, OPTIONS, RELEASES, UNSEEN)


class Specification:
    """The trusted statements about a game, written in the rule language with `claim`.

    Functions ask for what they need by parameter name: `game`, or `before`, `after` and `log`. Any other
    parameter is a ledger: a `@state` class with defaults, in which one monitor keeps its own count.
    """

    def __init__(self, *, chains_end: bool = True) -> None:
        self.chains_end = chains_end
        self.properties: list[Property] = []
        self.goals: dict[str, Function] = {}
        self.censuses: dict[str, Function] = {}
        self.witnesses: dict[tuple[Function, str], Function] = {}
        self.start: Function | None = None
        self.rest_as_declared = False

    def always(self, family: Family, *, follows: bool = False) -> Callable[[Fn], Fn]:
        """Claims about every reachable state. With `follows`, the other invariants and lemmas imply them."""
        return self._adder(family, Form.INVARIANT, follows=follows)

    def monitor(self, family: Family, *, of: Callable[[Step], bool] | None = None) -> Callable[[Fn], Fn]:
        """Claims about every step, or about those that `of` picks."""
        return self._adder(family, Form.MONITOR, falls_on=of)

    def lemma(self, family: Family, *, follows: bool = False) -> Callable[[Fn], Fn]:
        """An invariant that only makes the others inductive. Proofs prove it; searches leave it out."""
        return self._adder(family, Form.LEMMA, follows=follows)

    def measure(self, falls_on: Callable[[Step], bool]) -> Callable[[Fn], Fn]:
        """A monitor of some steps only, which claims that they cannot go on for ever. Searches leave it out."""
        return self._adder(Family.PROGRESS, Form.MONITOR, falls_on=falls_on, is_measure=True)

    def witness(self, step: Function, **arguments: Function) -> None:
        """The value to try for each of these arguments, when a proof looks for a move that the step accepts.

        The functions ask for what options may ask for. None is trusted, since the move must still pass the guards.
        """
        if stray := arguments.keys() - set(parameter_names(step)):
            raise ModelError(f"{step.__name__} has no argument {min(stray)!r} to give a witness for")
        self.witnesses |= {(step, name): function for name, function in arguments.items()}

    def sometimes(self, function: Fn) -> Fn:
        """A condition on a step, for scenarios to name as a goal."""
        self.goals[kebab(function.__name__)] = function
        return function

    def census(self, function: Fn) -> Fn:
        """A set of symbols that a step uses. Sampled games gather them, to name the members that none used."""
        self.censuses[kebab(function.__name__)] = function
        return function

    @overload
    def at_start(self, function: Fn, /) -> Fn: ...

    @overload
    def at_start(self, /, *, rest_as_declared: bool) -> Callable[[Fn], Fn]: ...

    def at_start(self, function: Function | None = None, /, *, rest_as_declared: bool = False) -> Function:
        """Claims about every starting position. Proofs begin from any state that meets them.

        With `rest_as_declared`, a field that the claims never read has the default that its class declares.
        """

        def add(function: Fn) -> Fn:
            self.start, self.rest_as_declared = function, rest_as_declared
            return function

        return add(function) if function else add

    def _adder(self, family: Family, form: Form, **more: Any) -> Callable[[Fn], Fn]:
        def add(function: Fn) -> Fn:
            about = " ".join((function.__doc__ or "").split("\n\n")[0].split())
            self.properties.append(Property(kebab(function.__name__), family, about, form, function, **more))
            return function

        return add


def counted_by(census: Function) -> type[SetOf[Any]]:
    sets: type[SetOf[Any]] = get_type_hints(census)["return"]
    return sets


@cache
def ledgers_of(function: Function) -> dict[str, type]:
    hints = get_type_hints(function)
    given = ("game", "before", "after", "log")
    return {name: hints[name] for name in parameter_names(function) if name not in given}
