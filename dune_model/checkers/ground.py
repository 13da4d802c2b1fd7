"""What the proofs of all rules share: the unknown states, and what is assumed of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, filterfalse

from dune_model.checkers.base_case import declared_cells
from dune_model.checkers.conditions import Encoder, Stops
from dune_model.checkers.obligations import Asker
from dune_model.checkers.pairs import Pair
from dune_model.checkers.premises import GIVEN, Fact, Premises
from dune_model.compiler import ir
from dune_model.compiler.layout import GAME, fill
from dune_model.compiler.program import Program, StepCode, compile_model
from dune_model.compiler.smt.arrays import Values
from dune_model.compiler.smt.execute import STACK
from dune_model.compiler.smt.reads import reads_of
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import World, unknown_cells
from dune_model.spec.model import Model
from dune_model.spec.properties import Form, Property, ledgers_of
from dune_model.spec.steps import Kind

#: The kinds of frame that may be on top.
Tops = tuple[int, ...]


@cache
def kept_ledgers(prop: Property) -> frozenset[type]:
    return frozenset(ledgers_of(prop.function).values() if prop.function else ())


class Ground:
    """Terms that do not depend on the rule are built once."""

    def __init__(self, program: Program, rulings: Mapping[str, str], aside: frozenset[str]) -> None:
        self.program, self.settings, self.aside = program, program.model.settings(rulings), aside
        self.claims = {prop: its for prop, its in program.claims.items() if prop.name not in aside}
        self.invariants = {prop: its for prop, its in self.claims.items() if prop.form in (Form.INVARIANT, Form.LEMMA)}
        self.encoder = Encoder(program, exact=False)
        self.t, self.stacks, layout = self.encoder.t, self.encoder.stacks, program.layout
        fixed: dict[str, list[int]] = {name: [] for name in layout.cells}
        for name, item in self.settings.items():
            fill(fixed, f"{GAME}.{name}", layout.roots[GAME].fields[name], item)
        self.fixed = self._constants(fixed)
        self._cells = {name: unknown_cells(self.stacks, name) | self.fixed for name in "ab"}
        self._cells["b"] |= {name: its for name, its in self._cells["a"].items() if its == self._cells["b"][name]}
        self._assumed: dict[tuple[str, Tops], tuple[World, Premises]] = {}
        self._own: dict[Property, tuple[str, ...]] = {}
        self._shunned: dict[tuple[Property, frozenset[str]], frozenset[str]] = {}
        # Any set of seats: a spectator, one seat, an alliance or a wider conspiracy.
        observer = self.t.variable("observer", layout.seats)
        self.pair = Pair(self.encoder, program.observations, observer) if program.observations else None
        self.asker = Asker(self.t)
        self.asker.note_common(self.assumed("a", self.stacks.every_kind)[1], [observer])

    def assumed(self, name: str, tops: Tops) -> tuple[World, Premises]:
        """Any state with one of these frames on top, and every invariant of it."""
        if (name, tops) not in self._assumed:
            world = World(self._cells[name], self.stacks.unknown(name, tops), True)
            sources = {prop.name: partial(self._stated, prop, world) for prop in self.invariants}
            lawful = Premises({GIVEN: lambda: [Fact(one) for one in self.stacks.lawful(world.stack)]})
            self._assumed[name, tops] = world, Premises(sources, [lawful])
        return self._assumed[name, tops]

    def kept(self, after: World, form: Form) -> Premises:
        """The lemmas, or the other invariants, that a step keeps without any ledger."""
        return self._of_after(after, (prop for prop in self.invariants if prop.form is form and not prop.follows))

    def implied(self, after: World) -> Premises:
        """What follows from both kinds."""
        return self._of_after(after, (prop for prop in self.invariants if prop.follows))

    def grounds_for(self, corollary: Property) -> list[str]:
        """No corollary may rest on itself, and one that reads no ledger must hold before any monitor has run."""
        every = list(self.invariants)
        others = [prop for at, prop in enumerate(every) if not prop.follows or at < every.index(corollary)]
        return [prop.name for prop in others if kept_ledgers(corollary) or not kept_ledgers(prop)]

    def start(self) -> tuple[World, list[Term]]:
        """Any state that play may begin in."""
        cells = self._cells["a"] | self._constants(declared_cells(self.program)) | self.fixed
        world = World(cells, self.stacks.unknown("a", self.stacks.every_kind), True)
        claims = self.encoder.run(self.program.start, [world]).stops if self.program.start else []
        return world, [*self.stacks.lawful(world.stack), *self.passed(claims)]

    def tops(self, code: StepCode) -> Tops:
        """On any other frame the gate refuses the move, for a reason that the kind of frame alone decides."""
        if code.frame is not None:
            return (code.frame,)
        assert code.step.kind is Kind.ANYTIME
        return tuple(kind for cls, kind in self.program.layout.kinds.items() if hasattr(cls, "waits_for")) or (0,)

    def open_tops(self, code: StepCode) -> Tops:
        """Those on which it is not plainly refused."""

        def is_refused(kind: int) -> bool:
            move = self.encoder.move(code, "a")
            stops = self.encoder.step(self.assumed("a", (kind,))[0], code, move, guards_only=True).ending.stops
            return any(when is self.t.true and outcome.refusal for when, outcome in stops)

        tops = self.tops(code)
        return tops if len(tops) == 1 else tuple(filterfalse(is_refused, tops)) or tops

    def sole_actor(self, world: World, code: StepCode) -> Term | None:
        """The gate refuses any other seat, for a reason that who is waited for alone decides."""
        if code.step.kind is Kind.ANYTIME:
            return None
        (waiting,) = self.encoder.run(self.program.waiting, [world]).results
        if waiting.op == "single" and 0 <= waiting.args[0].low <= waiting.args[0].high < waiting.sort:
            return waiting.args[0]
        return self.t.first(waiting) if waiting.may.bit_count() == 1 else None

    def own(self, prop: Property) -> tuple[str, ...]:
        """The invariants that it is likeliest to need: itself, and those about its ledgers."""
        if prop not in self._own:
            others = (one.name for one in self.invariants if kept_ledgers(one) & kept_ledgers(prop) and one is not prop)
            self._own[prop] = (prop.name, *others)
        return self._own[prop]

    def shunned(self, prop: Property, doubted: frozenset[str]) -> frozenset[str]:
        """Its last resort. What is said of one monitor's ledger is seldom of help to another."""
        if (prop, doubted) not in self._shunned:
            others = (
                one for one in self.invariants if kept_ledgers(one) and not kept_ledgers(one) & kept_ledgers(prop)
            )
            self._shunned[prop, doubted] = doubted.union(one.name for one in others) - set(self.own(prop))
        return self._shunned[prop, doubted]

    def cells_read(self, prop: Property) -> set[str] | None:
        """None for a property that is no function."""
        if prop not in self.claims:
            return None
        reads = reads_of(self.claims[prop])
        return {*chain(*reads.cells), *[STACK] * any(reads.stacks)}

    def passed(self, stops: Stops) -> list[Term]:
        return [self.t.not_(when) for when, _ in stops]

    def _of_after(self, after: World, props: Iterable[Property]) -> Premises:
        sources = {prop.name: partial(self._stated, prop, after) for prop in props if not kept_ledgers(prop)}
        return Premises(sources, are_late=True)

    def _stated(self, prop: Property, world: World) -> list[Fact]:
        stops = self.encoder.run(self.claims[prop], [world]).stops
        return [Fact(self.t.not_(when), prop.name, outcome.text) for when, outcome in stops]

    def _constants(self, values: Mapping[str, Sequence[int]]) -> dict[str, Values]:
        cells: dict[str, ir.Cell] = self.program.layout.cells
        return {name: tuple(self.t.const(one, cells[name].sort) for one in its) for name, its in values.items() if its}


@lru_cache(maxsize=2)
def ground_of(model: Model, rulings: tuple[tuple[str, str], ...], aside: frozenset[str]) -> Ground:
    return Ground(compile_model(model), dict(rulings), aside)
