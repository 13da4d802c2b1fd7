"""The obligations of secrecy: two unknown states that are paired, and one rule (docs/secrecy.md)."""

from collections.abc import Mapping, Sequence
from functools import partial

import attrs

from dune_model.checkers.conditions import Stops, Transition
from dune_model.checkers.counter_state import Scene
from dune_model.checkers.ground import Tops
from dune_model.checkers.pairs import Pair
from dune_model.checkers.premises import GIVEN, Fact, Premises
from dune_model.checkers.prove import CAN_DIFFER, ENTRY, POLICY, Prover
from dune_model.compiler import ir
from dune_model.compiler.layout import GAME, cells_of
from dune_model.compiler.program import StepCode
from dune_model.compiler.smt.arrays import load, store
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import World, row
from dune_model.spec.policy import Who
from dune_model.spec.properties import OPTIONS, RELEASES, TIMING, UNSEEN, VIEWS
from dune_model.spec.steps import Gate, Kind

_POLICY_FAILS = "the policy itself can fail"
_BY_THE_FRAME = (Gate.NOT_NOW, Gate.NOT_YOUR_TURN)
_ANSWERS = "paired states can answer this move differently"
_SHOWS_MORE = "this step can show more than the policy releases"


class Secrecy:
    def __init__(self, prover: Prover, pair: Pair, tops: Tops) -> None:
        self.prover, self.pair, self.ground, self.encoder, self.t = prover, pair, prover.ground, prover.encoder, pair.t
        (self.first, mine), (self.second, its) = (self.ground.assumed(name, tops) for name in "ab")
        self.apart = mine + its
        self.both = self.apart + Premises({GIVEN: self._paired})
        assert prover.program.model.policy
        self.policy = prover.program.model.policy

    def secrets_can_differ(self) -> None:
        """Condition 5, for a spectator."""
        t, model, layout = self.t, self.prover.program.model, self.prover.program.layout
        for field in self.policy.fields(model.rules.state, model.rules):
            if field.to is not Who.EVERYONE:
                cells = cells_of(".".join((GAME, *field.path)), field.type)
                rows = [[row(t, layout, world, cell.name) for world in (self.first, self.second)] for cell in cells]
                differs = t.not_(t.and_(*(same for mine, its in rows for same in map(t.eq, mine, its))))
                why = f"paired states never differ in {'.'.join(field.path)}"
                self.prover.can_be_met(CAN_DIFFER, [differs, t.is_(self.pair.observer, 0)], self.both, why)

    def states(self) -> None:
        """Condition 1."""
        t, pair, prover, first, second = self.t, self.pair, self.prover, self.first, self.second
        prover.scene, why = Scene([first, second], observer=pair.observer), "paired states can differ in it"
        if POLICY in prover.wanted:
            failing: list[Term] = []
            pair.paired(first, second, failing)
            prover.refute(POLICY, failing, [], self.apart, _POLICY_FAILS)
        prover.refute(TIMING, pair.waited_for(first, second)[TIMING], [], self.both, why)
        for seat in range(ir.NONE, prover.program.layout.seats) if VIEWS in prover.wanted else ():
            stops: list[Term] = []
            twin = second if seat == ir.NONE else self._as_seen_by(t.const(seat))
            same = pair.alike(pair.observations.view, (first, twin), [[t.const(seat)]] * 2, stops)
            path = [] if seat == ir.NONE else [t.bit(pair.observer, seat)]
            prover.refute(VIEWS, stops, path, self.both, "the view itself can fail")
            for way in dict.fromkeys(map(t.not_, same)):  # They have little in common.
                prover.refute(VIEWS, [way], path, self.both, why)

    def step(self, code: StepCode, tried: Transition) -> None:
        """Conditions 2 to 4."""
        prover, pair = self.prover, self.pair
        prover.scene = Scene([self.first, self.second], code, [tried], pair.observer)
        both = self.both + Premises.stating([self._wait_alike()])
        if OPTIONS in prover.wanted:
            self._answers_alike(code, tried, both)
        if UNSEEN in prover.wanted:
            prover.refute(UNSEEN, pair.unseen(code, tried).get(UNSEEN, []), tried.given, both, _SHOWS_MORE)
        if RELEASES in prover.wanted:
            self._shows_alike(code, tried, both)

    def _as_seen_by(self, seat: Term) -> World:
        """The second state again, if the observer has this seat. What the seat owns has the terms of the first."""
        t, rules, layout = self.t, self.prover.program.model.rules, self.prover.program.layout
        cells = dict(self.second.cells)
        for field in self.policy.fields(rules.state, rules):
            for cell in cells_of(".".join((GAME, *field.path)), field.type) if field.to is Who.OWNER else ():
                if len(cell.shape) == 1 and isinstance(mine := self.first.cells[cell.name], tuple):
                    own = load(t, layout.cells[cell.name], mine, (seat,))
                    cells[cell.name] = store(t, layout.cells[cell.name], cells[cell.name], (seat,), own, lazy=True)
        return World(cells, self.second.stack, True)

    def _paired(self) -> list[Fact]:
        t, pair, stacks, first, second = self.t, self.pair, self.ground.stacks, self.first, self.second
        facts = [
            Fact(same, GIVEN, line) for line, its in enumerate(pair.fields_alike(first, second, []), 1) for same in its
        ]
        facts.append(Fact(pair.stacks_alike(first.stack, second.stack, may_fail=True)))
        for mine, its in zip(stacks.rests(first.stack), stacks.rests(second.stack), strict=True):
            for kind in filter(None, mine.kinds):
                if stacks.fields(mine, kind) != stacks.fields(its, kind):
                    same = pair.frames_alike(mine, its, kind, may_fail=True)
                    facts.append(Fact(t.implies(t.is_(stacks.top(mine), kind), same)))
        return facts

    def _wait_alike(self) -> Term:
        """See `foundations`."""
        return self.t.not_(self.pair.waited_for(self.first, self.second)[TIMING][0])

    def _entries(
        self, parts: Mapping[str, ir.Function], args: Sequence[Sequence[Term]], failing: list[Term]
    ) -> dict[str, list[Term]]:
        """What each of the policy's entries lets an obligation assume."""
        alike = partial(self.pair.equal, worlds=(self.first, self.second), args=args, stops=failing)
        return {f"{ENTRY}{name}" if name else GIVEN: alike(part) for name, part in parts.items()}

    def _shows_alike(self, code: StepCode, tried: Transition, both: Premises) -> None:
        prover, pair, encoder = self.prover, self.pair, self.encoder
        # Steps that look alike have the same public arguments.
        labels, (by, *its) = self.policy.of(code.step).arguments, encoder.move(code, "b", tried.move[0])
        is_public = [labels[parameter.name].to is Who.EVERYONE for parameter in code.step.parameters]
        args = [mine if same else own for same, mine, own in zip(is_public, tried.move[1:], its, strict=True)]
        twin = encoder.step(self.second, code, (by, *args), tried.given)
        prover.scene = attrs.evolve(prover.scene, steps=[tried, twin])
        accepted = list(dict.fromkeys([*tried.given, *self.ground.passed(tried.ending.stops + twin.ending.stops)]))
        failing: list[Term] = []
        moves = [[pair.observer, *one.move] for one in (tried, twin)]
        for source, same in self._entries(pair.observations.steps[code.step].shown, moves, failing).items():
            both += Premises.stating(same, source)
        prover.refute(RELEASES, failing, accepted, self.both, _POLICY_FAILS)
        for ways in pair.effects(tried.after, twin.after, tried.events, twin.events):
            prover.refute(RELEASES, ways, [pair.is_seen(code, tried), *accepted], both, _SHOWS_MORE)

    def _answers_alike(self, code: StepCode, tried: Transition, both: Premises) -> None:
        """Condition 3, one guard at a time, so that those which read nothing secret cost nothing."""
        t, prover, pair, passed = self.t, self.prover, self.pair, self.ground.passed
        mine, its = (self._refusals(code, tried, world) for world in (self.first, self.second))
        if code.step.kind is Kind.CHANCE or [why for _, why in mine] != [why for _, why in its]:
            prover.refute(OPTIONS, pair.answered(code, tried, self.second)[OPTIONS], [], both, _ANSWERS)
            prover.note(OPTIONS, (f"{ENTRY}{name}" for name in pair.observations.steps[code.step].attesting))
            return
        failing: list[Term] = []
        attested = both
        for source, same in self._entries(
            pair.observations.steps[code.step].attesting, [tried.move] * 2, failing
        ).items():
            attested += Premises.stating(same, source)
        prover.refute(OPTIONS, failing, passed(mine), both, _POLICY_FAILS)
        is_attested, gate = bool(pair.observations.steps[code.step].attesting), {one.id for one in _BY_THE_FRAME}
        for at, ((refuses, why), (refuses_too, _)) in enumerate(zip(mine, its, strict=True)):
            # What is attested is mostly the guard itself. Anything else is alike by its parts.
            equal = t.eq if is_attested and why.text not in gate else self.encoder.same
            # If no earlier guard tells the worlds apart, both have passed them all.
            differs, guard = t.not_(equal(refuses, refuses_too)), f"{why.text} ({why.where})"
            prover.refute(OPTIONS, [differs], passed(mine + its[:at]), attested, f"{_ANSWERS}: {guard}")
        if code.step.by_table:
            return
        own = self._refusals(code, tried, self._as_seen_by(tried.move[0]))
        own = own if [why for _, why in own] == [why for _, why in mine] else its
        own = [plain if plain[1].text in gate else seen for plain, seen in zip(its, own, strict=True)]
        for at, ((refuses, why), (refuses_too, _)) in enumerate(zip(mine, own, strict=True)):
            differs, guard = t.not_(self.encoder.same(refuses, refuses_too)), f"{why.text} ({why.where})"
            earlier = [pair.is_own(code, tried), *passed(mine[:at] + own[:at])]
            prover.refute(OPTIONS, [differs], earlier, both, f"its own seat can tell paired states apart: {guard}")

    def _refusals(self, code: StepCode, tried: Transition, world: World) -> Stops:
        stops = self.encoder.step(world, code, tried.move, guards_only=True).ending.stops
        return [(when, outcome) for when, outcome in stops if outcome.refusal]
