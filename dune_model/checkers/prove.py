"""Proofs by induction, one rule at a time, from any state with a stack of any depth (docs/proofs.md)."""

import builtins
import math
import time
from collections.abc import Collection, Iterable, Sequence

import attrs

from dune_model.checkers.conditions import Stops, Transition, is_encoded
from dune_model.checkers.counter_state import Scene, describe
from dune_model.checkers.ground import Ground, Tops, kept_ledgers
from dune_model.checkers.obligations import Finding
from dune_model.checkers.premises import GIVEN, Advice, Premises
from dune_model.checkers.proof_hints import GUARDS_ONLY, Hints
from dune_model.compiler import ir
from dune_model.compiler.program import StepCode
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import row
from dune_model.spec.errors import ModelError
from dune_model.spec.model import Model
from dune_model.spec.properties import (
    BOUNDS,
    DEADLOCK,
    OPTIONS,
    PAIRED,
    RELEASES,
    TIMING,
    UNSEEN,
    VIEWS,
    Family,
    Form,
    Property,
)
from dune_model.spec.steps import location
from dune_model.spec.survey import OUT_OF_TIME
from dune_model.spec.symbols import kebab

START, EMPTY, ANY_STATE = "the start", "an empty stack", "any state"
GAVE_UP, LISTED = "Z3 gave up within its limit", "listed as open: "
_A_SKETCH = "this state breaks the claim, but may break an invariant too"
_MOST_FAILURES, _MORE = 8, "more checks may fail"
#: An obligation that has closed before gets so many times the patience.
_WITH_A_HINT = 8
#: Before the name of a release or an attestation, among the premises that an obligation used.
ENTRY = "the policy's "

#: What the method itself takes for granted. Every property rests on the first, and secrecy on the second.
SETTINGS = Property("settings-never-change", Family.RULE, "No step changes what a proof holds constant.")
POLICY = Property("policy-never-fails", Family.SECRECY, "The policy says what may be known in every state.")
FOUNDATIONS = (SETTINGS, POLICY)
#: The guards against an empty proof.
CAN_FIRE = Property(
    "every-step-can-fire", Family.REACH, "The invariants nearest to a step do not contradict its guards."
)
CAN_DIFFER = Property("every-secret-can-differ", Family.REACH, "Paired states can differ in each secret field.")


@attrs.frozen
class Failure:
    property: str
    rule: str
    where: str
    why: str
    #: The state that it starts from and what the step makes of it, if Z3 found one.
    state: tuple[str, ...] = ()

    @builtins.property
    def reason(self) -> str:
        """Why, as the list of open obligations has it."""
        return self.why.removeprefix(LISTED).removesuffix(f": {GAVE_UP}").partition(" (")[0]


@attrs.define
class Proof:
    """The obligations of one rule."""

    rule: str
    #: For each property with an obligation here, the invariants and the policy's entries that it used.
    uses: dict[str, frozenset[str]] = attrs.Factory(dict)
    failures: list[Failure] = attrs.Factory(list)
    #: By property, for those that took any time.
    seconds: dict[str, float] = attrs.Factory(dict)
    #: By property, the questions that Z3 found impossible, as SMT-LIB, if they were asked for.
    scripts: dict[str, list[str]] = attrs.Factory(dict)


def rules_of(model: Model) -> list[str]:
    """The parts of a proof: each step, the states that each kind of frame can be on top of, and the start."""
    rules = [*(step.name for step in model.rules.steps), *map(waiting_in, model.rules.frames), EMPTY, START]
    rules += [ANY_STATE] * any(prop.follows for prop in model.properties)
    if len(set(rules)) < len(rules):
        raise ModelError(f"two frames of {model.name} have one name: rename one")
    return rules


def waiting_in(frame: type) -> str:
    return f"waiting in {kebab(frame.__name__)}"


def provable(model: Model) -> list[Property]:
    return [prop for prop in model.properties if is_encoded(prop)]


