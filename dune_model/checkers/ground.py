"""What the proofs of all rules share: the unknown states, and what is assumed of them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from dune_model.checkers.conditions import Encoder, Pair, Stops
from dune_model.checkers.obligations import GIVEN, Asker, Premises
from dune_model.compiler import ir
from dune_model.compiler.layout import GAME, cells_of, fill
from dune_model.compiler.program import Program, StepCode, compile_model
from dune_model.compiler.smt import arrays
from dune_model.compiler.smt.reads import reads_of
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.terms import Term, reachable
from dune_model.compiler.smt.world import Tops, World, arbitrary
from dune_model.spec.model import Model
from dune_model.spec.policy import Who
from dune_model.spec.properties import (
    VIEWS,
    Form,
    Property,
    ledgers_of,
)
from dune_model.spec.steps import Kind
from dune_model.spec.survey import Budget
from dune_model.spec.types import Type

#: The limit for one question of an obligation, in Z3's own steps.
EFFORT = 4_000_000
#: The fewest frames that a proof sees.
LEAST_FRAMES = 2


def kept_ledgers(prop: Property) -> set[type]:
    return set(ledgers_of(prop.function).values()) if prop.function else set()


def joined(*parts: Premises) -> Premises:
    joined: Premises = {}
    for part in parts:
        for name, facts in part.items():
            joined[name] = joined.get(name, []) + facts
    return joined


class Ground:
    """The terms that all rules share. Invariants that do not read the stack are encoded once."""

    def __init__(self, program: Program, rulings: Mapping[str, str], aside: frozenset[str]) -> None:
        self.program, self.settings, self.aside = program, program.model.settings(rulings), aside
        self.claims = {prop: its for prop, its in program.claims.items() if prop.name not in aside}
        self.encoder = Encoder(program, exact=False)
        self._ledgers = {prop.name: kept_ledgers(prop) for prop in program.claims}
        #: Those that look at the stack after a step. A ledger's claims stay together.
        self.on_stack = {prop for prop, its in self.claims.items() if reads_of(its).stacks[-1] or kept_ledgers(prop)}
        self.t, observations = self.encoder.t, program.observations
        self.widest = max((var.sort for function in program.functions for var in function.variables), default=0)
        # Any set of seats: a spectator, one seat, an alliance or a wider conspiracy.
        observer = self.t.variable("observer", program.layout.seats)
        self.pair = Pair(self.encoder, observations, observer) if observations else None
        first, second = (self.assumed(name, (0,))[0] for name in "ab")
        if self.pair:
            self.pair.paired(first, second, [])
        seated = reachable(self.encoder.run(program.seated, [first]).results)
        #: Ways for views to differ that are ruled out, with the invariants used, and the premises that were given.
        self.alike_views: dict[Term, frozenset[str]] = {}
        self.given_for_views: dict[str, set[Term]] = {}
        #: Nearly every premise is about who is seated or who observes.
        self.common = [observer, *(term for term in seated if term.op == "var")]

    def compare_views(self, budget: Budget) -> None:
        """Most of a view is the same terms on every frame. Those are compared once, with premises that are too."""
        if self.pair is None or self.alike_views:
            return
        (first, premises), (second, more) = (self.assumed(name, (0,)) for name in "ab")
        both = joined(premises, more, {GIVEN: self.pair.paired(first, second, [])})
        anywhere = {fact for name in "ab" for facts in self.assumed(name, None)[1].values() for fact in facts}
        both = {name: [fact for fact in facts if name == GIVEN or fact in anywhere] for name, facts in both.items()}
        asker = Asker(self.encoder.counter, self.widest, EFFORT, budget)
        asker.common = self.common
        for way in dict.fromkeys(self.pair.observed(first, second)[VIEWS]):
            if (found := asker.ask(VIEWS.name, [way], [], both)).answer is Answer.IMPOSSIBLE:
                self.alike_views[way] = found.uses
        self.given_for_views = {name: set(facts) - {self.t.true} for name, facts in both.items()}

    def world(
        self, name: str, top: Tops, ledgers: Mapping[str, object], window: int = LEAST_FRAMES
    ) -> tuple[World, Term]:
        layout, observations = self.program.layout, self.program.observations
        world, lawful = arbitrary(
            self.t, layout, name, top, observations.public_cells if observations else None, window
        )
        fixed: list[tuple[str, Type, object]] = [(root, layout.roots[root], kept) for root, kept in ledgers.items()]
        fixed += [(f"{GAME}.{name}", layout.roots[GAME].fields[name], item) for name, item in self.settings.items()]
        values: dict[str, list[int]] = {cell: [] for cell in layout.cells}
        for root, kind, item in fixed:
            fill(values, root, kind, item)
        for cell, numbers in values.items():
            if numbers:
                world.cells[cell] = tuple(self.t.const(number, layout.cells[cell].sort) for number in numbers)
        return world, lawful

    def assumed(self, name: str, top: Tops, window: int = LEAST_FRAMES) -> tuple[World, Premises]:
        world, lawful = self.world(name, top, {}, window)
        premises = {prop.name: self.passed(self.encoder.run(its, [world]).stops) for prop, its in self.invariants()}
        return world, premises | {GIVEN: [lawful]}

    def tops(self, code: StepCode) -> Tops:
        """On any other frame the gate refuses the move, for a reason that the kind of frame alone decides."""
        if code.frame is not None:
            return (code.frame,)
        assert code.step.kind is Kind.ANYTIME
        return tuple(kind for cls, kind in self.program.layout.kinds.items() if hasattr(cls, "waits_for")) or (0,)

    def sole_actor(self, world: World, code: StepCode) -> Term | None:
        """The gate refuses any other seat, for a reason that who is waited for alone decides."""
        (waiting,) = self.encoder.run(self.program.waiting, [world]).results
        if code.step.kind is Kind.ANYTIME:
            return None
        if waiting.op == "single" and 0 <= waiting.args[0].low <= waiting.args[0].high < waiting.sort:
            return waiting.args[0]
        return self.t.first(waiting) if waiting.may.bit_count() == 1 else None

    def seen_alike(self, seat: Term, first: World, second: World) -> World:
        """The second world with the first one's terms for a seat's secrets. For that seat they are equal."""
        t, model, twin = self.t, self.program.model, second.copy()
        assert model.policy
        for field in model.policy.fields(model.rules.state, model.rules):
            for cell in cells_of(".".join((GAME, *field.path)), field.type) if field.to is Who.OWNER else ():
                if len(cell.shape) == 1:
                    mine = arrays.load(t, cell, first.cells[cell.name], (seat,))
                    twin.cells[cell.name] = arrays.store(
                        t, cell, second.cells[cell.name], (seat,), t.true, mine, lazy=True
                    )
        return twin

    def bears_on(self, invariant: str, prop: Property) -> bool:
        kept = self._ledgers.get(invariant)
        return not kept or bool(kept & self._ledgers.get(prop.name, set()))

    def invariants(self) -> Iterator[tuple[Property, ir.Function]]:
        return ((prop, its) for prop, its in self.claims.items() if prop.form is not Form.MONITOR)

    def passed(self, stops: Stops) -> list[Term]:
        return [self.t.not_(when) for when, _ in stops]


@lru_cache(maxsize=2)
def ground_of(model: Model, rulings: tuple[tuple[str, str], ...], aside: frozenset[str]) -> Ground:
    return Ground(compile_model(model), dict(rulings), aside)
