"""What a room must hold: the same game in memory, taking one submission at a time and never reloaded.

Of the room's code it uses only the generator, from the clean package, which no fault patches.
"""

from collections.abc import Hashable, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple, get_type_hints

import attrs

from dune_model.room.dice import SecretDice
from dune_model.spec.codec import move_from_json, to_json
from dune_model.spec.engine import Attempt, Engine
from dune_model.spec.errors import Breach, InputError, Refused
from dune_model.spec.model import Model
from dune_model.spec.pairing import Pairing
from dune_model.spec.random_moves import random_move
from dune_model.spec.scenario import UNLIMITED
from dune_model.spec.steps import Move
from dune_model.spec.symbols import SetOf, Symbol, kebab
from dune_model.spec.types import Type, type_of

#: None is a spectator.
Seat = Symbol | None
ACCEPTED, REPEATED = "accepted", "repeated"
_MOST_TABLE_STEPS = 1000


class Transition(NamedTuple):
    before: Any
    tried: Attempt


class Submission(NamedTuple):
    id: str
    version: int
    move: dict[str, Any]


@cache
def pairing_of(model: Model) -> Pairing:
    return Pairing(model)


@cache
def _view_type(model: Model) -> Type:
    return type_of(get_type_hints(model.rules.view, include_extras=True)["return"])


@attrs.frozen(slots=False, eq=False)
class Reference:
    model: Model
    engine: Engine
    game: Any
    dice: SecretDice
    versions: Mapping[Seat, int]
    #: Each event so far in words, with the seats that it is for, or None for everybody.
    log: tuple[tuple[str, SetOf[Any] | None], ...] = ()
    accepted: Mapping[tuple[Seat, str], Move] = attrs.Factory(dict)
    #: The latest move, and the table's steps after it.
    latest: tuple[Transition, ...] = ()

    @staticmethod
    def begin(model: Model, game: Any, seed: int) -> "Reference":
        versions = dict.fromkeys([None, *model.rules.seated(game)], 0)
        log = tuple((str(event), to) for event, to in game.log.entries)
        return Reference(model, Engine(model.rules), game, SecretDice(str(seed)), versions, log)._settled([])

    def seat_of(self, move: Mapping[str, Any]) -> Seat:
        return next((seat for seat in self.versions if seat and seat.id == move.get("by")), None)

    def answer(self, sent: Submission) -> tuple["Reference", str]:
        """What follows, and ACCEPTED, REPEATED or the reason for a refusal."""
        try:
            move = move_from_json(self.model.rules, sent.move)
        except InputError as error:
            return self, str(error)
        if move.by is None or move.by not in self.versions:
            return self, "not a seat's move"
        if (move.by, sent.id) in self.accepted:
            return self, REPEATED if self.accepted[move.by, sent.id] == move else "id-reused"
        if sent.version != self.versions[move.by]:
            return self, "stale-version"
        try:
            later = self.after(move)
        except Refused as refusal:
            return self, str(refusal)
        return attrs.evolve(later, accepted={**self.accepted, (move.by, sent.id): move}), ACCEPTED

    def after(self, move: Move) -> "Reference":
        game, policy = self.engine.apply(self.game, move), self.model.policy
        step = self.engine.offered(self.game)[move.action]
        later = self._settled([Transition(self.game, Attempt(step, move, game, None))])
        is_private = policy and policy.of(step).is_private and len(later.latest) == 1  # The table's steps are public.
        versions = {seat: count + (not is_private or seat is move.by) for seat, count in self.versions.items()}
        return attrs.evolve(later, versions=versions)

    def _settled(self, made: list[Transition]) -> "Reference":
        engine, dice, game = self.engine, attrs.evolve(self.dice), made[-1].tried.after if made else self.game
        while tried := random_move(
            engine, game, engine.nobody, UNLIMITED, dict.fromkeys(engine.offered(game).values(), 1), dice
        ):
            if tried.error or len(made) > _MOST_TABLE_STEPS:
                raise Breach(str(tried.error or "the table's steps do not end"))
            made.append(Transition(game, tried))
            game = tried.after
        told = [(str(event), to) for one in made for event, to in one.tried.after.log.entries]
        return attrs.evolve(self, game=game, dice=dice, log=(*self.log, *told), latest=tuple(made))

    def events(self, seat: Seat) -> list[str]:
        return [text for text, to in self.log if to is None or (seat and seat in to)]

    @cached_property
    def views(self) -> dict[Seat, dict[str, Any]]:
        """The parts of each view that the rules decide."""
        rules, engine, game = self.model.rules, self.engine, self.game
        waiting = engine.waiting(game)
        actors = [(action, engine.actors(game, step, waiting)) for action, step in engine.offered(game).items()]
        public = {
            "over": rules.is_over(game),
            "waiting": [one.id for one in waiting],
            "shown": {kebab(name): to_json(rules.state.fields[name], getattr(game, name)) for name in rules.shown},
        }
        return {
            seat: public
            | {
                "actions": [action for action, who in actors if seat and seat in who],
                "view": to_json(_view_type(self.model), rules.view(game, seat)) if rules.view else None,
            }
            for seat in self.versions
        }

    def may_know(self, seat: Seat) -> tuple[Hashable, ...]:
        """What the policy lets a seat know, and what the rules show it. A leak in the rules is not the room's."""
        pairing, observer = pairing_of(self.model), self._observer(seat)
        return (
            pairing.knowledge(self.game, observer),
            pairing.views(self.game, observer),
            self.engine.waiting(self.game),
            tuple(self.events(seat)),
        )

    def may_notice(self, seat: Seat) -> tuple[Hashable, ...]:
        """How the latest steps look to a seat. It is empty after another seat's private step."""
        pairing, observer = pairing_of(self.model), self._observer(seat)
        return tuple(filter(None, (pairing.appearance(*one, observer) for one in self.latest)))

    def _observer(self, seat: Seat) -> SetOf[Any]:
        return self.model.rules.seats.of(*[seat] if seat else [])
