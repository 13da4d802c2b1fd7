"""Playing Dune by hand, under every property."""

import pytest

from dune_model.game.components import Card, Faction
from dune_model.invariants.dune import MODEL
from dune_model.spec.codec import move_from_json, parse_symbol
from dune_model.spec.errors import Refused
from dune_model.spec.judge import Judge
from dune_model.spec.scenario import Scope
from dune_model.spec.walk import Walk
from support.models import searched


class Table:
    def __init__(self, factions, *, rulings=None, **setup):
        setup = {"factions": factions.split(), "card_sets": ["base", "ix"], "lots": 1} | setup
        self.walk = Walk(Judge(MODEL, searched(MODEL)), setup, rulings or {}, Scope({"amount": 12}))
        self.walk.settle()

    @property
    def game(self):
        return self.walk.game

    def play(self, by, action, **args):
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
