"""What a search starts from, how far it may go, and what it must reach."""

from collections.abc import Mapping
from typing import Any

import attrs

from dune_model.spec.steps import Kind, Move, Parameter, Step
from dune_model.spec.symbols import Symbol
from dune_model.spec.types import symbol_of

#: One starting position, in the model's own words and as plain JSON.
Setup = dict[str, Any]
DEFAULT_DEPTH = 7


@attrs.frozen
class Scope:
    """Limits on the moves that a search tries. They never change what the rules accept."""

    #: The highest value tried for an integer argument of this name.
    most: dict[str, int] = attrs.Factory(dict)
    #: What chance may draw. When none of these is left, it draws its first option.
    draws: tuple[Symbol, ...] = ()
    #: Pairs of action and seat that are not tried. A seat of None is every seat.
    without: frozenset[tuple[str, Symbol | None]] = frozenset()
    #: The options tried for a player's argument of this name. When none is on offer, the first is tried.
    only: dict[str, tuple[Symbol, ...]] = attrs.Factory(dict)

    def allows(self, action: str, by: Symbol | None) -> bool:
        return not self.without or not ((action, by) in self.without or (action, None) in self.without)

    def highest(self, argument: str, bound: int) -> int:
        return min(bound, self.most.get(argument, bound))

    def favoured(self, step: Step, parameter: Parameter) -> int:
        """The options to try, as the bits of a set. Zero is no limit."""
        listed = self.draws if step.kind is Kind.CHANCE else self.only.get(parameter.name, ())
        if not listed or not parameter.options:
            return 0
        symbol = symbol_of(parameter.type)
        return sum({one.bit for one in listed if type(one) is symbol})


UNLIMITED = Scope()


@attrs.frozen
class Condition:
    """A scalar in the state equals `value`; a set contains it."""

    path: tuple[str | Symbol, ...]
    value: Any


@attrs.frozen
class Goal:
    """A step that meets every part given. It shows that a scenario tests what it is meant to."""

    name: str
    action: str | None = None
    by: Symbol | None = None
    when: str | None = None  # a `sometimes` of the specification
    after: tuple[Condition, ...] = ()
    waived: str | None = None  # the ruling under which it does not apply
    claims: tuple[str, ...] = ()  # the ids of the requirements whose situation it shows
    unless: tuple[tuple[str, str], ...] = ()  # every ruling and alternative that would waive it

    def waived_by(self, rulings: Mapping[str, str]) -> str | None:
        return next((f"{name}={choice}" for name, choice in self.unless if rulings.get(name) == choice), None)


@attrs.frozen
class Scenario:
    name: str
    setups: tuple[Setup, ...]
    about: str = ""
    opening: tuple[Move, ...] = ()
    scope: Scope = UNLIMITED
    goals: tuple[Goal, ...] = ()
    #: The rulings that the scenario and the command line chose.
    rulings: dict[str, str] = attrs.Factory(dict)
    #: Every limit in words, to be shown beside the verdicts.
    limits: tuple[str, ...] = ()
    #: Transitions that bounded search looks ahead, where the user has chosen.
    depth: int | None = None
    #: Whether its opening was written for other rulings than these.
    is_overruled: bool = False
    #: What else an opening move may mean, by its place, as when it names one of several like cards.
    stand_ins: dict[int, tuple[Move, ...]] = attrs.Factory(dict)
