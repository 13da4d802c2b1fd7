"""A summary of a stack as terms. The frames that a step leaves alone give the very same terms after it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from dune_model.compiler import ir
from dune_model.compiler.smt.reads import statements
from dune_model.compiler.smt.stacks import DEPTH, Fields, Fork, Pushed, Rest, Stack, Stacks
from dune_model.spec.control import Summary

#: The summary with one more frame of a kind, from its fields and the summary beneath.
Case = Callable[[int, Fields, Fields], Fields]


class Summaries:
    def __init__(self, stacks: Stacks, functions: Iterable[ir.Function]) -> None:
        self.stacks, self.t = stacks, stacks.t
        self._found: dict[Hashable, Fields] = {}
        #: No two have one name.
        self.names: dict[object, str] = {}
        #: The unknowns for what lies beneath the frames that a proof sees.
        self.deepest: dict[tuple[ir.ForFrames, Fields, Rest], Fields] = {}
        taken = Counter[str]()
        for function in functions:
            for loop in statements(function.body) if "summary" in function.name else ():
                if isinstance(loop, ir.ForFrames) and isinstance(loop.key, Summary) and loop.key not in self.names:
                    taken[name := loop.key.name] += 1
                    self.names[loop.key] = name + "'" * (taken[name] - 1)

    def of(self, loop: ir.ForFrames, extras: Fields, stack: Stack, case: Case) -> Fields:
        key = (loop.key, extras, stack)
        if key not in self._found:
            self._found[key] = self._fold(loop, extras, stack, case)
        return self._found[key]

    def _fold(self, loop: ir.ForFrames, extras: Fields, stack: Stack, case: Case) -> Fields:
        t = self.t
        if stack is None:
            return tuple(t.const(empty, cell.sort) for empty, (_, cell) in zip(loop.empty, loop.carried, strict=True))
        if isinstance(stack, Fork):
            sides = [self.of(loop, extras, side, case) for side in (stack.then, stack.otherwise)]
            return tuple([t.ite(stack.when, *pair) for pair in zip(*sides, strict=True)])
        if isinstance(stack, Pushed):
            below = self.of(loop, extras, stack.below, case)
            return case(stack.kind, stack.fields, below) if stack.kind in loop.cases else below
        if stack.level >= DEPTH:
            return self._unknown(loop, extras, stack, self.of(loop, extras, None, case))
        below, top = self.of(loop, extras, self.stacks.pop(stack), case), self.stacks.top(stack)
        rows = {kind: case(kind, self.stacks.fields(stack, kind), below) for kind in stack.kinds if kind in loop.cases}
        folded = []
        for at, kept in enumerate(below):
            kinds = ((t.is_(top, kind), rows[kind][at] if kind in rows else kept) for kind in stack.kinds)
            folded.append(name := t.named(t.choose(kinds)))
            if (name := name.args[0] if name.op == "not" else name).op == "name":
                t.kin.setdefault(name, (loop.key, at))
        return tuple(folded)

    def _unknown(self, loop: ir.ForFrames, extras: Fields, rest: Rest, empty: Fields) -> Fields:
        """Extras that are not the very same terms get unknowns of their own, which only adds possibilities."""
        t, is_empty = self.t, self.t.is_(self.stacks.top(rest), 0)
        numbers = [
            one.value if one.value is not None else f"#{self.t.layers.setdefault((one,), len(self.t.layers))}"
            for one in extras
        ]
        place = f"{self.names[loop.key]}{numbers or ''} from deep frame {rest.level}"
        deep = [self.stacks.variable(rest.world, cell, place) for _, cell in loop.carried]
        self.deepest[loop, extras, rest] = tuple(deep)
        return tuple(t.ite(is_empty, *pair) for pair in zip(empty, deep, strict=True))
