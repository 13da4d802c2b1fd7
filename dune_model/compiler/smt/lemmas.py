"""Facts about sets, sizes and bags that are true of any terms. A proof is told one when an example contradicts it."""

from collections.abc import Sequence

from dune_model.compiler.smt.arrays import Indexes, Unknowns
from dune_model.compiler.smt.terms import Term, Terms


def differ_at(t: Terms, test: Term, member: Term) -> Term:
    return t.not_(t.eq(t.has(test.args[0], member), t.has(test.args[1], member)))


def first_is_least(t: Terms, first: Term, member: Term) -> Term:
    (a,) = first.args
    return t.and_(t.implies(t.has(a, member), t.le(first, member)), t.implies(t.is_(a, 0), t.is_(first, first.high)))


def size_is_at_least(t: Terms, size: Term, members: Sequence[Term]) -> Term:
    (a,) = size.args
    return t.le(t.total([t.one_if(t.and_(t.has(a, one), new)) for one, new in _firsts(t, members)]), size)


def size_is_at_most(t: Terms, size: Term, members: Sequence[Term]) -> Term:
    (a,) = size.args
    count = t.total([t.one_if(t.and_(t.has(a, one), new)) for one, new in _firsts(t, members)])
    return t.implies(_has_only(t, a, members), t.le(size, count))


def has_members(t: Terms, size: Term, witnesses: Sequence[Term]) -> Term:
    """The witnesses must be new unknowns. As many of them as the set has members can then be different ones."""
    places = enumerate(_firsts(t, witnesses))
    return t.and_(*(t.or_(t.le(size, t.const(at)), t.and_(t.has(size.args[0], one), new)) for at, (one, new) in places))


def part_is_smaller(t: Terms, part: Term, whole: Term) -> Term:
    """Both are sizes."""
    a, b = part.args[0], whole.args[0]
    is_smaller = t.and_(t.le(part, whole), t.eq(t.eq(part, whole), t.is_(t.without(b, a), 0)))
    return t.implies(t.is_(t.without(a, b), 0), is_smaller)


def same_place(t: Terms, first: Term, second: Term) -> Term:
    """Both are counts of one table."""
    return t.implies(t.and_(*map(t.eq, t.entries[first][1], t.entries[second][1])), t.eq(first, second))


def bag_adds_up(t: Terms, table: Unknowns, places: Sequence[Indexes]) -> Term:
    """In the first place's bag, different counts come to at most the total, and to all of it if there are no others."""
    (held, total), which = table.bag(places[0]), places[0][:-1]
    keys = [place[-1] for place in places]
    counts = [
        t.ite(t.and_(new, table.has_place((*which, key))), table.at((*which, key)), t.const(0))
        for key, new in _firsts(t, keys)
    ]
    part = t.total(counts)
    adds_up = t.and_(t.le(part, total), t.eq(_has_only(t, held, keys), t.le(total, part)))
    return t.implies(table.has_place(places[0]), adds_up)


def _firsts(t: Terms, members: Sequence[Term]) -> list[tuple[Term, Term]]:
    """Each, with the condition that no earlier one is the same."""
    return [(one, t.and_(*(t.not_(t.eq(one, other)) for other in members[:at]))) for at, one in enumerate(members)]


def _has_only(t: Terms, a: Term, members: Sequence[Term]) -> Term:
    known = t.const(
        sum({1 << one.value for one in members if one.value is not None and 0 <= one.value < a.sort}), a.sort
    )
    for member in members:
        known = known if member.value is not None else t.union(known, t.single(member, a.sort))
    return t.is_(t.without(a, known), 0)
