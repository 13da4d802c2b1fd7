"""Settling one obligation: by its form, by an earlier proof of the same formula, or by asking Z3."""

from collections import ChainMap, Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from operator import or_

import attrs

from dune_model.checkers.attempt import Attempt
from dune_model.checkers.premises import GIVEN, Advice, Fact, Premises
from dune_model.checkers.proof_cache import Contents, Store, version
from dune_model.compiler.digests import digest
from dune_model.compiler.smt.example import Example, Reach
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.sums import Sums
from dune_model.compiler.smt.terms import Term, Terms, conjuncts, is_small, members
from dune_model.spec.survey import Budget

#: The limit for one question, in Z3's own steps.
EFFORT = 6_000_000
#: A question that is known to have closed with certain premises gets so many times more, if it has few ways.
_WITH_HINTS, _FEW_WAYS = 12, 8
_MOST_WAYS, _KEPT_PROOFS, _COMMON = 48, 6, 6
#: A glance at whether premises can be met takes so many rounds, and the conditions with so few parts.
_GLANCE, _BRIEF = 4, 200
#: The parts of a condition on which a claim applies, and the share of the effort that goes to ruling it out.
_LIGHT, _A_GLANCE = 24, 8
Wishes = Callable[[], list[Term]]


@attrs.frozen
class Finding:
    answer: Answer
    #: The sources that "impossible" rests on.
    uses: frozenset[str] = frozenset()
    #: For "possible": the way, and a state that takes it and meets every premise that is near it.
    way: Term | None = None
    example: Example | None = None
    #: Where Z3 gave up without one: how to look for a way and a state that takes it, whatever the premises say.
    sketch: Callable[[], tuple[Term, Example] | None] = lambda: None

    def takes(self, way: Term) -> bool:
        return bool(self.example.value(way)) if self.example else way is self.way


