"""One question to Z3, which is told more each time that its example is not a true one."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import cast

import attrs

from dune_model.compiler.ir import NUMBER
from dune_model.compiler.smt import lemmas
from dune_model.compiler.smt.arrays import Indexes, Unknowns
from dune_model.compiler.smt.codes import WITNESS
from dune_model.compiler.smt.example import Example, Reach
from dune_model.compiler.smt.gates import YES, needed
from dune_model.compiler.smt.script import NARROW, Script
from dune_model.compiler.smt.session import Session
from dune_model.compiler.smt.solver import Answer
from dune_model.compiler.smt.terms import Term, Unknown, members

#: Once sets have been told to agree on so many constants, they are told of all. A size is spelled out up to as many.
_FEW = 4
#: The lines that one round of corrections should come to.
_A_ROUND = 1500
#: A test with so few parts is told of every named member at once. One with so many waits for the others.
_CHEAP, _DEAR = 40, 200


@attrs.define
class Flaws:
    """The names that an example misreads, the tests of sets that it gets wrong, and the sizes and counts in it."""

    names: list[Term] = attrs.Factory(list)
    tests: list[Term] = attrs.Factory(list)
    counts: list[Term] = attrs.Factory(list)


class Question:
    """Whether one of the `ways` is possible."""

    def __init__(self, reach: Reach, ways: Iterable[Term]) -> None:
        self.reach, self.t = reach, reach.t
        self.script = Script(self.t)
        self.z3 = Session()
        #: The variables that Z3 has met.
        self.met = 0
        self._sources: dict[Hashable, str] = {}
        #: All that was told, and whether it is only the axiom of a size.
        self._roots: dict[Term, bool] = {}
        self.witnesses: dict[int, Term] = {}
        self._overlaps: dict[int, list[Term]] = {}
        self._written: set[Term] = set()
        self._agreeing: dict[Term, list[Term]] = {}
        self._clashes: list[tuple[Term, Term]] = []
        self._clashed = Counter[Term]()
        self._differing: set[Term] = set()
        self._standing_for: dict[tuple[int, int], Term] = {}
        self.ways = [self._witnessed(way) for way in ways]
        self.tell(self.t.or_(*self.ways))
        self._witness_overlaps()

    def knows(self, fact: Term) -> bool:
        return fact in self._roots

    def told(self) -> list[Term]:
        return [root for root, is_axiom in self._roots.items() if not is_axiom]

    def tell(self, fact: Term, source: Hashable = None) -> bool:
        """False if it knew that. `used` tracks the facts that have a source."""
        if fact in self._roots or fact is self.t.true:
            return False
        self._roots[fact], said = False, self.script.value(fact)
        self._written.update(self.unwritten(fact))
        if source is not None and source not in self._sources:
            self._sources[source] = self.script.gates.declare()
        self.script.gates.say(said if source is None else f"(=> {self._sources[source]} {said})")
        return True

    def check(self, effort: int, seconds: float) -> Answer:
        self.explain()
        return self.z3.check(self.script.gates, list(self._sources.values()), effort, seconds)

    def used(self) -> list[Hashable]:
        """The sources that "impossible" rests on."""
        core = self.z3.core()
        return [source for source, flag in self._sources.items() if flag in core]

    def text(self, sources: Iterable[Hashable]) -> str:
        """What was asked with these sources alone, for any solver."""
        flags = [self._sources[source] for source in sources]
        lines = [*self.script.gates.lines[: self.z3.read], *(f"(assert {flag})" for flag in flags)]
        return "\n".join(["(set-logic ALL)", *needed(lines, {*self._sources.values()} - {*flags}), "(check-sat)\n"])

    def example(self) -> Example:
        script, example = self.script, Example(self.reach, self.reach.plain)
        said = self.z3.values()

        def number(text: str) -> int:
            text = said.get(text, text)
            return (
                1
                if text == YES
                else int(text.strip("()").replace(" ", ""))
                if text[-1] == ")" or text[0] in "-0123456789"
                else 0
            )

        def read(term: Term, its: list[str]) -> int:
            if term.sort != NUMBER or term.low < -1 or not script.codes.has_code(term):
                return number(its[0])
            return sum([number(bit) << at for at, bit in enumerate(its[1:])]) if number(its[0]) else -1

        places = {term: read(term, its) for term, its in script.readings.items()}
        entries: dict[Hashable, Term] = {}
        self._clashes = []
        for leaf, its in script.leaves.items():
            value = example.values[leaf] = read(leaf, its)
            if entry := self.t.entries.get(leaf):
                key = entry[0], tuple([places.get(index, index.low) for index in entry[1]])
                if example.tables.setdefault(key, value) != value:
                    self._clashes.append((leaf, entries[key]))
                entries.setdefault(key, leaf)
            elif leaf.op == "var":
                example.twins.setdefault(cast(Unknown, leaf.detail).name, value)
        for unknown, answers in script.asked.items():
            decided = inside = 0
            for member, text in answers.items():
                if 0 <= (at := places.get(member, member.low)) < unknown.sort:
                    decided, inside = decided | 1 << at, inside | number(text) << at
            example.sets[unknown] = decided, inside
            if unknown.op == "var":
                name = cast(Unknown, unknown.detail).name
                example.twins[name] = example.twins.get(name, 0) | inside
        example.changed = self.met
        self._standing_for = {(sort, places[one]): one for sort, its in script.members.items() for one in reversed(its)}
        return example

    def flaws(self, example: Example, *, of_axioms: bool) -> Flaws:
        """What the example gets wrong, as far as its answer depends on that."""
        script, flaws = self.script, Flaws()

        def is_wrong(leaf: Term) -> bool:
            return leaf not in script.unfolded and example.value(leaf) != example.true_value(leaf)

        roots = [root for root, is_axiom in self._roots.items() if of_axioms or not is_axiom]
        for term in example.decisive(roots, is_wrong):
            if term.op == "name":
                flaws.names += [term] if is_wrong(term) else []
            elif term in script.leaves:
                if term.op == "size" or term in self.t.entries:
                    flaws.counts.append(term)
                elif term.op in ("eq", "first") and is_wrong(term):
                    flaws.tests.append(term)
        return flaws

    def mend(self, example: Example, flaws: Flaws, *, everywhere: bool = False) -> bool:
        """Correct some of that. Members that nothing has mentioned seldom matter, and count only `everywhere`."""
        lines, told = self.script.gates.lines, False
        most = len(lines) + _A_ROUND
        for test in sorted(flaws.tests, key=lambda test: self.reach.surface(test)[1]):
            if len(lines) < most and not (told and self.reach.surface(test)[1] > _DEAR):
                told |= (
                    self._mend_test(test, example, everywhere) if test.op == "eq" else self._mend_first(test, example)
                )
        for pair in self._clashes:
            told |= self._mend_clash(*sorted(pair, key=lambda one: one.op != "select"))
        return told

    def folded(self) -> list[Term]:
        leaves = (*self.script.leaves, *self.script.asked)
        return [leaf for leaf in leaves if leaf.op == "name" and leaf not in self.script.unfolded]

    def unfold(self, name: Term) -> None:
        self.script.unfold(name)
        self._written.update(self.unwritten(name.args[0]))

    def unwritten(self, root: Term, most: float = float("inf")) -> set[Term]:
        """The parts that telling it would add. It stops soon after `most`."""
        found, pending = set[Term](), [root]
        while pending and len(found) <= most:
            if (term := pending.pop()) not in self._written and term not in found and term.value is None:
                found.add(term)
                pending += term.args if term.op != "name" else ()
        return found

    def mend_counts(self, example: Example, counts: list[Term], *, spell_out: bool) -> bool:
        """The same for sizes and bags. To spell one out asks for more members, which may never end."""
        t, value, facts = self.t, example.value, list[Term]()
        sizes = [one for one in counts if one.op == "size"]
        for size in sizes:
            bits, sort = value(size.args[0]), size.args[0].sort
            named = [self._member(sort, at) for at in members(bits)]
            if value(size) < len(named):
                facts.append(lemmas.size_is_at_least(t, size, named[: value(size) + 1]))
            elif spell_out and value(size) > len(named) <= _FEW:
                facts.append(lemmas.size_is_at_most(t, size, named))
            for whole in sizes:
                if whole is not size and whole.args[0].sort == sort and bits and not bits & ~value(whole.args[0]):
                    more = value(whole) - value(size)
                    if more < 0 or (more == 0) != (bits == value(whole.args[0])):
                        facts.append(lemmas.part_is_smaller(t, size, whole))
        bags: dict[Hashable, dict[int, Term]] = {}
        for entry in (one for one in counts if one.op != "size" and value(one)):
            table, indexes = t.entries[entry]
            bags.setdefault((table, *map(value, indexes[:-1])), {}).setdefault(value(indexes[-1]), entry)
        for its in bags.values():
            table = cast(Unknowns, t.entries[next(iter(its.values()))][0])
            places: list[Indexes] = [t.entries[entry][1] for entry in its.values()]
            held, total = map(value, table.bag(places[0]))
            short = total - sum(map(value, its.values()))
            if short < 0 or (short == 0 and held.bit_count() > len(its)) or (spell_out and short and len(its) <= _FEW):
                if len(places) > 1:  # A loop over the board would otherwise be told of each few places in turn.
                    places = self._every_place(table, places)
                facts.append(lemmas.bag_adds_up(t, table, places))
        return any([self.tell(fact) for fact in facts])  # noqa: C419

    def _every_place(self, table: Unknowns, places: list[Indexes]) -> list[Indexes]:
        entries = (self.t.entries.get(leaf) for leaf in self.script.leaves)
        more = [at for its, at in filter(None, entries) if its is table and at[:-1] == places[0][:-1]]
        return list(dict.fromkeys([*places, *(at for at in more if at[-1].value is not None)]))

    def _member(self, sort: int, at: int) -> Term:
        """A term that has this value in the latest example. A lemma about it covers every value that it can take."""
        return self._standing_for.get((sort, at)) or self.t.const(at)

    def _mend_test(self, test: Term, example: Example, everywhere: bool) -> bool:
        first, second = test.args
        if not example.value(test):
            if test in self._differing:
                return False
            self._differing.add(test)
            witness = self._witness(f"witness {len(self._differing)}", first.sort)
            return self.tell(self.t.or_(test, lemmas.differ_at(self.t, test, witness)))
        told = self._agreeing.setdefault(test, [])
        named = -1 if everywhere else self.script.named.get(first.sort, 0)
        wanted = [self._member(first.sort, at) for at in members(example.value(first) ^ example.value(second))]
        wanted = [one for one in wanted if one.value is None or named >> one.value & 1]
        is_cheap = self.reach.surface(test)[1] <= _CHEAP and not everywhere
        if any(one.value is not None for one in wanted) and (
            is_cheap or sum(one.value is not None for one in told) >= _FEW
        ):
            wanted += map(self.t.const, members((first.may | second.may) & named))
        wanted = [one for one in dict.fromkeys(wanted) if one not in told]
        for member in wanted:
            told.append(member)
            self.script.agree_at(test, member)
        return bool(wanted)

    def _mend_clash(self, entry: Term, other: Term) -> bool:
        """Two counts at one place differ."""
        self._clashed[entry] += 1
        entries, others = self.t.entries, [other]
        if self._clashed[entry] == _FEW:
            others += [one for one in self.script.leaves if one in entries and entries[one][0] is entries[entry][0]]
        return any([self.tell(lemmas.same_place(self.t, entry, one)) for one in others])  # noqa: C419

    def _mend_first(self, first: Term, example: Example) -> bool:
        return self.tell(
            lemmas.first_is_least(self.t, first, self._member(first.args[0].sort, example.true_value(first)))
        )

    def _witness(self, name: str, sort: int) -> Term:
        return self.t.variable(name, NUMBER, 0, sort - 1, is_symbol=True)

    def _witnessed(self, way: Term) -> Term:
        """Ways that end in "these sets differ" share one member as the place where they do."""
        if way.op == "and":
            return self.t.and_(*way.args[:-1], self._witnessed(way.args[-1]))
        if way.op == "not" and (test := way.args[0]).op == "eq" and (sort := test.args[0].sort) > NARROW:
            if test.args[0].op != "meet" or all(side.op != "single" for side in test.args[0].args):
                witness = self.witnesses.setdefault(sort, self._witness(WITNESS, sort))
                return lemmas.differ_at(self.t, test, witness)
        return way

    def _witness_overlaps(self) -> None:
        """A count is mostly off because sets overlap that should not. Each overlap gets members to show it by."""
        sizes = [leaf for leaf in self.script.leaves if leaf.op == "size" and leaf.args[0].op == "meet"]
        for at, size in enumerate(sizes if len(sizes) <= _FEW else ()):
            witnesses = [self._witness(f"overlap {at} {one}", size.args[0].sort) for one in range(2)]
            self._overlaps.setdefault(size.args[0].sort, []).extend(witnesses)
            self.tell(lemmas.has_members(self.t, size, witnesses))

    def explain(self) -> None:
        """Tell what is known of each new unknown."""
        while fresh := self.script.fresh:
            self.script.fresh = []
            for leaf in fresh:
                if (axiom := self.t.axioms.get(leaf)) and self.tell(axiom):
                    self._roots[axiom] = leaf.op == "size"
                if leaf.op != "eq":
                    self.met |= self.reach.bit(leaf)
                    continue
                self.met |= self.reach.surface(leaf)[0]
                sort = leaf.args[0].sort
                for witness in filter(None, (self.witnesses.get(sort), *self._overlaps.get(sort, ()))):
                    self._agreeing.setdefault(leaf, []).append(witness)
                    self.script.agree_at(leaf, witness)
