"""Proofs by induction, one rule at a time, from any state with a stack of any depth (docs/proofs.md)."""

import time
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

import attrs

from dune_model.checkers.conditions import Breaks, Encoder, Pair, Stops, Transition, deep_terms, is_encoded
from dune_model.compiler import ir
from dune_model.compiler.layout import GAME, fill
from dune_model.compiler.program import Program, StepCode, compile_model
from dune_model.compiler.smt.focus import Focus
from dune_model.compiler.smt.solver import Answer, Solver, Translation
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import World, arbitrary, same_game
from dune_model.spec.errors import ModelError
from dune_model.spec.model import Model
from dune_model.spec.properties import BOUNDS, DEADLOCK, PAIRED, RELEASES, VIEWS, Form, Property
from dune_model.spec.steps import location
from dune_model.spec.survey import OUT_OF_TIME, Budget
from dune_model.spec.symbols import kebab
from dune_model.spec.types import Type

START, EMPTY = "the start", "an empty stack"
#: Limits in Z3's own steps. Each encoding gets a quick try before any gets a long one.
_QUICK, _LONG = 12_000_000, 300_000_000
_WIDE = 16


@attrs.frozen
class Failure:
    property: str
    rule: str
    where: str
    why: str


@attrs.define
class Proof:
    """The obligations of one rule."""

    rule: str
    obligations: int = 0
    seconds: float = 0.0
    failures: list[Failure] = attrs.Factory(list)
    #: Whether the premises can be met at all, and by two different paired states. None where not asked.
    can_fire: bool | None = None
    can_differ: bool | None = None


def rules_of(model: Model) -> list[str]:
    """The parts of a proof: the start, each step, and the states that each kind of frame can be on top of."""
    rules = [*(step.name for step in model.rules.steps), *map(_waiting_in, model.rules.frames), EMPTY, START]
    if len(set(rules)) < len(rules):
        raise ModelError(f"two frames of {model.name} have one name: rename one")
    return rules


def _waiting_in(frame: type) -> str:
    return f"waiting in {kebab(frame.__name__)}"


def provable(model: Model) -> list[Property]:
    return [prop for prop in model.properties if is_encoded(prop)]


def is_assumed(prop: Property) -> bool:
    """Whether other obligations rest on it. Those are always proved, even if their family is skipped."""
    return prop.function is not None or prop is BOUNDS


@deep_terms()
def prove_rule(model: Model, rulings: Mapping[str, str], rule: str, wanted: list[Property], budget: Budget) -> Proof:
    began = time.perf_counter()
    prover = _Prover(compile_model(model), rulings, Proof(rule), wanted, budget)
    frames = {_waiting_in(cls): kind for cls, kind in prover.program.layout.kinds.items()} | {EMPTY: 0}
    if rule == START:
        prover.start()
    elif rule in frames:
        prover.states(frames[rule])
    else:
        prover.step(next(code for code in prover.program.steps if code.step.name == rule))
    prover.proof.seconds = time.perf_counter() - began
    return prover.proof


