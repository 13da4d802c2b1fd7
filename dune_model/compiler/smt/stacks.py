"""A frame stack as terms. Stacks share what lies beneath, so whatever a step leaves alone stays the same terms."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

import attrs

from dune_model.compiler import ir
from dune_model.compiler.layout import Layout, blank
from dune_model.compiler.smt.terms import Term, Terms

Fields = tuple[Term, ...]
#: How many of a proof's unknown frames are tied to the summaries. Beneath them a summary is just unknown.
DEPTH = 3
KIND = "kind of deep frame"


@attrs.frozen(eq=False)
class Pushed:
    below: Stack
    kind: int
    fields: Fields


@attrs.frozen(eq=False)
class Fork:
    when: Term
    then: Stack
    otherwise: Stack


@attrs.frozen(cache_hash=True)
class Rest:
    """Unknown frames, to any depth. Two worlds have the same kinds of frame, and the same public fields."""

    world: str
    level: int
    #: What its top frame may be. 0 is none.
    kinds: tuple[int, ...]


#: None is the empty stack.
Stack = Pushed | Fork | Rest | None


class Stacks:
    def __init__(self, terms: Terms, layout: Layout, public: Iterable[str] = ()) -> None:
        self.t, self.layout, self._public = terms, layout, frozenset(public)
        self._tops: dict[Stack, Term] = {}
        self._popped: dict[Stack, Stack] = {}
        self._fields: dict[tuple[Stack, int], Fields | None] = {}
        self._heights: dict[Stack, Term] = {}
        self._parents: dict[int, tuple[int, ...]] = {0: (0,)}
        self.every_kind = (0, *layout.kinds.values())
        for cls, kind in layout.kinds.items():
            fitting = (number for parent, number in {None: 0, **layout.kinds}.items() if cls.fits_on(parent))
            self._parents[kind] = self.every_kind if cls.inside is None else tuple(fitting) or (0,)

    def push(self, below: Stack, kind: int, fields: Fields) -> Stack:
        return cast(Stack, self.t.layers.setdefault((below, kind, fields), Pushed(below, kind, fields)))

    def either(self, when: Term, then: Stack, otherwise: Stack) -> Stack:
        if then == otherwise:
            return then
        if isinstance(then, Pushed) and isinstance(otherwise, Pushed) and then.kind == otherwise.kind:
            fields = tuple([self.t.ite(when, *pair) for pair in zip(then.fields, otherwise.fields, strict=True)])
            return self.push(self.either(when, then.below, otherwise.below), then.kind, fields)
        return cast(Stack, self.t.layers.setdefault((Fork, when, then, otherwise), Fork(when, then, otherwise)))

    def unknown(self, world: str, tops: tuple[int, ...], known: int = 0) -> Stack:
        """Any stack with one of these on top. `known` frames lie above it."""
        if len(tops) > 1 or known > DEPTH:
            return Rest(world, 0, tops)
        if not (kind := tops[0]):
            return None
        below = self.unknown(world, self._parents[kind], known + 1)
        return self.push(below, kind, self._unknown_fields(world, kind, f"frame {known}"))

    def rests(self, stack: Stack) -> list[Rest]:
        """The unknown frames that a proof sees, in a stack that no step has changed."""
        while isinstance(stack, Pushed):
            stack = stack.below
        return [stack, *self.rests(self.pop(stack))] if isinstance(stack, Rest) and stack.level <= DEPTH else []

    def lawful(self, stack: Stack) -> list[Term]:
        """That its unknown frames sit where they may."""
        t, facts = self.t, []
        for rest in self.rests(stack)[:-1]:
            kind, parent, alike = self.top(rest), self.top(self.pop(rest)), dict[tuple[int, ...], list[Term]]()
            for one in rest.kinds:
                alike.setdefault(self._parents[one], []).append(t.is_(kind, one))
            alike.pop(self.every_kind, None)
            fits = (
                t.implies(t.or_(*its), t.or_(*(t.is_(parent, one) for one in under))) for under, its in alike.items()
            )
            facts.append(t.and_(*fits))
        return facts

    def pop(self, stack: Stack, count: int = 1) -> Stack:
        if count == 0 or stack is None:
            return stack
        if isinstance(stack, Pushed):
            return self.pop(stack.below, count - 1)
        if stack not in self._popped:
            if isinstance(stack, Fork):
                self._popped[stack] = self.either(stack.when, self.pop(stack.then), self.pop(stack.otherwise))
            else:
                kinds = tuple(sorted(set().union(*{self._parents[kind] for kind in stack.kinds})))
                self._popped[stack] = None if kinds == (0,) else Rest(stack.world, stack.level + 1, kinds)
        return self.pop(self._popped[stack], count - 1)

    def top(self, stack: Stack) -> Term:
        """The kind of the top frame, or 0."""
        if stack is None or isinstance(stack, Pushed):
            return self.t.const(stack.kind if stack else 0)
        if stack not in self._tops:
            if isinstance(stack, Fork):
                self._tops[stack] = self.t.ite(stack.when, self.top(stack.then), self.top(stack.otherwise))
            else:
                self._tops[stack] = self.t.one_of(f"{KIND} {stack.level}", stack.kinds)
        return self._tops[stack]

    def fields(self, stack: Stack, kind: int) -> Fields:
        """Those of the top frame. Where it is of another kind, they are of no account."""
        found = self._if_on_top(stack, kind)
        blanks = (self.t.const(blank(cell), cell.sort) for cell in self.layout.frames[kind])
        return tuple(blanks) if found is None else found

    def height(self, stack: Stack) -> Term:
        """Without its unknown frames."""
        if stack not in self._heights:
            t, height = self.t, self.t.const(0)
            if isinstance(stack, Pushed):
                height = t.add(self.height(stack.below), t.const(1))
            elif isinstance(stack, Fork):
                height = t.ite(stack.when, self.height(stack.then), self.height(stack.otherwise))
            self._heights[stack] = height
        return self._heights[stack]

    def _if_on_top(self, stack: Stack, kind: int) -> Fields | None:
        if stack is None or isinstance(stack, Pushed):
            return stack.fields if stack and stack.kind == kind else None
        if (stack, kind) not in self._fields:
            found = None
            if isinstance(stack, Fork):
                then, otherwise = self._if_on_top(stack.then, kind), self._if_on_top(stack.otherwise, kind)
                if then is None or otherwise is None:
                    found = otherwise if then is None else then
                else:
                    found = tuple([self.t.ite(stack.when, *pair) for pair in zip(then, otherwise, strict=True)])
            elif kind in stack.kinds:
                found = self._unknown_fields(stack.world, kind, f"deep frame {stack.level}")
            self._fields[stack, kind] = found
        return self._fields[stack, kind]

    def _unknown_fields(self, world: str, kind: int, place: str) -> Fields:
        return tuple(self.variable(world, cell, place) for cell in self.layout.frames[kind])

    def owner(self, world: str, cell: ir.Cell) -> str:
        """Paired states share what is public."""
        return "" if cell.name in self._public else world

    def variable(self, world: str, cell: ir.Cell, place: object) -> Term:
        name, world = f"{cell.name} {place}", self.owner(world, cell)
        t = self.t
        variable = t.variable(name, cell.sort, cell.low, cell.high, world=world, is_symbol=cell.is_symbol)
        # What lies between None and the least number counts as None.
        return t.ite(t.lt(variable, t.const(cell.least)), t.const(ir.NONE), variable) if cell.least > 0 else variable
