"""A position with one seat's secret changed. One position alone gives a secrecy check nothing to compare."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any

from dune_model.spec.model import Model
from dune_model.spec.pairing import Pairing
from dune_model.spec.policy import Field, Who
from dune_model.spec.saves import complaint
from dune_model.spec.symbols import Symbol, kebab
from dune_model.spec.types import ArrayType, IntType, SetType

#: What was changed, in words, and the position.
Twin = tuple[str, Any]


def twins(model: Model, game: Any, favoured: Sequence[Symbol] = ()) -> Iterator[Twin]:
    """Consistent positions that the other seats may not tell from this one, taking secrets and seats in turn.

    A seat's set trades one member with a set that nobody may know, for the `favoured` ones first. A seat's number
    becomes the least that it can be, or one more.
    """
    if model.policy is None:
        return
    fields, seats = list(model.policy.fields(model.rules.state, model.rules)), list(model.rules.seated(game))
    secrets, piles = ([field for field in fields if field.to is who] for who in (Who.OWNER, Who.NOBODY))
    # What no seat holds, such as a dial between storms, is not worth a search.
    secrets = [field for field in secrets if any(attrgetter(".".join(field.path))(game).items)]
    maker = _Maker(model, game, piles, favoured)
    # Each secret starts with another seat, so that a few twins cover several.
    yield from _in_turn(
        _in_turn([maker.checked(secret, seat) for seat in seats[first:] + seats[:first]])
        for first, secret in enumerate(secrets)
    )


def _in_turn(runs: Iterable[Iterator[Twin]]) -> Iterator[Twin]:
    queue = deque(runs)
    while queue:
        run = queue.popleft()
        if twin := next(run, None):
            yield twin
            queue.append(run)


class _Maker:
    def __init__(self, model: Model, game: Any, piles: list[Field], favoured: Sequence[Symbol]) -> None:
        self.model, self.game, self.piles, self.favoured = model, game, piles, favoured
        self.pairing = Pairing(model)

    def checked(self, secret: Field, seat: Symbol) -> Iterator[Twin]:
        rules, knowledge = self.model.rules, self.pairing.knowledge
        others = rules.seated(self.game).minus(seat)
        for change, twin in self._changes(secret, seat):
            if not complaint(self.model, twin) and knowledge(twin, others) == knowledge(self.game, others):
                yield f"{seat.id}'s {kebab('.'.join(secret.path))}: {change}", twin

    def _changes(self, secret: Field, seat: Symbol) -> Iterator[Twin]:
        assert isinstance(secret.type, ArrayType)
        kind, read = secret.type.item, attrgetter(".".join(secret.path))
        own = read(self.game)[seat]
        if secret.type.frozen:
            return
        if isinstance(kind, IntType) and kind.bounds:
            for number in sorted({kind.bounds.low, min(own + 1, kind.bounds.high)} - {own}):
                twin = self.pairing.engine.copy(self.game)
                read(twin)[seat] = number
                yield f"{number} for {own}", twin
        for pile in self.piles if isinstance(kind, SetType) else ():
            if pile.type != kind:
                continue
            hidden = attrgetter(".".join(pile.path))(self.game)
            for taken in dict.fromkeys([*filter(list(hidden).__contains__, self.favoured), *hidden]):
                for given in own:
                    twin = self.pairing.engine.copy(self.game)
                    read(twin)[seat] = own.minus(given).plus(taken)
                    holder = attrgetter(".".join(pile.path[:-1]))(twin) if pile.path[:-1] else twin
                    setattr(holder, pile.path[-1], hidden.minus(taken).plus(given))
                    yield f"{taken.id} for {given.id}", twin
