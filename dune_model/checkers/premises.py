"""What an obligation may assume, by where it comes from. Most obligations need none, so none is built unasked."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from functools import cache, cached_property

import attrs

from dune_model.compiler.smt.terms import Term

#: The source of what holds by the method itself. Any other is an invariant, or an entry of the policy.
GIVEN = ""


@attrs.frozen(eq=False)
class Fact:
    term: Term
    source: str = GIVEN
    #: Facts from one line of a claim are alike, and often needed together.
    line: Hashable = None


@attrs.frozen
class Advice:
    """Which sources to try, and in which order. It changes how soon a proof is found, and never what is true."""

    #: The property itself, and then the lemmas about its ledgers.
    own: tuple[str, ...] = ()
    #: Those that the property has needed for other rules.
    likely: frozenset[str] = frozenset()
    #: The entries of the policy, which are as good as given.
    given: frozenset[str] = frozenset()
    #: A last resort.
    shunned: frozenset[str] = frozenset()
    #: Those that were enough when this obligation was last proved. They are tried alone first.
    enough: frozenset[str] | None = None
    #: The conditions on the path that that first try does without.
    needless: Collection[Term] = ()

    @property
    def avoided(self) -> frozenset[str]:
        return self.shunned - self.enough if self.enough else self.shunned


Source = Callable[[], list[Fact]]


class Premises:
    def __init__(
        self, sources: Mapping[str, Source] = {}, parts: Iterable["Premises"] = (), *, are_late: bool = False
    ) -> None:
        """Late ones are dear to build, and are left out of a question that is soon settled."""
        self._are_late = are_late
        self._sources, self._parts = {name: cache(source) for name, source in sources.items()}, tuple(parts)
        self._of: dict[str, list[Fact]] = {}
        self._stated: dict[str, dict[Term, str]] = {}
        #: For a store of proofs, the facts of each source by their content.
        self.contents: dict[str, Collection[str]] = {}
        self._facts: dict[bool, list[Fact]] = {}

    @classmethod
    def stating(cls, terms: Iterable[Term], source: str = GIVEN) -> "Premises":
        facts = [Fact(term, source) for term in terms]
        return cls({source: lambda: facts})

    def __add__(self, other: "Premises") -> "Premises":
        return Premises(parts=(self, other))

    def only(self, names: Collection[str]) -> "Premises":
        sources = {name: source for name, source in self._sources.items() if name in names}
        return Premises(sources, (part.only(names) for part in self._parts), are_late=self._are_late)

    @cached_property
    def sources(self) -> list[str]:
        return [*self._sources, *(name for part in self._parts for name in part.sources)]

    def of(self, name: str) -> list[Fact]:
        if name not in self._of:
            own = self._sources[name]() if name in self._sources else []
            self._of[name] = own + [fact for part in self._parts for fact in part.of(name)]
        return self._of[name]

    def stating_just(self, name: str) -> dict[Term, str]:
        if name not in self._stated:
            self._stated[name] = dict.fromkeys((fact.term for fact in self.of(name)), name)
        return self._stated[name]

    def facts(self, *, late: bool) -> list[Fact]:
        if late not in self._facts:
            sources = self._sources.values() if late == self._are_late else ()
            own = [fact for source in sources for fact in source() if fact.term.value != 1]
            self._facts[late] = own + [fact for part in self._parts for fact in part.facts(late=late)]
        return self._facts[late]
