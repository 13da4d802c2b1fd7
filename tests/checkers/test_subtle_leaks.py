"""Leaks that weaker formulations of secrecy prove safe. Every checker must catch each one."""

import pytest

from dune_model.checkers.bounded import search_bounded
from dune_model.checkers.explore_native import explore_native
from dune_model.checkers.explore_python import explore_python
from dune_model.checkers.prove import provable, prove_rule, rules_of
from dune_model.counterexamples.replay import Setting
from dune_model.counterexamples.story import tell
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Budget
from dune_model.strategies.fuzz import fuzz
from support.models import confirmed, load_source, searched

GAME = """
import sys
from typing import Annotated
from dune_model.spec import *

class Seat(Symbol):
    HOLDER, RIVAL = range(2)
class Seats(SetOf[Seat]):
    pass
class No(Symbol):
    NO = 0

@state
class Game:
    holds: Array[Seat, bool]
    noted: Array[Seat, bool]
    version: Annotated[int, Range(0, 1)]
    stack: Annotated[Stack, Capacity(2)]
    log: Log

@value
class Noted(Event):
    pass

@frame(inside=())
class Opening(Frame):
    @automatic
    def begin(self, game: Game) -> None:
        game.stack.replace(Offer())  # begin
    # more of the opening

@frame(inside=())
class Offer(Frame):
    def waits_for(self, game: Game) -> Seats:
        return Seats.of(Seat.HOLDER)  # waits
    @action
    def let_pass(self, game: Game, by: Seat) -> None:
        game.stack.finish()  # passes
    @action
    def react(self, game: Game, by: Seat) -> None:
        require(game.holds[by], No.NO)
        game.stack.finish()
    @anytime
    def note(self, game: Game, by: Seat) -> None:
        game.noted[by] = True  # notes
    # more of the offer

def seated(game: Game) -> Seats:
    return Seats.all()
def is_over(game: Game) -> bool:
    return not game.stack
def view(game: Game, seat: Seat | None) -> bool:
    return seat is not None and game.holds[seat]  # shows

POLICY = Policy()
POLICY.label(Game, "holds", "noted", to=Who.OWNER, rule="own")
POLICY.label(Game, "version", to=Who.EVERYONE, rule="open")
POLICY.declines(Offer.let_pass)
POLICY.private(Offer.note)
@POLICY.attests(Offer.react, rule="played")
def has_it(game: Game, by: Seat) -> bool:
    return game.holds[by]
# more of the policy

def start(setup, rulings):
    holds = Array({Seat.HOLDER: setup["holds"], Seat.RIVAL: False})
    return Game(holds, Array(dict.fromkeys(Seat, False)), 0, Stack([Opening()]), Log())

SPECIFICATION = Specification()
@SPECIFICATION.always(Family.PROGRESS)
def always_true(game: Game) -> None:
    claim(game.version >= 0, "a version is negative")
RULES = Rules(Game, Seats, [sys.modules[__name__]], seated=seated, is_over=is_over, view=view)
MODEL = Model("offer", RULES, SPECIFICATION, start, POLICY)
"""
HOLDS = "game.holds[Seat.HOLDER]"
VARIANTS = {
    "clean": (None, {}),
    "only a holder is waited for": (
        "reaction-timing",
        {
            "Seats.of(Seat.HOLDER)  # waits": f"Seats.of(Seat.HOLDER) if {HOLDS} else Seats.none()",
            "# more of the offer": "@automatic\n    def close(self, game: Game) -> None:\n        game.stack.finish()",
        },
    ),
    "the window opens only for a holder": (
        "lawful-release",
        {
            "game.stack.replace(Offer())  # begin": f"game.stack.finish()\n        if {HOLDS}:\n"
            "            game.stack.push(Offer())"
        },
    ),
    "a skip made of two guarded automatic steps": (
        "same-options",
        {
            "game.stack.replace(Offer())  # begin": f"require({HOLDS}, No.NO)\n        game.stack.replace(Offer())",
            "# more of the opening": "@automatic\n    def skip(self, game: Game) -> None:\n"
            f"        require(not {HOLDS}, No.NO)\n        game.stack.finish()",
        },
    ),
    "holders pass by a different action": (
        "same-options",
        {
            "game.stack.finish()  # passes": "require(not game.holds[by], No.NO)\n        game.stack.finish()",
            "# more of the offer": "@decline\n    def hold_back(self, game: Game, by: Seat) -> None:\n"
            "        require(game.holds[by], No.NO)\n        game.stack.finish()",
            "# more of the policy": "POLICY.declines(Offer.hold_back)",
        },
    ),
    "a private step bumps a public counter": ("unseen-steps", {"# notes": "\n        game.version = 1"}),
    "a private step writes a public log line": ("unseen-steps", {"# notes": "\n        game.log.announce(Noted())"}),
    "a view shows the secret": ("same-view", {"seat is not None and game.holds[seat]  # shows": HOLDS}),
}
DEALS = Scenario("offer", ({"holds": False}, {"holds": True}), depth=3)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_checker_catches_it(variant, tmp_path):
    expected, edits = VARIANTS[variant]
    source = GAME
    for old, new in edits.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    model = load_source(tmp_path, source).MODEL

    proofs = [prove_rule(model, {}, rule, provable(model), Budget()) for rule in rules_of(model)]
    caught = {"prove": {failure.property for proof in proofs for failure in proof.failures}}
    for search in (explore_native, explore_python, search_bounded, fuzz):
        survey = search(model, DEALS, searched(model), Budget(), *[0, 30][: 2 * (search is fuzz)])
        findings = confirmed(model, DEALS, survey)
        caught[search.__name__] = set(findings)
        assert survey.paired or findings
        for finding in findings.values():
            assert "<- differs" in "\n".join(tell(Setting(model, {}, DEALS.scope), finding))
    for checker, found in caught.items():
        assert expected in found if expected else not found, checker
