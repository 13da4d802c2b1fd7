"""Proofs by induction, one rule at a time, from any state with a stack of any depth (docs/proofs.md)."""

import time
from collections.abc import Collection, Mapping
from functools import partial
from itertools import chain, zip_longest

import attrs

from dune_model.checkers.conditions import Pair, Stops, Transition, deep_terms, is_encoded
from dune_model.checkers.ground import EFFORT, LEAST_FRAMES, Ground, ground_of, joined, kept_ledgers
from dune_model.checkers.obligations import GIVEN, Asker, Premises
from dune_model.compiler import ir
from dune_model.compiler.layout import GAME
from dune_model.compiler.program import StepCode
from dune_model.compiler.smt.courses import each_course
from dune_model.compiler.smt.execute import TOO_DEEP
from dune_model.compiler.smt.solver import Answer, Solver, Translation
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import WINDOW, World, bags_add_up, row, same_game
from dune_model.spec.errors import ModelError
from dune_model.spec.model import Model
from dune_model.spec.policy import Who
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
from dune_model.spec.steps import Kind, location
from dune_model.spec.survey import OUT_OF_TIME, Budget
from dune_model.spec.symbols import kebab

START, EMPTY = "the start", "an empty stack"
#: Z3's own steps for finding a real state, and the most checks that a proof tries to rule out in one step.
_TO_FIND, _MOST_CHECKS = 300_000_000, 60

#: What the method itself takes for granted. Every property rests on the first two, and secrecy on the third.
IN_SIGHT = Property("frames-in-sight", Family.PROGRESS, "No step reaches below the frames that a proof sees.")
SETTINGS = Property("settings-never-change", Family.RULE, "No step changes what a proof holds constant.")
POLICY = Property("policy-never-fails", Family.SECRECY, "The policy says what may be known in every state.")
FOUNDATIONS = (IN_SIGHT, SETTINGS, POLICY)
_POLICY_FAILS = "the policy itself can fail"
#: A property and a rule.
Name = tuple[str, str]
#: In place of a rule, for a property that is neither tried nor assumed.
EVERY_RULE = "every rule"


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
    #: For each property with an obligation here, the invariants that it used.
    uses: dict[str, frozenset[str]] = attrs.Factory(dict)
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
    """Whether other verdicts can rest on it. Those are always tried, even if their family is skipped."""
    return prop.function is not None or prop is BOUNDS or prop in FOUNDATIONS


def set_aside(left_open: Collection[Name]) -> frozenset[str]:
    return frozenset(prop for prop, rule in left_open if rule == EVERY_RULE)


def foundations(model: Model, prop: Property) -> set[str]:
    """What a property rests on, whichever premises its obligations use."""
    # A monitor that fails leaves its ledger half written.
    monitors = [other for other in model.properties if other.form is Form.MONITOR]
    keepers = {other.name for other in monitors if kept_ledgers(prop) & kept_ledgers(other)}
    # The obligations of a step take it that paired states wait for the same seats.
    secrecy = [POLICY, TIMING] if prop in (OPTIONS, RELEASES, UNSEEN) else [POLICY] if prop in PAIRED else []
    return keepers | {other.name for other in (IN_SIGHT, SETTINGS, *secrecy)}


@deep_terms()
def prepare(
    model: Model, rulings: Mapping[str, str], wanted: list[Property], budget: Budget, left_open: Collection[Name] = ()
) -> None:
    """Do what all rules share, before the processes that prove them part."""
    ground = ground_of(model, tuple(sorted(rulings.items())), set_aside(left_open))
    if VIEWS in wanted and VIEWS.name not in ground.aside:
        ground.compare_views(budget)


@deep_terms()
def prove_rule(
    model: Model,
    rulings: Mapping[str, str],
    rule: str,
    wanted: list[Property],
    budget: Budget,
    *,
    left_open: Collection[Name] = (),
    doubted: Collection[str] = (),
    effort: int = EFFORT,
) -> Proof:
    """Obligations that are `left_open` fail without being tried. `doubted` invariants are used as a last resort."""
    began, ground = time.perf_counter(), ground_of(model, tuple(sorted(rulings.items())), set_aside(left_open))
    prover = _Prover(
        ground, Proof(rule), wanted, left_open, Asker(ground.encoder.counter, ground.widest, effort, budget)
    )
    prover.asker.common, prover.asker.doubted = ground.common, doubted
    frames = {_waiting_in(cls): kind for cls, kind in ground.program.layout.kinds.items()} | {EMPTY: 0}
    if rule == START:
        prover.start()
    elif rule in frames:
        prover.states(frames[rule])
    else:
        prover.step(next(code for code in ground.program.steps if code.step.name == rule))
    prover.proof.seconds = time.perf_counter() - began
    return prover.proof


