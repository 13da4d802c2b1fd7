"""The conditions of secrecy as terms, for bounded search and proofs alike."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, product

import attrs

from dune_model.checkers.conditions import Breaks, Encoder, Transition
from dune_model.compiler import ir
from dune_model.compiler.observations import Observations
from dune_model.compiler.program import StepCode
from dune_model.compiler.smt.execute import Event, seen_by
from dune_model.compiler.smt.reads import pieces, reads_of
from dune_model.compiler.smt.stacks import Fork, Pushed, Rest, Stack
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import World
from dune_model.spec.properties import OPTIONS, RELEASES, TIMING, UNSEEN, VIEWS
from dune_model.spec.steps import Kind


class Pair:
    """The conditions of secrecy, as spec/pairing.py states them, for one unknown observer."""

    def __init__(self, encoder: Encoder, observations: Observations, observer: Term) -> None:
        self.encoder, self.t, self.observations, self.observer = encoder, encoder.t, observations, observer
        self._pieces: list[ir.Function] = []
        #: For each kind of frame, functions of the observer and its fields that show what may be known of it.
        self._labels: dict[int, list[ir.Function]] = {}
        for function in (observations.public, observations.private):
            *fields, frames = function.body
            assert isinstance(frames, ir.ForFrames)
            self._pieces += pieces(attrs.evolve(function, body=fields))
            for kind, (variables, body) in frames.cases.items():
                label = attrs.evolve(function, worlds=(), parameters=function.parameters + variables, body=body)
                self._labels.setdefault(kind, []).append(label)
        self._stacks: dict[tuple[Stack, Stack, bool], Term] = {}
        self._compared: dict[object, tuple[list[Term], list[Term]]] = {}

    def alike(
        self, function: ir.Function, worlds: Sequence[World], args: Sequence[Sequence[Term]], stops: list[Term]
    ) -> list[Term]:
        """That a function shows the same in both. `stops` gains the ways in which it could fail."""
        seen = [(tuple(its), seen_by(function, [world])) for world, its in zip(worlds, args, strict=True)]
        if seen[0] == seen[1] and not reads_of(function).may_stop:
            return []
        if (key := (function, *seen)) not in self._compared:
            runs = [self.encoder.run(function, [world], its) for world, its in zip(worlds, args, strict=True)]
            self._compared[key] = self.encoder.alike(*runs), [when for run in runs for when, _ in run.stops]
        stops += self._compared[key][1]
        return self._compared[key][0]

    def equal(
        self, function: ir.Function, worlds: Sequence[World], args: Sequence[Sequence[Term]], stops: list[Term]
    ) -> list[Term]:
        """The same as `alike`, in the short form that suits a premise."""
        runs = [self.encoder.run(function, [world], its) for world, its in zip(worlds, args, strict=True)]
        stops += [when for run in runs for when, _ in run.stops]
        return self.encoder.alike(*runs, same=lambda one, other: self.t.eq(self.t.meant(one), self.t.meant(other)))

    def fields_alike(self, first: World, second: World, stops: list[Term]) -> Iterator[list[Term]]:
        return (self.alike(piece, (first, second), [[self.observer]] * 2, stops) for piece in self._pieces)

    def paired(self, first: World, second: World, stops: list[Term]) -> list[Term]:
        """`stops` gains the ways in which the policy itself could fail."""
        stacks = self.stacks_alike(first.stack, second.stack, may_fail=True)
        return [*chain(*self.fields_alike(first, second, stops)), stacks]

    def stacks_alike(self, first: Stack, second: Stack, *, may_fail: bool) -> Term:
        """Unknown frames that lie at the same depth as at first are as alike as they were: see `frames_alike`."""
        key = (first, second, may_fail)
        if key not in self._stacks:
            self._stacks[key] = self._compare(first, second, may_fail)
        return self._stacks[key]

    def frames_alike(self, first: Stack, second: Stack, kind: int, *, may_fail: bool) -> Term:
        """For top frames of this kind."""
        t, same = self.t, []
        for label in self._labels[kind]:
            runs = [
                self.encoder.run(label, [], (self.observer, *self.encoder.stacks.fields(one, kind)))
                for one in (first, second)
            ]
            same += self.encoder.alike(*runs)
            same += [] if may_fail else [t.not_(when) for run in runs for when, _ in run.stops]
        return t.and_(*same)

    def _by_branch(self, first: Fork, second: Fork, may_fail: bool) -> Term:
        t = self.t
        (alike, crossed), (crossed_too, alike_too) = (
            [self.stacks_alike(mine, its, may_fail=may_fail) for its in (second.then, second.otherwise)]
            for mine in (first.then, first.otherwise)
        )
        is_same = self.encoder.same(first.when, second.when)
        return t.ite(is_same, t.ite(first.when, alike, alike_too), t.ite(first.when, crossed, crossed_too))

    def _compare(self, first: Stack, second: Stack, may_fail: bool) -> Term:
        t, stacks = self.t, self.encoder.stacks
        if isinstance(first, Fork):
            if isinstance(second, Fork) and second.when is not first.when and not self.encoder.counter.exact:
                return self._by_branch(first, second, may_fail)
            is_same = isinstance(second, Fork) and second.when is first.when
            others = (second.then, second.otherwise) if isinstance(second, Fork) and is_same else (second, second)
            sides = zip((first.then, first.otherwise), others, strict=True)
            return t.ite(first.when, *(self.stacks_alike(*pair, may_fail=may_fail) for pair in sides))
        if isinstance(second, Fork):
            branches = (second.then, second.otherwise)
            return t.ite(second.when, *(self.stacks_alike(first, one, may_fail=may_fail) for one in branches))
        if isinstance(first, Rest) and isinstance(second, Rest):
            return t.true if first.level == second.level else t.false
        same = t.eq(stacks.top(first), stacks.top(second))
        known = first if isinstance(first, Pushed) else second
        if same is t.false or not isinstance(known, Pushed):
            return same
        below = self.stacks_alike(stacks.pop(first), stacks.pop(second), may_fail=may_fail)
        return t.and_(same, self.frames_alike(first, second, known.kind, may_fail=may_fail), below)

    def observed(self, first: World, second: World) -> Breaks:
        """Condition 1."""
        t, stops = self.t, list[Term]()
        views = self.alike(self.observations.views, (first, second), [[self.observer]] * 2, stops)
        return self.waited_for(first, second) | {VIEWS: [*map(t.not_, views), *stops]}

    def waited_for(self, first: World, second: World) -> Breaks:
        waiting = [self.encoder.run(self.encoder.program.waiting, [world]).results[0] for world in (first, second)]
        return {TIMING: [self.t.not_(self.encoder.same(*waiting))]}

    def answered(self, code: StepCode, tried: Transition, other: World) -> Breaks:
        """Condition 3."""
        t, encoder, mine = self.t, self.encoder, tried.ending
        if code.step.kind is Kind.CHANCE:
            return {OPTIONS: [t.and_(t.not_(mine.refused), t.not_(encoder.some_move(other, code, tried.move[0])))]}
        its, stops = encoder.step(other, code, tried.move, guards_only=True).ending, list[Term]()
        same = self.attested_alike(code, tried, other, stops)
        unlike = t.and_(t.not_(mine.refused), its.refused, t.or_(t.and_(*same), *stops))
        return {OPTIONS: [unlike, t.and_(self.is_own(code, tried), t.not_(t.eq(mine.refusal, its.refusal)))]}

    def attested_alike(self, code: StepCode, tried: Transition, other: World, stops: list[Term]) -> list[Term]:
        attested = self.observations.steps[code.step].attested
        return self.alike(attested, (tried.before, other), [tried.move] * 2, stops) if attested else []

    def is_own(self, code: StepCode, tried: Transition) -> Term:
        return self.t.false if code.step.by_table else self.t.has(self.observer, tried.move[0])

    def is_seen(self, code: StepCode, tried: Transition) -> Term:
        return self.is_own(code, tried) if self.observations.steps[code.step].is_private else self.t.true

    def look_alike(self, code: StepCode, first: Transition, second: Transition, stops: list[Term]) -> list[Term]:
        """The premise of condition 2, for a step that is seen."""
        args = [[self.observer, *tried.move] for tried in (first, second)]
        return self.alike(self.observations.steps[code.step].appearance, (first.before, second.before), args, stops)

    def effects(self, first: World, second: World, events: list[Event], others: list[Event]) -> list[list[Term]]:
        """The ways to break the conclusion of condition 2 or 4, by what they would show."""
        stops: list[Term] = []
        stacks = self.stacks_alike(first.stack, second.stack, may_fail=False)
        groups = [*self.fields_alike(first, second, stops), [stacks], self._same_log(events, others)]
        return [*([*map(self.t.not_, same)] for same in groups), stops]

    def stepped(self, code: StepCode, first: Transition, second: Transition) -> Breaks:
        """Conditions 2 and 4."""
        t, stops = self.t, list[Term]()
        same = t.and_(*self.look_alike(code, first, second, stops))
        # Where the policy fails, it excuses nothing.
        alike = t.and_(first.ending.accepted, second.ending.accepted, self.is_seen(code, first), t.or_(same, *stops))
        effects = self.effects(first.after, second.after, first.events, second.events)
        return {RELEASES: [t.and_(alike, way) for way in chain(*effects)]} | self.unseen(code, first)

    def unseen(self, code: StepCode, tried: Transition) -> Breaks:
        t = self.t
        hidden = t.and_(tried.ending.accepted, t.not_(self.is_seen(code, tried)))
        return (
            {}
            if hidden is t.false
            else {UNSEEN: [t.and_(hidden, t.or_(*chain(*self.effects(tried.after, tried.before, tried.events, []))))]}
        )

    def _same_log(self, first: list[Event], second: list[Event]) -> list[Term]:
        t, logs = self.t, []
        sights = [
            [t.and_(e.when, t.true if e.to is None else t.not_(t.is_(t.meet(e.to, self.observer), 0))) for e in events]
            for events in (first, second)
        ]
        same = []
        if not self.encoder.counter.exact and [e.kind for e in first] == [e.kind for e in second]:
            # A proof asks for more, which is far easier to show: each line of the rules puts out the same.
            for event, other, seen_here, seen_there in zip(first, second, *sights, strict=True):
                same += [self.encoder.same(seen_here, seen_there)]
                same += [t.implies(seen_here, one) for one in map(self.encoder.same, event.fields, other.fields)]
            return same
        for events, seen in zip((first, second), sights, strict=True):
            places = list(accumulate(map(t.one_if, seen), t.add, initial=t.const(0)))
            logs.append((list(zip(events, seen, places, strict=False)), places[-1]))
        same = [t.eq(logs[0][1], logs[1][1])]
        for (event, seen_here, place), (other, seen_there, its_place) in product(logs[0][0], logs[1][0]):
            together = t.and_(seen_here, seen_there, t.eq(place, its_place))
            equal = map(t.eq, event.fields, other.fields) if event.kind == other.kind else [t.false]
            same += [t.implies(together, one) for one in equal]
        return same
