"""Settling one obligation. Z3 is told a premise only once an example has broken it.

Leaving a premise out can only add possibilities, so nothing here can make a false claim hold.
"""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import IntEnum
from functools import reduce
from operator import or_

import attrs

from dune_model.checkers.premises import GIVEN, Fact, Premises
from dune_model.checkers.proof_cache import Contents, Store, version
from dune_model.compiler.smt.example import Example, Reach
from dune_model.compiler.smt.question import Question
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.sums import Sums
from dune_model.compiler.smt.terms import Term, Terms, members
from dune_model.spec.survey import Budget

#: The limit for one question, in Z3's own steps.
EFFORT = 6_000_000
_MOST_ROUNDS, _MOST_LINES, _MOST_SPELLED = 150, 60_000, 6
#: A condition on a step's path is told at once if it has at most so many parts.
_TINY = 16
#: The rounds before the late premises are looked at, and the most ways in one question.
_EARLY, _MOST_WAYS = 5, 48
_BRIEF, _COMMON, _CHEAP = 8, 6, 3
_KEPT_PROOFS = 6
_TRACE = bool(os.environ.get("TRACE"))


@attrs.frozen
class Finding:
    answer: Answer
    #: The sources that "impossible" rests on.
    uses: frozenset[str] = frozenset()
    #: For "possible": the way, and a state that takes it and meets every premise.
    way: Term | None = None
    example: Example | None = None

    def takes(self, way: Term) -> bool:
        return bool(self.example.value(way)) if self.example else way is self.way


class _Tier(IntEnum):
    NEAR, FAR, SHUNNED = range(3)