def obligations_of(model: Model, rule: str) -> list[Property]:
    """The properties that a rule has an obligation for."""
    claims = [prop for prop in model.properties if prop.function and prop.follows == (rule == ANY_STATE)]
    if rule == ANY_STATE:
        return claims
    if rule == START:
        invariants = [prop for prop in claims if prop.form in (Form.INVARIANT, Form.LEMMA)]
        return [*invariants, CAN_FIRE, *([CAN_DIFFER] if model.policy else [])]
    if rule == EMPTY or rule.startswith("waiting in "):
        return [BOUNDS, DEADLOCK, *([POLICY, TIMING, VIEWS] if model.policy else [])]
    step = next(step for step in model.rules.steps if step.name == rule)
    claims = [prop for prop in claims if prop.judges(step)]
    return [SETTINGS, BOUNDS, *claims, *([OPTIONS, RELEASES, UNSEEN] if model.policy else []), CAN_FIRE]


def keepers_of(model: Model, prop: Property) -> list[Property]:
    """The monitors that write its ledgers, in the order in which they run."""
    own = kept_ledgers(prop)
    return (
        [other for other in model.properties if other.form is Form.MONITOR and own & kept_ledgers(other)] if own else []
    )


def foundations(model: Model, prop: Property) -> set[str]:
    """What a property rests on, whichever premises its obligations use."""
    # The obligations of a step take it that paired states wait for the same seats.
    secrecy = [POLICY, TIMING] if prop in (OPTIONS, RELEASES, UNSEEN) else [POLICY] if prop in PAIRED else []
    # A monitor that fails leaves its ledger half written.
    return {other.name for other in (SETTINGS, *secrecy, *keepers_of(model, prop))}


