"""Which premises to tell Z3, and when: of those that its latest example breaks, the nearest to what is asked.

Leaving a premise out can only add possibilities, so nothing here can make a false claim hold.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from dune_model.checkers.premises import GIVEN, Advice, Fact, Premises
from dune_model.checkers.proof_hints import LEMMAS_FIRST
from dune_model.compiler.smt.example import Example, Reach
from dune_model.compiler.smt.question import Flaws, Question
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.terms import Term, is_small
from dune_model.spec.survey import Budget

_MOST_ROUNDS, _MOST_LINES, _MOST_SPELLED = 200, 80_000, 6
#: The lines beyond which it is worth looking for an easier question.
_LARGE = 5000
#: A condition on a step's path is told at once if it has at most so many parts.
_TINY, _SHORT = 16, 120
#: For so many rounds, a cheap premise goes before a dear one that is nearer.
_EARLY, _SPARING = 4, 12
#: The lines that corrections of sets may take before premises go first.
_FOR_MENDS = 2500
#: A premise with at most so many variables ties them together.
_BRIEF = 8


class Attempt:
    """A premise's distance is the length of the chain of shared variables that ties it to the ways."""

    def __init__(
        self,
        reach: Reach,
        ways: list[Term],
        path: Sequence[Term],
        premises: Premises,
        advice: Advice,
        *,
        keeps_to_hints: bool = False,
    ) -> None:
        """One that `keeps_to_hints` gives up early, so its "possible" means nothing."""
        self._keeps_to_hints, self._misreadings = keeps_to_hints, 0
        self.reach, self.ways, self.advice, self._premises, self._own = reach, ways, advice, premises, advice.own
        #: The sources that it keeps to, until they are not enough.
        self._only: frozenset[str] | None = advice.likely - advice.avoided | {GIVEN, *advice.own, *advice.given}
        self._shunned, self._given = advice.avoided, {GIVEN, *advice.given}
        self.question = Question(reach, ways)
        self.example: Example | None = None
        self._answer: Answer | None = None
        self._examples: list[Example] = []
        self._path = dict.fromkeys(Fact(term) for term in dict.fromkeys(path) if term.value is None)
        self._untold: dict[Fact, int] = {}
        self._short: list[tuple[Fact, int]] = []
        #: The lines that corrections of sets have taken.
        self._mended, self._has_mended_counts = 0, False
        self._rounds, self._spelled, self._room, self._has_late = 0, 0, 30.0, False
        #: The latest example that met every premise that is tied to the ways, and Z3's steps at the first.
        self._likely: Example | None = None
        self._steps_to_likely = 0
        self.question.explain()
        #: The variables by their distance.
        self._rings: dict[int, int] = {0: reach.with_kin(self.question.met)}
        goal, self._asks_for_a_kind = self.question.met & reach.rare, bool(self.question.met & reach.kinds)
        for fact in self._path:
            mask, size = reach.surface(fact.term) if fact.term.weight <= 4 * _TINY else (0, _TINY + 1)
            if size <= _TINY and mask & goal:
                self._tell(fact, 1)
        for fact in (fact for source in advice.own for fact in premises.of(source)):
            mask, size = reach.surface(fact.term)
            if mask & goal and (mask & ~goal).bit_count() <= 2 + len(ways):
                self._tell(fact, 1)
        self._givens = [fact for source in (GIVEN, *sorted(advice.given)) for fact in premises.of(source)]
        self._tell_given()

    def _tell_given(self) -> bool:
        """That paired states agree is worth telling of whatever the question has met, before an example denies it."""
        question, reach, told = self.question, self.reach, False
        question.explain()
        for fact in self._givens:
            mask = reach.surface(fact.term)[0] & reach.rare
            variables = reach.mask(fact.term) & reach.rare & ~reach.names
            is_met = mask & question.met & reach.names or (variables and not variables & ~question.met)
            if is_met and not question.knows(fact.term):
                told |= self._tell(fact, 1)
        return told

    def used(self) -> list[Fact]:
        return [source for source in self.question.used() if isinstance(source, Fact)]

    @property
    def is_impossible(self) -> bool:
        return self._answer is Answer.IMPOSSIBLE

    def pauses(self, effort: int, budget: Budget) -> bool:
        """Begin, and say whether it has grown large before an answer came. `run` goes on from there."""
        self._go_on(effort, budget, _MOST_ROUNDS, _LARGE)
        return self._answer is None

    def run(self, effort: int, budget: Budget, rounds: int = _MOST_ROUNDS) -> Answer:
        if self._answer is None:
            self._go_on(effort, budget, rounds, _MOST_LINES)
        if self._answer in (None, Answer.UNKNOWN):
            self.example = self._likely
        return self._answer or Answer.UNKNOWN

    def sketch(self) -> tuple[Term, Example] | None:
        """The latest state that really takes the path and one of the ways. It may break some premises."""
        for example in reversed(self._examples):
            way = next((way for way in self.ways if example.value(way)), None)
            if way and all(example.value(fact.term) for fact in self._path):
                return way, example
        return None

    def wish(self, fact: Term) -> bool:
        """Ask again, with one more condition. False if it has that already."""
        is_new = self.question.tell(fact)
        self._answer = None if is_new else self._answer
        return is_new

    def _go_on(self, effort: int, budget: Budget, rounds: int, most_lines: int) -> None:
        question = self.question
        while self._rounds < rounds and len(question.script.gates.lines) < most_lines and budget.seconds_left > 0:
            self._rounds += 1
            # Premises that are not tied to the ways seldom help, so they get little effort.
            most = min(effort, 3 * self._steps_to_likely + effort // 6) if self._likely else effort
            # Several ways are asked together for as long as each answer comes quickly.
            left = min(most - question.z3.steps, effort // 6 if len(self.ways) > 1 else effort)
            answer = question.check(max(1, left), budget.seconds_left)
            if answer is Answer.POSSIBLE and not self._rounds == rounds < _MOST_ROUNDS:
                self.example = question.example()
                self._examples.append(self.example.literally())
                if self._correct(self.example):
                    continue
            self._answer = answer
            return

    def _correct(self, example: Example) -> bool:
        """Tell the question what is most likely to matter, of all that is wrong with an example."""
        if self._rounds == 1:
            self._gather()
        told = self._tell_plain(example) | self._tell_given()
        if self._tell_hinted(example):
            return True
        if told and self._rounds <= _EARLY:
            return True
        # A claim about sets fails at one member, and each mend would spell the sets out for one more.
        if self.question.witnesses and self._rounds <= _SPARING and (self._tell_nearest(example, [], 3) or told):
            return True
        flaws = self.question.flaws(example, of_axioms=False)
        told |= self._unfold_short(flaws)
        lines = len(self.question.script.gates.lines)
        if self._mended < max(_FOR_MENDS, lines // 2):
            told |= self.question.mend(example, flaws)
            self._mended += len(self.question.script.gates.lines) - lines
        return self._tell_near(example, flaws, is_corrected=told) or (
            not self._keeps_to_hints and self._tell_far(example)
        )

    def _tell_hinted(self, example: Example) -> bool:
        hinted, met = self.advice.enough or frozenset(), self.question.met & self.reach.rare
        if LEMMAS_FIRST not in hinted:
            return False
        near = [fact for fact, mask in self._untold.items() if mask & met and fact.source in (*hinted, *self._own)]
        broken = [fact for fact in near if not example.value(fact.term)]
        lines = {(fact.source, fact.line) for fact in broken}
        alike = [one for one in near if (one.source, one.line) in lines and is_small(one.term, _SHORT)]
        return any([self._tell(fact, 1) for fact in alike]) or self._tell_cheapest([*broken], 1)  # noqa: C419

    def _tell_refuting(self, example: Example, misread: list[Term]) -> bool:
        """Premises that are false by nothing but the values that the example needs. They rule out all its like."""
        reach, folded = self.reach, set(self.question.folded())
        needed = {
            term
            for term in example.decisive(self.question.told(), folded.__contains__)
            if term.op in ("var", "select") or term in folded
        }
        mask = reduce(or_, map(reach.bit, needed), 0)

        def refutes(term: Term) -> bool:
            parts = example.decisive([term], needed.__contains__)
            return all(part in needed for part in parts if part.op in ("var", "select"))

        facts = (fact for fact, its in self._untold.items() if its & mask and self._may_tell(fact.source))
        broken: list[Fact | Term] = [name for name in misread if name in reach.t.kin and refutes(name.args[0])]
        broken += (fact for fact in facts if not example.value(fact.term) and refutes(fact.term))
        return self._tell_cheapest(broken, 3, is_sparing=True)

    def _gather(self) -> None:
        reach, facts = self.reach, (*self._path, *self._premises.facts(late=False))
        self._untold = {fact: reach.mask(fact.term) for fact in facts if not self.question.knows(fact.term)}
        for fact in self._untold:
            mask, size = reach.surface(fact.term)
            is_short = size <= (_TINY if mask & reach.rare else _SHORT)
            if (
                is_short or (fact.source == GIVEN and mask and not mask & ~reach.kinds)
            ) and fact.source not in self._shunned:
                self._short.append((fact, mask))

    def _unfold_short(self, flaws: Flaws) -> bool:
        """A short name costs less to unfold than to ask about."""
        question, reach, fresh = self.question, self.reach, self.reach.rare & ~self.question.met
        folded = question.folded() if flaws.names else []
        most = _TINY
        if any(name not in reach.t.kin and reach.surface(name.args[0])[1] <= _SHORT for name in flaws.names):
            self._misreadings += 1
            most = _SHORT if self._misreadings > _EARLY else most  # Or the next examples misread its likes, one by one.
        short = [
            name
            for name in folded
            if name not in reach.t.tallies
            and (most > _TINY or not reach.surface(name.args[0])[0] & fresh)
            and len(question.unwritten(name.args[0], most)) <= (_TINY if name in reach.t.kin else most)
        ]
        flaws.names = [name for name in flaws.names if name not in short]
        return any([self._tell(name, None) for name in short])  # noqa: C419

    def _tell_near(self, example: Example, flaws: Flaws, *, is_corrected: bool) -> bool:
        names = [name for name in flaws.names if name not in self.reach.t.tallies]  # Those are seldom needed.
        is_sparing = is_corrected or self._rounds <= _SPARING
        if (self._only is None or self._asks_for_a_kind) and self._tell_refuting(example, names):
            return True
        if self._tell_nearest(example, names, 3, is_sparing=is_sparing) or is_corrected:
            return True
        if self._tell_of_the_stack(example) or (is_sparing and self._tell_loose(example, [])):
            return True
        if (is_sparing and self._tell_nearest(example, names, 3)) or self._tell_late(example):
            return True
        if self._tell_nearest(example, names, 6) or self._tell_loose(example, []):
            return True
        if self._only is None:
            return False
        if self._tell_loose(example, [], is_last=True):
            return True
        if not self._has_mended_counts:
            self._has_mended_counts = True
            if self._mend_all(example):
                return True
        if self._keeps_to_hints:
            only, self._only = self._only, None
            told, self._only = self._tell_refuting(example, names), only
            return told
        self._only = None
        return self._tell_near(example, flaws, is_corrected=False)

    def _tell_late(self, example: Example) -> bool:
        if self._has_late:
            return False
        self._has_late, known = True, {fact.term for fact in self._premises.facts(late=False)}
        late = (fact for fact in self._premises.facts(late=True) if fact.term not in known)
        goal = self._rings[0] & self.reach.rare
        self._untold |= {fact: mask for fact in late if (mask := self.reach.mask(fact.term)) & goal}
        return self._tell_nearest(example, [], 3)

    def _mend_all(self, example: Example) -> bool:
        flaws = self.question.flaws(example, of_axioms=True)
        return self.question.mend_counts(example, flaws.counts, spell_out=False) | self.question.mend(example, flaws)

    def _tell_far(self, example: Example) -> bool:
        question, flaws = self.question, self.question.flaws(example, of_axioms=True)
        if self._mend_all(example) or self._tell_nearest(example, flaws.names, _MOST_ROUNDS):
            return True
        self._likely, self._steps_to_likely = example, self._steps_to_likely or question.z3.steps
        if self._tell_loose(example, flaws.names, is_last=True) or self._tell_any(example):
            return True
        if self._tell_common(example) or question.mend(example, flaws, everywhere=True):
            return True
        if self._spelled < _MOST_SPELLED and question.mend_counts(example, flaws.counts, spell_out=True):
            self._spelled += 1
            return True
        self._shunned = frozenset()
        told = self._tell_nearest(example, [], _MOST_ROUNDS) or self._tell_any(example)
        self._shunned = self.advice.avoided
        return told

    def _may_tell(self, source: str) -> bool:
        return source not in self._shunned if self._only is None else source in self._only

    def _tell_plain(self, example: Example) -> bool:
        """Short premises that bring in nothing new, such as the phase that a frame belongs to."""
        reach, met = self.reach, self.question.met
        fresh = ~met & reach.rare
        broken = [
            fact
            for fact, mask in self._short
            if not mask & fresh and (mask & met or not mask) and fact in self._untold and not example.value(fact.term)
        ]
        return any([self._tell(fact, 4) for fact in broken])  # noqa: C419

    def _tell_of_the_stack(self, example: Example) -> bool:
        """Where a way asks what an unknown frame is, the lemmas that say nothing but what the frames may be."""
        reach = self.reach
        if not self._asks_for_a_kind or self._rounds < _EARLY:
            return False
        others = reach.rare & ~reach.summaries
        facts = (
            fact for fact in self._untold if self._may_tell(fact.source) and not reach.surface(fact.term)[0] & others
        )
        return self._tell_cheapest([fact for fact in facts if not example.value(fact.term)], 1)

    def _tell_nearest(self, example: Example, misread: list[Term], farthest: int, *, is_sparing: bool = False) -> bool:
        reach, own, value = self.reach, (*self._own, *self._given), example.value
        rings = [(distance, mask & reach.rare) for distance, mask in sorted(self._rings.items()) if distance < farthest]
        tied = reduce(or_, (mask for _, mask in rings), 0)
        by_distance: dict[int, list[Fact | Term]] = {}
        for fact, mask in self._untold.items():
            if mask & tied and self._may_tell(fact.source):
                distance = next(distance for distance, ring in rings if mask & ring)
                by_distance.setdefault(distance + (1 if fact.source in own else 2), []).append(fact)
        for name in misread:
            bit = reach.bit(name)
            if distances := [distance for distance, ring in self._rings.items() if bit & ring]:
                by_distance.setdefault(min(distances) + 1, []).append(name)
        for distance, near in sorted(by_distance.items()):
            broken = (
                [one for one in near if isinstance(one, Term) or not value(one.term)] if distance <= farthest else []
            )
            if self._tell_cheapest(broken, distance, is_sparing=is_sparing):
                return True
        return False

    def _tell_loose(self, example: Example, misread: list[Term], *, is_last: bool = False) -> bool:
        """Premises that share only common variables with the question, or that a brief one ties to it."""
        reach, surface, known = self.reach, self.reach.surface, self.question.met
        tied = reduce(or_, (mask for distance, mask in self._rings.items() if distance <= 2)) & reach.rare
        brief = (surface(fact.term)[0] for fact, mask in self._untold.items() if mask & tied or fact in self._path)
        known = reduce(or_, (mask for mask in brief if mask.bit_count() <= _BRIEF), known)

        def is_cheap(fact: Fact) -> bool:
            mask, size = surface(fact.term)
            fresh = mask & ~known & reach.rare
            if fact in self._path:
                return is_last or size < 400
            return not fresh & ~reach.summaries and fresh.bit_count() <= (2 if is_last else 0) and size < 400

        broken = [
            fact
            for fact, mask in self._untold.items()
            if (mask & known or fact in self._path)
            and self._may_tell(fact.source)
            and is_cheap(fact)
            and not example.value(fact.term)
        ]
        return self._tell_cheapest([*broken, *misread], None if is_last else 6)

    def _tell_common(self, example: Example) -> bool:
        """Premises about the very variables of the ways, however many others have those too."""
        goal = self._rings[0] & ~self.reach.rare & ~self.reach.kinds
        facts = (fact for fact in self._untold if self.reach.surface(fact.term)[0] & goal)
        broken = (fact for fact in facts if self._may_tell(fact.source) and not example.value(fact.term))
        return self._tell_cheapest([*broken], None)

    def _tell_any(self, example: Example) -> bool:
        """Any brief premise at all."""
        facts = (fact for fact in self._untold if self._may_tell(fact.source))
        brief = (fact for fact in facts if self.reach.surface(fact.term)[0].bit_count() <= _BRIEF // 2)
        return self._tell_cheapest([fact for fact in brief if not example.value(fact.term)], None)

    def _tell_cheapest(self, broken: list[Fact | Term], distance: int | None, *, is_sparing: bool = False) -> bool:
        surface, met = self.reach.surface, self.question.met

        def cost(one: Fact | Term) -> float:
            mask, size = surface(one.term if isinstance(one, Fact) else one.args[0])
            return ((mask & ~met).bit_count() + size / 25) / (1 if isinstance(one, Fact) else self._rounds)

        room, told, lines = self._room, False, {}
        for price, _, one in sorted((cost(one), at, one) for at, one in enumerate(broken)):
            if price > room and (told or is_sparing):
                break
            room -= price
            told |= self._tell(one, distance)
            if isinstance(one, Fact) and one.line:
                lines[one.source, one.line] = price
        for fact in [fact for fact in self._untold if (fact.source, fact.line) in lines] if lines else ():
            if surface(fact.term)[0] & met & self.reach.rare and cost(fact) <= min(
                lines[fact.source, fact.line] + 1, 4
            ):
                self._tell(fact, distance)
        self._room *= 1.15 if told else 1
        return told

    def _tell(self, one: Fact | Term, distance: int | None) -> bool:
        if distance is not None:
            mask = self.reach.surface(one.term if isinstance(one, Fact) else one.args[0])[0]
            self._rings[distance] = self._rings.get(distance, 0) | self.reach.with_kin(mask)
        if isinstance(one, Term):
            self.question.unfold(one)
            return True
        self._untold.pop(one, None)
        return self.question.tell(one.term, one)
