"""The state that breaks an obligation, in the game's own words, and only as much of it as the claim looked at."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, cast

import attrs

from dune_model.checkers.conditions import Transition
from dune_model.checkers.ground import Ground
from dune_model.compiler.layout import GAME, decode, decode_move, from_scalars
from dune_model.compiler.program import StepCode
from dune_model.compiler.smt.example import Example
from dune_model.compiler.smt.stacks import DEPTH, Fork, Rest, Stack
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import World, row
from dune_model.spec.records import record_type
from dune_model.spec.symbols import SetOf, kebab
from dune_model.spec.types import INT, ArrayType, BagType, ListType, RecordType, ScalarType, SetType, Type

#: The lines that begin with this are the rest of the state, which the claim itself did not look at.
ALSO = "also: "
_MOST = 24


@attrs.frozen
class Scene:
    """One world or two paired ones, and the step that they take."""

    worlds: Sequence[World] = ()
    code: StepCode | None = None
    steps: Sequence[Transition] = ()
    observer: Term | None = None

    def wishes(self, ground: Ground) -> list[Term]:
        """A stack that can be shown whole, and is short."""
        rests = ground.stacks.rests(self.worlds[0].stack) if self.worlds else []
        return [ground.t.is_(ground.stacks.top(rest), 0) for rest in reversed(rests[1:])]


def describe(ground: Ground, scene: Scene, example: Example, way: Term) -> list[str]:
    teller, lines = _Teller(ground, example, way), list[str]()
    if scene.observer is not None:
        lines.append(f"observer: {words(ground.program.model.rules.seats(example.value(scene.observer)))}")
    lines += teller.before(scene.worlds)
    for name, tried in zip(("", "second ") if len(scene.steps) > 1 else ("",), scene.steps, strict=False):
        assert scene.code
        by, *args = map(example.value, tried.move)
        move = decode_move(ground.program.model, scene.code.step, by, args)
        given = [f"{one.name} {words(arg)}" for one, arg in zip(scene.code.step.parameters, move.args, strict=True)]
        lines.append(f"{name}move: {words(move.by) if move.by else 'the table'}: {', '.join([move.action, *given])}")
        lines += (f"{name}{line}" for line in teller.after(tried))
    return lines + teller.also


def words(item: Any) -> str:
    if isinstance(item, SetOf):
        return f"{{{', '.join(map(words, item))}}}"
    if attrs.has(type(item)):
        fields = [(one.name, getattr(item, one.name)) for one in attrs.fields(type(item))]
        said = [f"{name} {words(part)}" for name, part in fields if part not in (None, False) and part != ()]
        return kebab(type(item).__name__) + f"({', '.join(said)})" * bool(said)
    return (
        str(getattr(item, "id", item)).lower()
        if item is None or isinstance(item, bool)
        else str(getattr(item, "id", item))
    )


def _cells(name: str, kind: Type, keys: tuple[Sequence[Any], ...] = ()) -> Iterator[tuple[str, ScalarType, list[str]]]:
    """Each cell with its type, and what each of its values is called."""
    if isinstance(kind, RecordType):
        for field, part in kind.fields.items():
            yield from _cells(f"{name}.{field}", part, keys)
    elif isinstance(kind, ArrayType):
        yield from _cells(name, kind.item, (*keys, kind.keys))
    elif isinstance(kind, ListType):
        yield from _cells(f"{name}.length", INT, keys)
        yield from _cells(f"{name}.items", kind.item, (*keys, range(kind.capacity)))
    elif isinstance(kind, BagType):
        yield from _cells(f"{name}.held", SetType(kind.sets), keys)
        yield from _cells(f"{name}.total", INT, keys)
        yield from _cells(f"{name}.counts", INT, (*keys, kind.sets.members))
    elif isinstance(kind, ScalarType):
        stem = name.removeprefix(f"{GAME}.")
        yield name, kind, [stem + "".join(f"[{words(key)}]" for key in place) for place in product(*keys)]


class _Teller:
    def __init__(self, ground: Ground, example: Example, way: Term) -> None:
        self.ground, self.example, self.value, self.layout = ground, example, example.value, ground.program.layout
        self.cells = [cell for root, kind in self.layout.roots.items() for cell in _cells(root, kind)]
        self.looked_at = set(example.decisive([way]))
        self.also: list[str] = []

    def before(self, worlds: Sequence[World]) -> list[str]:
        plain, shown, others = self.example.reach.plain.value, [], []
        for name, kind, labels in self.cells:
            is_met = any(self._is_met(name, world) for world in worlds)
            for label, *terms in (
                zip(labels, *(self._row(world, name) for world in worlds), strict=True) if is_met else ()
            ):
                is_plain = all(self.value(term) == plain(term) for term in terms)
                said = " | ".join(dict.fromkeys(words(decode(kind, self.value(term))) for term in terms))
                if not self.looked_at.isdisjoint(terms) and not (is_plain and len(labels) > 1):
                    shown.append((is_plain, f"{label} = {said}"))
                elif not is_plain:
                    others.append(f"{label} = {said}")
        shown.sort(key=lambda one: one[0])
        others = [line for _, line in shown[_MOST:]] + others
        self.also = [ALSO + "; ".join(others)] * bool(others)
        stacks = " | ".join(dict.fromkeys(self._stack(world.stack) for world in worlds))
        return [f"stack: {stacks}", *self._summaries(), f"before: {'; '.join(line for _, line in shown[:_MOST])}"]

    def after(self, tried: Transition) -> list[str]:
        changes = []
        for name, kind, labels in self.cells:
            if tried.after.cells[name] != tried.before.cells[name]:
                for label, old, new in zip(
                    labels, *(self._row(one, name) for one in (tried.before, tried.after)), strict=True
                ):
                    if self.value(old) != self.value(new):
                        changes.append(f"{label} = {self._words(kind, [new])}")
        kinds = list(self.layout.event_kinds)
        events = [self._words(record_type(kinds[one.kind]), one.fields) for one in tried.events if self.value(one.when)]
        lines = [
            f"stack after: {self._stack(tried.after.stack)}",
            f"after: {'; '.join(changes[:_MOST]) or 'no change'}",
        ]
        return lines + [f"log: {'; '.join(events)}"] * bool(events)

    def _is_met(self, name: str, world: World) -> bool:
        """Spelling out every count of every bag takes long."""
        return isinstance(world.cells[name], tuple) or any(
            key[0] == world.cells[name] for key in cast(Any, self.example.tables)
        )

    def _row(self, world: World, name: str) -> tuple[Term, ...]:
        return row(self.ground.t, self.layout, world, name)

    def _words(self, kind: Type, terms: Sequence[Term]) -> str:
        try:
            return words(from_scalars(kind, map(self.value, terms)))
        except Exception:  # After a failed check a value may be out of its range.
            return ", ".join(str(self.value(term)) for term in terms)

    def _stack(self, stack: Stack) -> str:
        stacks, frames, classes = self.ground.stacks, list[str](), list(self.layout.kinds)
        while kind := self.value(stacks.top(stack)):
            while isinstance(stack, Fork):
                stack = stack.then if self.value(stack.when) else stack.otherwise
            if isinstance(stack, Rest) and stack.level >= DEPTH:
                frames.append("...")
                break
            frames.append(self._words(record_type(classes[kind - 1]), stacks.fields(stack, kind)))
            stack = stacks.pop(stack)
        return " > ".join(reversed(frames)) or "empty"

    def _summaries(self) -> list[str]:
        """What the frames that are not shown come to."""
        said = []
        for (loop, extras, rest), terms in self.ground.encoder.executor.summaries.deepest.items():
            values = [self.value(term) for term in terms]
            if self.value(self.ground.stacks.top(rest)):
                if (
                    any(term in self.example.values or term in self.example.sets for term in terms)
                    and tuple(values) != loop.empty
                ):
                    name = self.ground.encoder.executor.summaries.names[loop.key]
                    said.append(
                        f"{name}{[*map(self.value, extras)] or ''} = {self._words(cast(Type, loop.type), terms)}"
                    )
        return [f"beneath: {'; '.join(dict.fromkeys(said))}"] * bool(said)