class Prover:
    """It tries the `wanted` obligations of one rule."""

    def __init__(
        self,
        ground: Ground,
        rule: str,
        wanted: Collection[Property],
        doubted: frozenset[str],
        skipped: Collection[str],
        hints: Hints,
        patience: float | None = None,
    ) -> None:
        """`doubted` invariants are used as a last resort. `skipped` are reasons why a check is known to be open.

        `hints` gains the invariants that each property needs here. An obligation is given up after `patience` seconds.
        """
        self.hints, self._patience = hints, patience
        self.ground, self.wanted, self.doubted, self.skipped = ground, wanted, doubted, skipped
        self.program, self.encoder, self.t, self.asker = ground.program, ground.encoder, ground.t, ground.asker
        self.proof, self.where = Proof(rule, {prop.name: frozenset() for prop in wanted}), ""
        #: What a failure is described by.
        self.scene = Scene()
        #: That each check of the step has passed.
        self._in_bounds: set[Term] = set()

    def start(self) -> None:
        world, given = self.ground.start()
        self.scene = Scene([world])
        for prop, function in self.ground.invariants.items():
            if prop in self.wanted:
                self.oblige(prop, self.encoder.run(function, [world]).stops, given, Premises())
        self.can_be_met(CAN_FIRE, given, Premises(), "no state meets the claims about the start")

    def corollaries(self) -> None:
        world, premises = self.ground.assumed("a", self.ground.stacks.every_kind)
        self.scene = Scene([world])
        for prop, function in self.ground.invariants.items():
            if prop in self.wanted:
                given = premises.only({GIVEN, *self.ground.grounds_for(prop)})
                self.oblige(prop, self.encoder.run(function, [world]).stops, [], given)

    def states(self, top: int) -> None:
        world, premises = self.ground.assumed("a", (top,))
        steps = [code.step for code in self.program.steps if code.frame == top]
        self.scene, self.where = Scene([world]), min((location(step.function) for step in steps), default="")
        self._checks_pass(self.encoder.unanswered(world), premises)
        if DEADLOCK in self.wanted:
            stuck = self.encoder.stuck(world, "a")
            self.refute(DEADLOCK, [stuck], [], premises, "whoever is waited for may have no accepted move")

    def step(self, code: StepCode, tops: Tops, tried: Transition) -> None:
        encoder, ground = self.encoder, self.ground
        world, premises = ground.assumed("a", tops)
        self.scene, self.where = Scene([world], code, [tried]), location(code.step.function)
        accepted = [*tried.given, *ground.passed(tried.ending.stops)]
        self._in_bounds = set(ground.passed([stop for stop in tried.ending.stops if not stop[1].refusal]))
        self.oblige(SETTINGS, self._changed_settings(tried), accepted, premises)
        self._checks_pass(tried.ending.stops, premises, tried.given)
        model, after, passed = self.program.model, tried.after.copy(), {}
        keepers = {keeper for prop in self.wanted for keeper in keepers_of(model, prop)}
        # Of the state after the step, each of these may assume what an earlier one has shown.
        with_lemmas = premises + ground.kept(tried.after, Form.LEMMA)
        with_invariants = with_lemmas + ground.kept(tried.after, Form.INVARIANT) + ground.implied(tried.after)
        # Monitors come first, since they bring the ledgers up to date.
        for prop in (prop for prop in self.program.claims if prop.form not in (Form.INVARIANT, Form.LEMMA)):
            if (prop in keepers or prop in self.wanted) and prop.judges(code.step):
                stops = encoder.run(self.program.claims[prop], [world, after], log=tried.events).stops
                passed[prop] = ground.passed(stops)
                self.oblige(prop, stops, accepted, with_invariants)
        self.scene = Scene([world], code, [attrs.evolve(tried, after=after)])
        for prop, function in ground.invariants.items():
            if prop in self.wanted:
                path = accepted + [fact for keeper in keepers_of(model, prop) for fact in passed.get(keeper, ())]
                given = with_invariants if kept_ledgers(prop) else premises if prop.form is Form.LEMMA else with_lemmas
                self.oblige(prop, encoder.run(function, [after]).stops, path, given)
        guards = ground.passed([stop for stop in tried.ending.stops if stop[1].refusal])
        self.can_be_met(CAN_FIRE, guards, premises, "no state that meets the invariants can fire it")

    def _checks_pass(self, stops: Stops, premises: Premises, given: Sequence[Term] = ()) -> None:
        """Each check of a step, given that nothing has stopped the step before it. All that can fail are named."""
        passed = self.ground.passed(stops)
        known = {*self.skipped, *(one.reason for one in self.proof.failures if one.property == BOUNDS.name)}
        runs: list[list[int]] = [[]]
        for at, (_, outcome) in enumerate(stops if BOUNDS in self.wanted and _MORE not in known else []):
            if outcome.refusal or _why(outcome).partition(" (")[0] in known:
                runs.append([])
            else:
                runs[-1].append(at)
        failed: set[ir.Outcome] = set()
        while runs and len(failed) < _MOST_FAILURES and self._seconds_for(BOUNDS) > 0:
            if not (run := runs.pop(0)):
                continue
            found = self._ask(BOUNDS, [stops[at][0] for at in run], [*given, *passed[: run[0]]], premises)
            if found.answer is Answer.IMPOSSIBLE:
                continue
            # Only the first check that fails counts, so those before the one that was found go first.
            at = next((at for at in run if found.takes(stops[at][0])), run[0])
            if found.answer is Answer.UNKNOWN and at != run[0]:
                runs[:0] = [[one for one in run if one < at], [one for one in run if one >= at]]
                continue
            failed.add(stops[at][1])
            self._fail(BOUNDS, _why(stops[at][1]), attrs.evolve(found, way=stops[at][0]))
            split: list[list[int]] = [[]]
            for one in (one for its in (run, *runs) for one in (*its, -1)):
                if one < 0 or stops[one][1] in failed:
                    split.append([])
                else:
                    split[-1].append(one)
            runs = split
        if any(runs):
            self._fail(BOUNDS, _MORE, Finding(Answer.POSSIBLE))

    def _changed_settings(self, tried: Transition) -> Stops:
        """Every obligation takes the settings as constants."""
        t, layout, outcome = self.t, self.program.layout, ir.Outcome(False, "a setting changes during play")
        rows = [[row(t, layout, world, name) for world in (tried.before, tried.after)] for name in self.ground.fixed]
        return [(t.not_(same), outcome) for old, new in rows for same in map(t.eq, old, new)]

    def is_open(self, prop: Property) -> bool:
        """Whether it is wanted, and has not failed yet."""
        return prop in self.wanted and all(failure.property != prop.name for failure in self.proof.failures)

    def oblige(self, prop: Property, stops: Stops, path: list[Term], premises: Premises) -> None:
        """None of the stops can apply."""
        whys = dict(reversed(stops))
        if stops and self.is_open(prop):
            found = self._ask(prop, [when for when, _ in stops], path, premises)
            if found.answer is not Answer.IMPOSSIBLE:
                way = next((when for when, _ in stops if found.takes(when)), found.way or stops[0][0])
                self._fail(prop, _why(whys[way]), attrs.evolve(found, way=way))

    def refute(self, prop: Property, ways: Sequence[Term], path: Sequence[Term], premises: Premises, why: str) -> None:
        if self.is_open(prop) and (found := self._ask(prop, ways, path, premises)).answer is not Answer.IMPOSSIBLE:
            self._fail(prop, why, found)

    def can_be_met(self, prop: Property, facts: Sequence[Term], premises: Premises, why: str) -> None:
        if prop in self.wanted:
            began = time.perf_counter()
            answer = self.asker.meet(facts, premises, is_thorough=self.proof.rule == START and prop is CAN_FIRE)
            self._charge(prop, began)
            if answer is not Answer.POSSIBLE:
                self._fail(prop, why, Finding(answer))

    def note(self, prop: Property, uses: Iterable[str]) -> None:
        self.proof.uses[prop.name] = self.proof.uses[prop.name].union(uses)

    def _ask(self, prop: Property, ways: Sequence[Term], path: Sequence[Term], premises: Premises) -> Finding:
        if all(way is self.t.false for way in ways):
            return Finding(Answer.IMPOSSIBLE)
        began, asker, likely = time.perf_counter(), self.asker, self.hints.likely.setdefault(prop.name, set())
        entries = (source for source in premises.sources if source.startswith(ENTRY))
        own, shunned = self.ground.own(prop), self.ground.shunned(prop, self.doubted)
        enough = self.hints.enough.get((prop.name, self.proof.rule))
        needless = self._in_bounds if enough and GUARDS_ONLY in enough else ()
        advice = Advice(own, frozenset(likely), frozenset(entries), shunned, enough, needless)
        if asker.scripts is not None:
            asker.scripts = self.proof.scripts.setdefault(prop.name, [])
        budget = asker.budget
        if self._patience:
            asker.budget = attrs.evolve(
                budget, deadline=time.time() + min(self._seconds_for(prop), budget.seconds_left)
            )
        found = asker.ask(ways, path, premises, advice, lambda: self.scene.wishes(self.ground))
        asker.budget = budget
        self.note(prop, found.uses)
        likely.update(source for source in found.uses if not source.startswith(ENTRY))
        self._charge(prop, began)
        return found

    def _seconds_for(self, prop: Property) -> float:
        has_hint = (prop.name, self.proof.rule) in self.hints.enough
        most = (self._patience or math.inf) * (_WITH_A_HINT if has_hint else 1)
        return most - self.proof.seconds.get(prop.name, 0)

    def _charge(self, prop: Property, began: float) -> None:
        self.proof.seconds[prop.name] = self.proof.seconds.get(prop.name, 0) + time.perf_counter() - began

    def _fail(self, prop: Property, why: str, found: Finding) -> None:
        state = describe(self.ground, self.scene, found.example, found.way) if found.example and found.way else []
        if not state and (sketch := found.sketch()):
            way, example = sketch
            state = [_A_SKETCH, *describe(self.ground, self.scene, example, way)]
        if found.answer is Answer.UNKNOWN:
            why = OUT_OF_TIME if self.asker.budget.seconds_left <= 0 else f"{why}: {GAVE_UP}"
        self.proof.failures.append(Failure(prop.name, self.proof.rule, self.where, why, tuple(state)))


def _why(outcome: ir.Outcome) -> str:
    return f"it may be that {outcome.text}{f' ({outcome.where})' if outcome.where else ''}"
