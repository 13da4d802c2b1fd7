"""Playing Dune by hand, under every property."""

import pytest

from dune_model.game.components import Card, Faction
from dune_model.game.forces import present
from dune_model.game.hands import held_karamas
from dune_model.invariants.dune import MODEL
from dune_model.spec.codec import move_from_json, parse_symbol
from dune_model.spec.errors import Refused
from dune_model.spec.judge import Judge
from dune_model.spec.scenario import Scope
from dune_model.spec.steps import Kind
from dune_model.spec.types import BoolType, OptionalType
from dune_model.spec.walk import Walk
from support.models import searched

BG = "bene-gesserit"
SPECTATOR = "spectator"
#: Marks the rule ids that a test exercises. tests/test_docs.py wants a test for each one of the base game.
rules = pytest.mark.rules


def ids(symbols):
    return {symbol.id for symbol in symbols}


def _count(regular, elite):
    return (regular, elite) if elite else regular


def _left_out(action):
    """A move need not spell out an empty slot, a "no", or no elite forces and no support."""
    for parameter in MODEL.rules.actions[action].parameters:
        if isinstance(parameter.type, OptionalType | BoolType):
            yield parameter.name, False if isinstance(parameter.type, BoolType) else None
        elif parameter.name in ("elite", "support"):
            yield parameter.name, 0


class Table:
    def __init__(self, factions, *, rulings=None, **setup):
        setup = {"factions": factions.split(), "card_sets": ["base", "ix"], "lots": 1} | setup
        self.walk = Walk(Judge(MODEL, searched(MODEL)), setup, rulings or {}, Scope({"amount": 12}))
        self.walk.settle()
        assert not self.walk.violations

    @property
    def game(self):
        return self.walk.game

    def play(self, by, action, **args):
        args = dict(_left_out(action)) | args
        self.walk.play(move_from_json(MODEL.rules, {"action": action, **({"by": by} if by else {}), **args}))
        assert not self.walk.violations
        return self

    def draw(self, *cards):
        for card in cards:
            self.play(None, "draw", card=card)
        return self

    def passes(self, seats):
        for seat in seats.split():
            self.play(seat, "pass")
        return self

    @property
    def asked(self):
        """The pending question or, in a window for a Karama, the use that it is open to."""
        prompt = self.view(None).prompt
        return prompt.question and (prompt.use if prompt.question.id == "cancel" else prompt.question).id

    def skip_to(self, question, seat=None):
        """Decline all that comes before a question. Chance takes its first option."""
        while self.asked != question or (seat and seat not in self.waiting):
            assert self.game.stack, f"{question} never came up"
            self._decline()
        return self

    def finish(self):
        while self.game.stack:
            self._decline()
        return self

    def _decline(self):
        if self.asked == "traitor":
            self.play(min(self.waiting), "decide-traitor")
            return
        engine = self.walk.judge.engine
        turns = [turn for turn in engine.turns(self.game) if turn.step.kind in (Kind.DECLINE, Kind.CHANCE)]
        assert turns, f"{self.asked} cannot be declined"
        self.walk.play(engine.first_move(self.game, turns).move)
        assert not self.walk.violations

    def cancel(self, by, what):
        card = held_karamas(self.game, parse_symbol(Faction, by)).first()
        return self.skip_to(f"cancel-{what}").play(by, "cancel", card=card.id)

    def stands(self, what):
        """Nobody cancels the ability."""
        return self.skip_to(f"cancel-{what}").passes(" ".join(sorted(self.waiting)))

    def refusal(self, by, action, **args):
        with pytest.raises(Refused) as refused:
            self.play(by, action, **args)
        return str(refused.value)

    @property
    def waiting(self):
        return {seat.id for seat in self.walk.judge.engine.waiting(self.game)}

    def hand(self, seat):
        return {card.id for card in self.game.hands[parse_symbol(Faction, seat)]}

    def spice(self, seat):
        return self.game.spice[parse_symbol(Faction, seat)]

    def view(self, seat):
        return MODEL.rules.view(self.game, seat and parse_symbol(Faction, seat))

    def is_discarded(self, card):
        return parse_symbol(Card, card) in self.game.discard

    def forces(self, seat):
        """A count for each location, or a pair where some are elite."""
        owner = parse_symbol(Faction, seat)
        army = self.game.board.armies[owner]
        return {at.id: _count(army.regular[at], army.elite[at]) for at in present(self.game.board, owner)}

    def tanks(self, seat):
        tanks = self.game.board.armies[parse_symbol(Faction, seat)].tanks
        return _count(tanks.regular, tanks.elite)

    def reserves(self, seat):
        reserves = self.game.board.armies[parse_symbol(Faction, seat)].reserves
        return _count(reserves.regular, reserves.elite)

    @property
    def advisors(self):
        return ids(self.game.board.advising) & set(self.forces(BG))

    @property
    def board_spice(self):
        return {at.id: self.game.board.spice[at] for at in self.game.board.spice.held()}

    def leaders(self, seat):
        return ids(self.view(seat).screen.leaders)

    def dead(self, seat):
        return ids(self.view(seat).screen.dead_leaders)

    def events(self, seat=None):
        """All of the log that a seat, or a spectator, has seen so far."""
        observer = MODEL.rules.seats.of(*([parse_symbol(Faction, seat)] if seat else []))
        return [event for stop in self.walk.stops for event in stop.position.game.log.seen_by(observer)]

    def heard(self, seat=None):
        return list(map(str, self.events(seat)))

    def told_apart_by(self, other):
        """Who can tell this table from the other, by its view, the public state, the log or who is waited for."""

        def known(table, seat):
            public = [getattr(table.game, name) for name in MODEL.rules.shown]
            return table.view(seat), public, table.events(seat), table.waiting

        seats = (*ids(self.game.table.seated), None)
        return {seat or SPECTATOR for seat in seats if known(self, seat) != known(other, seat)}


def position(phase, forces, **setup):
    """Turn 2 of a base game. `forces` has the seats in order and all that is on the board, as `Table.forces` would."""

    def counts(its):
        return {"regular": its[0], "elite": its[1]} if isinstance(its, tuple) else its

    forces = {seat: {at: counts(its) for at, its in places.items()} for seat, places in forces.items()}
    tanks = {seat: counts(its) for seat, its in setup.pop("tanks", {}).items()}
    return Table(
        " ".join(forces), **{"phase": phase, "turn": 2, "card_sets": ["base"]} | setup, forces=forces, tanks=tanks
    )


def advisors(count):
    return {"advisors": count}


def fight(forces, **setup):
    """The first seat attacks the second in its own first location."""
    aggressor, defender, *_ = forces
    return position("battle", forces, **setup).play(
        aggressor, "fight", at=next(iter(forces[aggressor])), faction=defender
    )


def seal(table, seat, dial=0, leader=None, **plan):
    return table.skip_to("plan").play(seat, "seal-plan", half_points=int(2 * dial), leader=leader, **plan)


def bad_plan(table, seat, dial=0, leader=None, **plan):
    return table.skip_to("plan").refusal(seat, "seal-plan", half_points=int(2 * dial), leader=leader, **plan)