class Asker:
    def __init__(self, terms: Terms, most_symbols: int) -> None:
        self.t, self.most_symbols, self.reach = terms, most_symbols, Reach(terms)
        self._sums, self._contents = Sums(terms), Contents()
        #: All but the variables that so many premises have that sharing one says little.
        self.rare = -1
        self.effort, self.budget, self.store = EFFORT, Budget(), Store(None)
        #: If it is a list, it gains the text of each question that Z3 found impossible.
        self.scripts: list[str] | None = None
        #: How many questions went to Z3.
        self.asked = 0

    def note_common(self, premises: Premises, more: Iterable[Term]) -> None:
        masks: dict[str, int] = {}
        for fact in premises.facts(late=False):
            masks[fact.source] = masks.get(fact.source, 0) | self.reach.mask(fact.term)
        counts = Counter(bit for mask in masks.values() for bit in members(mask))
        common = [1 << bit for bit, count in counts.items() if count > max(2 * _COMMON, len(masks) // _COMMON)]
        self.rare = ~reduce(or_, map(self.reach.bit, more), sum(common))

    def ask(
        self,
        own: str,
        ways: Sequence[Term],
        path: Sequence[Term],
        premises: Premises,
        shunned: Collection[str] = (),
        wishes: Callable[[], list[Term]] | None = None,
    ) -> Finding:
        """Whether one of the ways is possible, on a path. `own` names the property.

        `shunned` sources are a last resort. `wishes` say what would make an example easier to read.
        """
        t = self.t
        left = {way: way for way in ways if way is not t.false}
        if not left or t.false in path:
            return Finding(Answer.IMPOSSIBLE)
        stated = {fact.term: own for fact in premises.of(own)} | dict.fromkeys(path, GIVEN)
        uses = {stated[t.not_(way)] for way in left if t.not_(way) in stated}
        left = {self._sums.cancelled(way): way for way in left if t.not_(way) not in stated}
        left.pop(t.false, None)
        unknown = []
        for way in left:
            recalled = self._recall(way, path, premises, shunned)
            unknown += [way] if recalled is None else []
            uses |= recalled or set()
        groups = [unknown[at : at + _MOST_WAYS] for at in reversed(range(0, len(unknown), _MOST_WAYS))]
        while groups:
            group = groups.pop()
            effort = self.effort if len(group) == 1 else self.effort // 6
            found = self._settle(_Attempt(self, own, group, path, premises, shunned, effort), wishes)
            if found.answer is Answer.UNKNOWN and len(group) > 1:  # Ways are easier one by one.
                step, likely = (len(group) + 3) // 4, [found.way] if found.way else []
                group = [way for way in group if way not in likely]
                groups += [group[at : at + step] for at in reversed(range(0, len(group), step))]
                groups += [likely] * len(likely)
            elif found.answer is not Answer.IMPOSSIBLE:
                return attrs.evolve(found, way=left[found.way or group[0]])
            uses |= found.uses
        return Finding(Answer.IMPOSSIBLE, frozenset(uses - {GIVEN}))

    def meet(self, facts: Sequence[Term], premises: Premises) -> Finding:
        """Whether some state meets all of them."""
        if self.t.false in facts:
            return Finding(Answer.IMPOSSIBLE)
        attempt = _Attempt(self, GIVEN, [self.t.true], facts, premises, (), self.effort, is_eager=True)
        return Finding(attempt.run(), example=attempt.example)

    def _settle(self, attempt: "_Attempt", wishes: Callable[[], list[Term]] | None) -> Finding:
        answer, question = attempt.run(), attempt.question
        self.asked += 1
        if answer is Answer.IMPOSSIBLE:
            used = attempt.used()
            self._remember(attempt.ways, used, attempt.shunned)
            if self.scripts is not None:
                self.scripts.append(question.text(used))
            return Finding(answer, frozenset(fact.source for fact in used))
        example = attempt.example
        if example is None:
            return Finding(Answer.UNKNOWN)
        for wish in wishes() if wishes and answer is Answer.POSSIBLE else ():
            if not example.value(wish) and question.tell(wish):
                if attempt.run() is not Answer.POSSIBLE or attempt.example is None:
                    break
                example = attempt.example
        taken = (way for way, asked in zip(attempt.ways, question.ways, strict=True) if example.value(asked))
        return Finding(answer, way=next(taken, None), example=example)

    def _key(self, way: Term) -> str:
        return f"{version(of_rules=False)[:12]} {self._contents.of(way)}"

    def _remember(self, ways: list[Term], used: list[Fact], shunned: Collection[str]) -> None:
        proof = [[fact.source, self._contents.of(fact.term), fact.source in shunned] for fact in used]
        for key in map(self._key, ways):
            self.store.put(key, [proof, *(self.store.get(key) or ())][:_KEPT_PROOFS])

    def _recall(self, way: Term, path: Sequence[Term], premises: Premises, shunned: Collection[str]) -> set[str] | None:
        """The sources of an earlier proof of the same formula, if all the facts that it used are at hand."""
        at_hand: dict[str, Collection[str]] = {}
        for proof in (self.store.get(self._key(way)) or ()) if self.scripts is None else ():
            for source, content, was_shunned in proof:
                if source not in at_hand:
                    terms = [fact.term for fact in premises.of(source)]
                    at_hand[source] = self._contents.by_name([*terms, *path] if source == GIVEN else terms)
                if content not in at_hand[source] or (source in shunned and not was_shunned):
                    break
            else:
                return {source for source, _, _ in proof}
        return None


class _Attempt:
    def __init__(
        self,
        asker: Asker,
        own: str,
        ways: list[Term],
        path: Sequence[Term],
        premises: Premises,
        shunned: Collection[str],
        effort: int,
        *,
        is_eager: bool = False,
    ) -> None:
        self.asker, self.reach, self.ways, self.shunned, self.effort = asker, asker.reach, ways, shunned, effort
        self.question = Question(asker.reach, asker.most_symbols, ways)
        self.example: Example | None = None
        #: The latest example that met every premise near the ways.
        self._likely: Example | None = None
        self._premises, self._own = premises, own
        self._path = [Fact(term) for term in dict.fromkeys(path) if term.value is None]
        self._on_path = set(self._path)
        self._untold: dict[Fact, int] = {}
        self._rounds, self._spelled, self._room = 0, 0, 1e9 if is_eager else 24.0
        self.question.explain()
        goal = self._goal = self.question.met & asker.rare
        self._has_late, self._is_eager = False, is_eager
        #: The variables that a chain of premises ties to the ways.
        self._near = self.question.met
        for fact in self._path:
            mask, size = self.reach.surface(fact.term) if fact.term.weight <= 4 * _TINY else (0, _TINY + 1)
            if size <= _TINY and (mask & goal or is_eager):
                self.question.tell(fact.term, fact)
                self._near |= mask
        for fact in premises.of(own) if own != GIVEN else ():
            mask, size = self.reach.surface(fact.term)
            if mask & goal and (mask & ~goal).bit_count() <= 2 + len(ways):
                self.question.tell(fact.term, fact)

    def used(self) -> list[Fact]:
        return [source for source in self.question.used() if isinstance(source, Fact)]

    def run(self) -> Answer:
        question, budget = self.question, self.asker.budget
        while self._rounds < _MOST_ROUNDS and len(question.script.lines) < _MOST_LINES and budget.seconds_left > 0:
            self._rounds += 1
            answer = question.check(max(1, self.effort - question.steps), budget.seconds_left)
            if _TRACE:
                print(
                    f"   {self._own} x{len(self.ways)} round {self._rounds} {answer.name} lines {len(question.script.lines)} steps {question.steps}"  # noqa
                )
            if answer is Answer.IMPOSSIBLE:
                return answer
            if answer is Answer.UNKNOWN:
                break
            self.example = question.example(plain=self._is_eager or self._rounds > _EARLY)
            if not self._correct(self.example):
                return answer
        self.example = self._likely
        return Answer.UNKNOWN

    def _correct(self, example: Example) -> bool:
        """Tell the question what is most likely to matter, of all that is wrong with an example."""
        question = self.question
        if self._rounds == 1:
            self._untold = {
                fact: self.reach.mask(fact.term) for fact in (*self._path, *self._premises.facts(late=False))
            }
        was_wrong, misread, counts = question.mend(example)
        near = [name for name in misread if self._is_eager or self.reach.bit(name) & self._near]
        told = self._tell(example, _Tier.NEAR, near) or was_wrong
        if not self._has_late and (not told or self._rounds > _EARLY):
            self._has_late, known = True, {fact.term for fact in self._premises.facts(late=False)}
            late = (fact for fact in self._premises.facts(late=True) if fact.term not in known)
            self._untold |= {fact: mask for fact in late if (mask := self.reach.mask(fact.term)) & self._goal}
            told = told or self._tell(example, _Tier.NEAR, [])
        if told:
            return True
        if not self._is_eager and not self._likely:
            self.effort = min(self.effort, question.steps * 3 + self.asker.effort // 6)
        self._likely = example
        if question.mend_counts(example, counts, spell_out=False) or self._tell(example, _Tier.FAR, misread):
            return True
        if self._spelled < _MOST_SPELLED and question.mend_counts(example, counts, spell_out=True):
            self._spelled += 1
            return True
        return self._tell(example, _Tier.SHUNNED, [])

    def _is_cheap(self, fact: Fact, known: int, is_last: bool) -> bool:
        mask, size = self.reach.surface(fact.term)
        fresh, summaries = mask & ~known & self.asker.rare, self.reach.summaries
        if not is_last or fact in self._on_path:
            return fresh.bit_count() <= (_CHEAP if fact in self._on_path else 0) and size < 400
        return not fresh & ~summaries and (fresh & summaries).bit_count() <= 2 and size < 400

    def _tell(self, example: Example, tier: _Tier, misread: list[Term]) -> bool:
        question, surface, shunned, value = self.question, self.reach.surface, self.shunned, example.value
        met = wider = question.met
        near, is_last = -1 if self._is_eager else self._near & self.asker.rare, tier is not _Tier.NEAR
        if is_last:  # What a brief premise ties to the question.
            brief = (
                surface(fact.term)[0] for fact, mask in self._untold.items() if mask & near or fact in self._on_path
            )
            wider = reduce(or_, (mask for mask in brief if mask.bit_count() <= _BRIEF), met)
        broken = [
            fact
            for fact, mask in self._untold.items()
            if (
                mask & near
                or (is_last and fact in self._on_path)
                or (mask & wider and self._is_cheap(fact, wider, is_last))
            )
            and (tier is _Tier.SHUNNED or fact.source not in shunned)
            and not value(fact.term)
        ]

        def cost(one: Fact | Term) -> float:
            mask, size = surface(one.term if isinstance(one, Fact) else one.args[0])
            is_likely = isinstance(one, Fact) and (one.source == self._own or one.source == GIVEN)
            return ((mask & ~met).bit_count() + size / 25) / (2 if is_likely else 1)

        room, told, lines = self._room, False, {}
        for price, _, one in sorted((cost(one), at, one) for at, one in enumerate([*broken, *misread])):
            if told and price > room:
                break
            room -= price
            if _TRACE:
                print(
                    "      ",
                    tier.name,
                    round(price, 1),
                    (one.source, one.line)
                    if isinstance(one, Fact)
                    else ("name", getattr(self.reach.t.kin.get(one, [0])[0], "name", "")),
                )
            if isinstance(one, Term):
                question.unfold(one)
                told = True
                self._near |= surface(one.args[0])[0] if self.reach.bit(one) & self._near else 0
            else:
                self._near |= surface(one.term)[0] if self._untold.pop(one) & near else 0
                told |= question.tell(one.term, one)
                lines[one.source, one.line] = price
        for fact in [fact for fact in self._untold if fact.line and (fact.source, fact.line) in lines]:
            if surface(fact.term)[0] & near & met and cost(fact) <= min(lines[fact.source, fact.line] + 1, 4):
                del self._untold[fact]
                self._near |= surface(fact.term)[0]
                question.tell(fact.term, fact)
        self._room *= 1.2 if told else 1
        return told