class _Prover:
    def __init__(
        self, ground: Ground, proof: Proof, wanted: list[Property], left_open: Collection[Name], asker: Asker
    ) -> None:
        self.ground, self.proof, self.wanted, self.left_open, self.asker = ground, proof, wanted, left_open, asker
        self.program, self.encoder, self.t = ground.program, ground.encoder, ground.t
        self.pair = ground.pair if any(prop in PAIRED and prop.name not in ground.aside for prop in wanted) else None
        self.where = ""

    def start(self) -> None:
        ground, t = self.ground, self.t
        for prop in provable(self.program.model):
            if prop.name in ground.aside:
                self.proof.uses[prop.name] = frozenset()
                self._fail(prop, "it is set aside for every rule, and was not tried: --everything tries it")
        # A ledger with `at` depends on the game, so the claims about the start must say what it holds.
        ledgers = {ledger.__name__: ledger() for ledger in self.program.model.ledgers if not hasattr(ledger, "at")}
        world, lawful = ground.world("a", None, ledgers)
        given = [
            lawful,
            *(ground.passed(self.encoder.run(self.program.start, [world]).stops) if self.program.start else []),
        ]
        for prop, function in ground.invariants():
            self._oblige(prop, self.encoder.run(function, [world]).stops, [], {GIVEN: given})
        self.proof.can_fire = self._is_real(given, [world])
        if self.pair:
            (first, premises), (second, more) = ground.assumed("a", None), ground.assumed("b", None)
            facts = [fact for its in joined(premises, more).values() for fact in its]
            facts += [*self.pair.paired(first, second, []), t.not_(same_game(t, self.program.layout, first, second))]
            self.proof.can_differ = self._is_real(facts, [first, second])

    def states(self, top: int) -> None:
        world, premises = self.ground.assumed("a", (top,))
        steps = [code.step for code in self.program.steps if code.frame == top]
        self.where = min((location(step.function) for step in steps), default="")
        self._oblige(BOUNDS, self.encoder.unanswered(world), [], premises)
        if self._takes_up(DEADLOCK):
            stuck = self.encoder.stuck(world, "a")
            self._refute(DEADLOCK, [stuck], [], premises, "whoever is waited for may have no accepted move")
        if self.pair:
            other, more = self.ground.assumed("b", (top,))
            failing: list[Term] = []
            both = joined(premises, more, {GIVEN: self.pair.paired(world, other, failing)})
            self._refute(POLICY, failing, [], joined(premises, more), _POLICY_FAILS)
            at_hand = {name for name, facts in self.ground.given_for_views.items() if facts <= set(both[name])}
            settled = {way: uses for way, uses in self.ground.alike_views.items() if {GIVEN, *uses} <= at_hand}
            compare = self.pair.observed if self._takes_up(VIEWS) else self.pair.waited_for
            for prop, ways in compare(world, other).items():
                self._refute(
                    prop, [way for way in ways if way not in settled], [], both, "paired states can differ in it"
                )
                if prop.name in self.proof.uses:
                    self.proof.uses[prop.name] = self.proof.uses[prop.name].union(
                        *(settled.get(way, ()) for way in ways)
                    )

    def step(self, code: StepCode) -> None:
        encoder, ground = self.encoder, self.ground
        self.where = location(code.step.function)
        for window in range(LEAST_FRAMES, WINDOW + 1):  # The fewer frames, the smaller the terms.
            world, premises = ground.assumed("a", ground.tops(code), window)
            take = partial(encoder.step, world, code, encoder.move(code, "a", ground.sole_actor(world, code)))
            tried = take()
            if window < WINDOW and any(why is TOO_DEEP for _, why in tried.ending.stops):
                continue
            courses = each_course(self.t, take) or [([], tried)]
            # Claims that ignore the stack would mostly be asked the same on every course.
            cases = [(facts, one, self._claims_after(one, on_stack=True)) for facts, one in courses]
            cases.append(([], tried, self._claims_after(tried, on_stack=False)))
            every_stop = (stops for _, one, claims in cases for stops in (one.ending.stops, *claims.values()))
            if not any(why is TOO_DEEP for stops in every_stop for _, why in stops):
                break
        accepted = ground.passed(tried.ending.stops)
        self._note_checks(tried)
        self._checks_pass(IN_SIGHT, tried.ending.stops, premises)
        self._oblige(SETTINGS, self._changed_settings(tried), accepted, premises)
        self._checks_pass(BOUNDS, tried.ending.stops, premises)
        for facts, one, claims in cases:
            self._note_checks(one)
            for prop, stops in claims.items():
                self._oblige(prop, stops, [*facts, *ground.passed(one.ending.stops)], premises)
        if self.pair and not {OPTIONS.name, RELEASES.name, UNSEEN.name} <= ground.aside:
            self._secrecy(self.pair, code, tried, premises)
        self.proof.can_fire = self.asker.may_hold(accepted, premises)

    def _claims_after(self, tried: Transition, *, on_stack: bool) -> dict[Property, Stops]:
        """Monitors come first, since they bring the ledgers up to date."""
        ground, after, claims = self.ground, tried.after.copy(), {}
        for prop in sorted(ground.claims, key=lambda prop: prop.form is not Form.MONITOR):
            if (prop in ground.on_stack) == on_stack:
                worlds, log = ([tried.before, after], tried.events) if prop.form is Form.MONITOR else ([after], [])
                claims[prop] = self.encoder.run(ground.claims[prop], worlds, log=log).stops
        return claims

    def _secrecy(self, pair: Pair, code: StepCode, tried: Transition, premises: Premises) -> None:
        encoder, t, policy = self.encoder, self.t, self.program.model.policy
        assert policy
        other, more = self.ground.assumed("b", self.ground.tops(code), len(tried.before.slots))
        both = joined(premises, more, {GIVEN: pair.paired(tried.before, other, [])})
        encoder.executor.take_as_equal(self.program.waiting, tried.before, other)  # See `foundations`.
        if self._takes_up(OPTIONS):
            self._answers_alike(pair, code, tried, other, both)
        why = "this step can show more than the policy releases"
        if self._takes_up(RELEASES):
            # Steps that look alike have the same public arguments.
            labels, (by, *its) = policy.of(code.step).arguments, encoder.move(code, "b", tried.move[0])
            is_public = [labels[parameter.name].to is Who.EVERYONE for parameter in code.step.parameters]
            args = [mine if same else own for same, mine, own in zip(is_public, tried.move[1:], its, strict=True)]
            twin = encoder.step(other, code, (by, *args))
            self._note_checks(twin)
            passed = zip_longest(*(self.ground.passed(one.ending.stops) for one in (tried, twin)), fillvalue=t.true)
            failing: list[Term] = []
            accepted, same = list(dict.fromkeys(chain(*passed))), pair.look_alike(code, tried, twin, failing)
            self._refute(RELEASES, failing, accepted, both, _POLICY_FAILS)
            alike = [pair.is_seen(code, tried), *same, *accepted]
            for ways in pair.effects(tried.after, twin.after, tried.events, twin.events):
                self._refute(RELEASES, ways, alike, both, why)
        self._refute(UNSEEN, pair.unseen(code, tried).get(UNSEEN, [t.false]), [], both, why)

    def _answers_alike(self, pair: Pair, code: StepCode, tried: Transition, other: World, both: Premises) -> None:
        """Condition 3, one guard at a time, so that those which read nothing secret cost nothing."""
        t, why = self.t, "paired states can answer this move differently"
        if code.step.kind is Kind.CHANCE:
            self._refute(OPTIONS, pair.answered(code, tried, other)[OPTIONS], [], both, why)
            return
        mine, its = (self._refusals(code, tried, world) for world in (tried.before, other))
        if [outcome for _, outcome in mine] != [outcome for _, outcome in its]:
            self._refute(OPTIONS, pair.answered(code, tried, other)[OPTIONS], [], both, why)
            return
        failing: list[Term] = []
        attested, passed = pair.attested_alike(code, tried, other, failing), self.ground.passed(mine)
        self._refute(OPTIONS, failing, passed, both, _POLICY_FAILS)
        for at, ((refuses, _), (refuses_too, _)) in enumerate(zip(mine, its, strict=True)):
            # If no earlier guard tells the worlds apart, both have passed them all.
            way = refuses_too if attested else t.not_(t.eq(refuses, refuses_too))
            self._refute(OPTIONS, [way], [*attested, *passed, *self.ground.passed(its[:at])], both, why)
        if code.step.by_table:
            return
        twin = self.ground.seen_alike(tried.move[0], tried.before, other)
        self.encoder.executor.take_as_equal(self.program.waiting, tried.before, twin)
        own = self._refusals(code, tried, twin)
        if [outcome for _, outcome in mine] != [outcome for _, outcome in own]:
            own = its
        for at, ((refuses, _), (refuses_too, _)) in enumerate(zip(mine, own, strict=True)):
            earlier = [pair.is_own(code, tried), *self.ground.passed(mine[:at] + own[:at])]
            self._refute(OPTIONS, [t.not_(t.eq(refuses, refuses_too))], earlier, both, why)

    def _refusals(self, code: StepCode, tried: Transition, world: World) -> Stops:
        stops = self.encoder.step(world, code, tried.move, guards_only=True).ending.stops
        return [(when, outcome) for when, outcome in stops if outcome.refusal]

    def _note_checks(self, tried: Transition) -> None:
        self.asker.checks.update(self.ground.passed([stop for stop in tried.ending.stops if not stop[1].refusal]))

    def _checks_pass(self, prop: Property, stops: Stops, premises: Premises) -> None:
        """Each check of a step in turn, given that nothing has stopped the step before it."""
        places = [
            at for at, (_, why) in enumerate(stops) if not why.refusal and (why is TOO_DEEP) == (prop is IN_SIGHT)
        ]
        if not self._takes_up(prop):
            return
        if len(places) > _MOST_CHECKS:
            self._fail(prop, f"it has more than {_MOST_CHECKS} checks, too many to try")
            return
        passed = self.ground.passed(stops)
        for at in places:
            self._oblige(prop, [stops[at]], passed[:at], premises)

    def _changed_settings(self, tried: Transition) -> Stops:
        """Every obligation takes the settings as constants."""
        t, layout, outcome = self.t, self.program.layout, ir.Outcome(False, "a setting changes during play")
        names = [
            name for name in layout.cells if name.startswith(f"{GAME}.") and name.split(".")[1] in self.ground.settings
        ]
        rows = [[row(t, layout, world, name) for world in (tried.before, tried.after)] for name in names]
        return [(t.not_(same), outcome) for old, new in rows for same in map(t.eq, old, new)]

    def _takes_up(self, prop: Property) -> bool:
        """Note an obligation, and say whether to try it."""
        if prop.name in self.ground.aside or (prop not in self.wanted and not is_assumed(prop)):
            return False
        is_open = (prop.name, self.proof.rule) in self.left_open
        if is_open and prop.name not in self.proof.uses:
            self._fail(prop, "it is listed as open")
        self.proof.uses.setdefault(prop.name, frozenset())
        return not self._has_failed(prop)

    def _oblige(self, prop: Property, stops: Stops, path: list[Term], premises: Premises) -> None:
        """None of the stops can apply."""
        whys = {
            when: f"it may be that {outcome.text}{f' ({outcome.where})' if outcome.where else ''}"
            for when, outcome in reversed(stops)
        }
        self._refute(prop, [when for when, _ in stops], path, premises, "one of its claims may fail", whys)

    def _refute(
        self,
        prop: Property,
        ways: list[Term],
        path: list[Term],
        premises: Premises,
        why: str,
        whys: Mapping[Term, str] = {},
    ) -> None:
        if not self._takes_up(prop):
            return
        # What is said of one monitor's ledger is no help to another.
        premises = {name: facts for name, facts in premises.items() if self.ground.bears_on(name, prop)}
        found = self.asker.ask(prop.name, ways, path, premises)
        if found.answer is Answer.IMPOSSIBLE:
            self.proof.uses[prop.name] |= found.uses
        elif found.way or found.answer is Answer.POSSIBLE:
            self._fail(prop, whys.get(found.way or self.t.false, why))
        else:
            self._fail(prop, OUT_OF_TIME if self.asker.budget.seconds_left <= 0 else "Z3 gave up within its limit")

    def _is_real(self, facts: list[Term], worlds: list[World]) -> bool:
        """With whole sets, their true sizes and bags that add up, so that the answer is a real state."""
        counter, translation = self.encoder.counter, Translation()
        for pin_down in (counter.true_if_small, counter.true):
            solver = Solver(counter, translation)
            solver.add(*facts, *(fact for world in worlds for fact in bags_add_up(self.t, self.program.layout, world)))
            solver.add(*map(pin_down, list(solver.guesses)))
            if solver.check(_TO_FIND, self.asker.budget.seconds_left) is Answer.POSSIBLE:
                return True
        return False

    def _has_failed(self, prop: Property) -> bool:
        return any(failure.property == prop.name for failure in self.proof.failures)

    def _fail(self, prop: Property, why: str) -> None:
        self.proof.failures.append(Failure(prop.name, self.proof.rule, self.where, why))