class Asker:
    def __init__(self, terms: Terms) -> None:
        self.t, self.reach = terms, Reach(terms)
        self._sums, self._contents = Sums(terms), Contents()
        self.effort, self.budget, self.store = EFFORT, Budget(), Store(None)
        #: If it is a list, it gains the text of each question that Z3 found impossible.
        self.scripts: list[str] | None = None
        #: How many questions went to Z3.
        self.asked = 0
        self._occasions: dict[Term, Term | None] = {}

    def note_common(self, premises: Premises, more: Iterable[Term]) -> None:
        masks: dict[str, int] = {}
        for fact in premises.facts(late=False):
            masks[fact.source] = masks.get(fact.source, 0) | self.reach.mask(fact.term)
        counts = Counter(bit for mask in masks.values() for bit in members(mask))
        common = [1 << bit for bit, count in counts.items() if count > max(2 * _COMMON, len(masks) // _COMMON)]
        self.reach.rare = ~reduce(or_, map(self.reach.bit, more), sum(common))

    def ask(
        self,
        ways: Sequence[Term],
        path: Sequence[Term],
        premises: Premises,
        advice: Advice,
        wishes: Wishes | None = None,
    ) -> Finding:
        """Whether one of the ways is possible, on a path. `wishes` would make an example easier to read."""
        t = self.t
        left = {way: way for way in ways if way is not t.false}
        if not left or t.false in path:
            return Finding(Answer.IMPOSSIBLE)
        stated = ChainMap(dict.fromkeys(path, GIVEN), *map(premises.stating_just, (GIVEN, *advice.own[:1])))
        uses = {stated[t.not_(way)] for way in left if t.not_(way) in stated}
        left = {self._sums.cancelled(way): way for way in left if t.not_(way) not in stated}
        left.pop(t.false, None)
        unknown = []
        for way in left:
            recalled = self._recall(way, path, premises, advice.shunned)
            unknown += [way] if recalled is None else []
            uses |= recalled or set()
        found = Finding(Answer.UNKNOWN)
        if unknown and advice.enough is not None:
            names = advice.enough | advice.given | {GIVEN, *advice.own}
            needed = [fact for fact in path if fact not in advice.needless]
            found = self._in_groups(unknown, needed, premises.only(names), attrs.evolve(advice, likely=names), None)
        if found.answer is not Answer.IMPOSSIBLE:
            found = self._in_groups(unknown, path, premises, advice, wishes)
        if found.way is not None:
            return attrs.evolve(found, way=left[found.way])
        assert found.answer is Answer.IMPOSSIBLE
        return Finding(Answer.IMPOSSIBLE, (found.uses | uses) - {GIVEN})

    def _in_groups(
        self, ways: list[Term], path: Sequence[Term], premises: Premises, advice: Advice, wishes: Wishes | None
    ) -> Finding:
        """Unless all are impossible, it names a way."""
        occasions, uses = dict[Term, Finding](), set[str]()

        def arising(some: list[Term], is_worth_asking: Callable[[Term], bool]) -> list[Term]:
            left = []
            for way in some:
                found = self._occasion(way, occasions, path, premises, advice, may_ask=is_worth_asking(way))
                left += [way] * (found.answer is not Answer.IMPOSSIBLE)
                uses.update(found.uses)
            return left

        ways = arising(ways, self._has_a_long_path)
        groups = [ways[at : at + _MOST_WAYS] for at in reversed(range(0, len(ways), _MOST_WAYS))]
        while groups:
            attempt = Attempt(self.reach, group := groups.pop(), path, premises, advice)
            effort = self.effort * (_WITH_HINTS if not wishes and len(group) <= _FEW_WAYS else 1)
            if attempt.pauses(effort, self.budget) and (rest := arising(group, lambda way: True)) != group:
                groups += [rest] * bool(rest)
                continue
            found = self._settle(attempt, effort, wishes)
            if found.answer is Answer.UNKNOWN and len(group) > 1:  # Ways are easier one by one.
                step, likely = (len(group) + 3) // 4, [found.way] if found.way else []
                group = [way for way in group if way not in likely]
                groups += [group[at : at + step] for at in reversed(range(0, len(group), step))]
                groups += [likely] * len(likely)
            elif found.answer is not Answer.IMPOSSIBLE:
                return attrs.evolve(found, way=found.way or group[0])
            uses.update(found.uses)
        return Finding(Answer.IMPOSSIBLE, frozenset(uses))

    def _has_a_long_path(self, way: Term) -> bool:
        """Whether it is a simple check, deep in a long calculation that it can hardly depend on."""
        return way.op == "and" and not is_small(way, _BRIEF) and self._is_light(conjuncts(way)[-1])

    def _is_light(self, part: Term) -> bool:
        return is_small(part, _LIGHT) and self.reach.is_about_control(part)

    def _occasion(
        self,
        way: Term,
        known: dict[Term, Finding],
        path: Sequence[Term],
        premises: Premises,
        advice: Advice,
        *,
        may_ask: bool,
    ) -> Finding:
        """A claim that is hard to show often applies only on an occasion that cannot arise, such as a battle."""
        if way not in self._occasions:
            parts = conjuncts(way)
            light = list(filter(self._is_light, parts))
            self._occasions[way] = self.t.and_(*light) if 0 < len(light) < len(parts) else None
        if (occasion := self._occasions[way]) is None:
            return Finding(Answer.UNKNOWN)
        if occasion not in known and (uses := self._recall(occasion, path, premises, advice.shunned)) is not None:
            known[occasion] = Finding(Answer.IMPOSSIBLE, frozenset(uses))
        if occasion not in known and may_ask:
            brief = [fact for fact in path if is_small(fact, _BRIEF)]
            attempt = Attempt(self.reach, [occasion], brief, premises, advice, keeps_to_hints=True)
            attempt.run(self.effort // _A_GLANCE, self.budget)
            known[occasion] = self._impossible(attempt) if attempt.is_impossible else Finding(Answer.UNKNOWN)
        return known.get(occasion, Finding(Answer.UNKNOWN))

    def meet(self, facts: Sequence[Term], premises: Premises, *, is_thorough: bool) -> Answer:
        """Whether some state meets all of them. Unless it `is_thorough`, only the nearest premises count."""
        if self.t.false in facts:
            return Answer.IMPOSSIBLE
        brief = [fact for fact in facts if is_thorough or is_small(fact, _BRIEF)]
        attempt = Attempt(self.reach, [self.t.and_(*brief)], [], premises, Advice(likely=frozenset(premises.sources)))
        return attempt.run(self.effort, self.budget) if is_thorough else attempt.run(self.effort, self.budget, _GLANCE)

    def _settle(self, attempt: Attempt, effort: int, wishes: Wishes | None) -> Finding:
        answer, question = attempt.run(effort, self.budget), attempt.question
        self.asked += 1
        if answer is Answer.IMPOSSIBLE:
            return self._impossible(attempt)
        example = attempt.example
        if example is None:
            return Finding(Answer.UNKNOWN, sketch=attempt.sketch)
        for wish in wishes() if wishes and answer is Answer.POSSIBLE else ():
            if not example.value(wish) and attempt.wish(wish):
                if attempt.run(self.effort, self.budget) is not Answer.POSSIBLE or attempt.example is None:
                    break
                example = attempt.example
        taken = (way for way, asked in zip(attempt.ways, question.ways, strict=True) if example.value(asked))
        return Finding(answer, way=next(taken, None), example=example)

    def _impossible(self, attempt: Attempt) -> Finding:
        used = attempt.used()
        script = "" if self.scripts is None else attempt.question.text(used)
        self._remember(attempt.ways, used, attempt.advice.shunned, script)
        if self.scripts is not None:
            self.scripts.append(script)
        return Finding(Answer.IMPOSSIBLE, frozenset(fact.source for fact in used))

    def _key(self, way: Term) -> str:
        return f"{version()[:12]} {self._contents.of(way)}"

    def _remember(self, ways: list[Term], used: list[Fact], shunned: Collection[str], script: str) -> None:
        proof = [[fact.source, self._contents.of(fact.term), fact.source in shunned] for fact in used]
        if name := script and digest(script):
            self.store.put(name, script)
        for key in map(self._key, ways):
            self.store.put(key, [[proof, name], *(self.store.get(key) or ())][:_KEPT_PROOFS])

    def _recall(self, way: Term, path: Sequence[Term], premises: Premises, shunned: Collection[str]) -> set[str] | None:
        """The sources of an earlier proof of the same formula, if all the facts that it used are at hand."""
        at_hand, on_path = premises.contents, None
        for proof, name in self.store.get(self._key(way)) or ():
            for source, content, was_shunned in proof:
                if source not in at_hand:
                    at_hand[source] = self._contents.of_all(fact.term for fact in premises.of(source))
                if content not in at_hand[source]:
                    on_path = self._contents.of_all(path) if on_path is None else on_path
                    if source != GIVEN or content not in on_path:
                        break
                if source in shunned and not was_shunned:
                    break
            else:
                if self.scripts is not None:
                    if not (script := name and self.store.get(name)):
                        continue
                    self.scripts.append(script)
                return {source for source, _, _ in proof}
        return None