class _Prover:
    def __init__(
        self, program: Program, rulings: Mapping[str, str], proof: Proof, wanted: list[Property], budget: Budget
    ) -> None:
        self.program, self.rulings, self.proof, self.wanted, self.budget = (program, rulings, proof, wanted, budget)
        self.encoder = Encoder(program, exact=False)
        self.t = self.encoder.t
        self.where = ""
        self._exact = Translation()
        self._integers = Translation(integers=True)
        self._focused: list[Translation] = []
        self._widest = max((cell.sort for cell in program.layout.cells.values()), default=0)
        if self._widest > _WIDE:
            self._focused.append(Translation(focus=Focus(self.t, self._widest), integers=True))

    def start(self) -> None:
        ledgers = {ledger.__name__: ledger() for ledger in self.program.model.ledgers}
        world, lawful = self._world("a", None, ledgers)
        premises = [lawful]
        if self.program.start:
            premises += [self.t.not_(when) for when, _ in self.encoder.run(self.program.start, [world]).stops]
        self.proof.can_fire = self._is_possible(premises)
        for prop, stops in self._invariants(world):
            self._oblige(prop, premises, stops)

    def states(self, top: int) -> None:
        world, premises = self._assumed("a", top)
        stuck, stops = self.encoder.deadlock(world, "a")
        steps = [code.step for code in self.program.steps if code.frame == top]
        self.where = min((location(step.function) for step in steps), default="")
        self._oblige(BOUNDS, premises, stops)
        self._refute({DEADLOCK: [stuck]}, premises, "whoever is waited for may have no accepted move")
        if self._pair:
            stops_of_policy: list[Term] = []
            other, more = self._assumed("b", top)
            paired = self._pair.paired(world, other, stops_of_policy)
            self._refute({VIEWS: stops_of_policy}, premises + more, "the policy itself can fail")
            self._refute(self._pair.observed(world, other), premises + more + paired, "paired states can differ in it")

    def step(self, code: StepCode) -> None:
        encoder, t = self.encoder, self.t
        self.where = location(code.step.function)
        world, premises = self._assumed("a", code.frame)
        move = encoder.move(code, "a")
        tried = encoder.step(world, code, move)
        self._focus_on(tried)
        accepted = [*premises, tried.ending.accepted]
        self._oblige(BOUNDS, premises, tried.ending.breaches)
        self._oblige(BOUNDS, accepted, self._changed_settings(world, tried.after))
        after = tried.after.copy()
        for prop, function in self.program.claims.items():
            if prop.form is Form.MONITOR:
                self._oblige(prop, accepted, encoder.run(function, [world, after], log=tried.events).stops)
        for prop, stops in self._invariants(after):
            self._oblige(prop, accepted, stops)

        if self._pair:
            other, more = self._assumed("b", code.frame)
            both = premises + more + self._pair.paired(world, other, [])
            twin = encoder.step(other, code, encoder.move(code, "b", move[0]))
            self._focus_on(tried, twin)
            self._refute(
                self._pair.answered(code, tried, other), both, "paired states can answer this move differently"
            )
            self._refute(
                self._pair.stepped(code, tried, twin), both, "this step can show more than the policy releases"
            )
            if RELEASES in self.wanted:
                alike = [tried.ending.accepted, twin.ending.accepted, self._pair.look_alike(code, tried, twin)]
                self.proof.can_differ = self._is_possible([*both, *alike, t.not_(same_game(t, world, other))])
        self.proof.can_fire = self.proof.can_differ or self._is_possible(accepted)

    @cached_property
    def _pair(self) -> Pair | None:
        observations = self.program.observations
        if observations is None or not any(prop in PAIRED for prop in self.wanted):
            return None
        # Any set of seats: a spectator, one seat, an alliance or a wider conspiracy.
        return Pair(self.encoder, observations, self.t.variable("observer", self.program.layout.seats))

    def _world(self, name: str, top: int | None, ledgers: Mapping[str, object]) -> tuple[World, Term]:
        layout, observations = self.program.layout, self.program.observations
        world, lawful = arbitrary(self.t, layout, name, top, observations.public_cells if observations else None)
        settings = self.program.model.settings(self.rulings)
        fixed: list[tuple[str, Type, object]] = [(root, layout.roots[root], kept) for root, kept in ledgers.items()]
        fixed += [(f"{GAME}.{field}", layout.roots[GAME].fields[field], item) for field, item in settings.items()]
        values: dict[str, list[int]] = {cell: [] for cell in layout.cells}
        for root, kind, item in fixed:
            fill(values, root, kind, item)
        for cell, numbers in values.items():
            if numbers:
                world.cells[cell] = tuple(self.t.const(number, layout.cells[cell].sort) for number in numbers)
        return world, lawful

    def _changed_settings(self, before: World, after: World) -> Stops:
        """Every obligation takes the settings as constants, so no step may change one."""
        t, outcome = self.t, ir.Outcome(False, "a setting changes during play")
        cells = [(values, after.cells[name]) for name, values in before.cells.items()]
        pairs = [pair for old, new in cells for pair in zip(old, new, strict=True) if pair[0].value is not None]
        return [(t.not_(t.eq(*pair)), outcome) for pair in pairs]

    def _assumed(self, name: str, top: int | None) -> tuple[World, list[Term]]:
        world, lawful = self._world(name, top, {})
        return world, [lawful, *(self.t.not_(when) for _, stops in self._invariants(world) for when, _ in stops)]

    def _invariants(self, world: World) -> Iterator[tuple[Property, Stops]]:
        for prop, function in self.program.claims.items():
            if prop.form is not Form.MONITOR:
                yield prop, self.encoder.run(function, [world]).stops

    def _oblige(self, prop: Property, premises: list[Term], stops: Stops) -> None:
        """None of the stops can apply. Those that the step left as they were are premises already."""
        known = set(premises)
        stops = [(when, outcome) for when, outcome in stops if self.t.not_(when) not in known]
        if solver := self._counterexample(prop, premises, [when for when, _ in stops]):
            outcome = next(outcome for when, outcome in stops if solver.value(when))
            self._fail(prop, f"it may be that {outcome.text}{f' ({outcome.where})' if outcome.where else ''}")

    def _refute(self, breaks: Breaks, premises: list[Term], why: str) -> None:
        for prop, ways in breaks.items():
            if prop in self.wanted and self._counterexample(prop, premises, ways):
                self._fail(prop, why)

    def _counterexample(self, prop: Property, premises: list[Term], ways: list[Term]) -> Solver | None:
        self.proof.obligations += 1
        ways = [way for way in ways if way is not self.t.false]
        for translation in self._focused:
            ways = self._sift(translation, premises, ways)
        if not ways:
            return None
        for effort, translation in product((_QUICK, _LONG), (self._exact, self._integers)):
            answer, solver = self._ask(translation, premises, ways, effort)
            if answer is not Answer.UNKNOWN:
                return solver if answer is Answer.POSSIBLE else None
        self._fail(prop, OUT_OF_TIME if self.budget.seconds_left <= 0 else "Z3 gave up within its limit")
        return None

    def _sift(self, translation: Translation, premises: list[Term], ways: list[Term]) -> list[Term]:
        """The ways that a focus cannot rule out. An example under a focus may not be a real one."""
        assert translation.focus
        kept, left = list[Term](), {way: translation.focus.witnessed(way) for way in ways}
        for _ in range(2):
            answer, solver = self._ask(translation, premises, list(left.values()), _QUICK)
            if answer is not Answer.POSSIBLE:
                return kept if answer is Answer.IMPOSSIBLE else ways
            kept += [way for way, witnessed in left.items() if solver.value(witnessed)]
            left = {way: witnessed for way, witnessed in left.items() if way not in kept}
        return ways

    def _ask(
        self, translation: Translation, premises: list[Term], ways: list[Term], effort: int
    ) -> tuple[Answer, Solver]:
        solver = Solver(self.encoder.counter, translation)
        if not ways or self.budget.seconds_left <= 0:
            return Answer.UNKNOWN if ways else Answer.IMPOSSIBLE, solver
        solver.add(*premises, self.t.or_(*ways))
        return solver.check(effort, self.budget.seconds_left), solver

    def _focus_on(self, *steps: Transition) -> None:
        """Add a way to ask that follows the members which these steps move."""
        if self._widest > _WIDE:
            moved = [term for step in steps for values in step.after.cells.values() for term in values]
            moved += [term for step in steps for term in step.move]
            moved += [when for step in steps for when, _ in step.ending.breaches] + [
                step.ending.refused for step in steps
            ]
            focus = Focus(self.t, self._widest, moved)
            self._focused[1:] = [Translation(focus=focus, integers=True)]

    def _is_possible(self, premises: list[Term]) -> bool:
        """With the true size of every set, so that the answer is a real state."""
        counter = self.encoder.counter
        for pin_down in (counter.true_if_small, counter.true):
            solver = Solver(counter, self._exact)
            solver.add(*premises)
            solver.add(*map(pin_down, list(solver.guesses)))
            if solver.check(_LONG, self.budget.seconds_left) is Answer.POSSIBLE:
                return True
        return False

    def _fail(self, prop: Property, why: str) -> None:
        self.proof.failures.append(Failure(prop.name, self.proof.rule, self.where, why))
