"""Searching a scenario under some rulings, and knowing for which others that search also speaks.

A search is deterministic. If it never told two alternatives apart, it would go the same way under either.
"""

import time
from collections.abc import Mapping

import attrs

from dune_model.checkers.explore_native import explore_from
from dune_model.checkers.explore_python import explore_python
from dune_model.jobs import Progress
from dune_model.request import Request
from dune_model.spec.consulting import Choice, consulting
from dune_model.spec.judge import Judge
from dune_model.spec.properties import REFUSALS, RELOADS, Family
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Survey, starts
from dune_model.spec.walk import OpeningRefused

#: An alternative can make a scenario endless, and one such search must not hold up the table.
SECONDS_A_SEARCH = 180


@attrs.frozen
class Search:
    """One that went to its end."""

    rulings: Mapping[str, str]  # every one
    consulted: frozenset[Choice]
    #: The families that hold in every state.
    kept: frozenset[Family]
    states: int = 0
    transitions: int = 0
    seconds: float = 0.0
    is_paired: bool = False
    reached: frozenset[str] = frozenset()
    #: Why the scenario cannot be played under these rulings, if it cannot.
    refusal: str | None = None

    def speaks_for(self, rulings: Mapping[str, str]) -> bool:
        return not any(
            (name, mine) in self.consulted or (name, rulings[name]) in self.consulted
            for name, mine in self.rulings.items()
            if mine != rulings[name]
        )

    @property
    def read(self) -> set[str]:
        return {name for name, _ in self.consulted}


def search(
    request: Request, scenario: Scenario, families: frozenset[Family], progress: Progress
) -> tuple[Search | None, Survey]:
    """There is no Search if it stopped early, since the states that it missed could read any ruling."""
    model, budget = request.subject.model, request.budget(progress)
    budget = attrs.evolve(budget, deadline=time.time() + min(budget.seconds_left, SECONDS_A_SEARCH))
    decided = [prop for prop in model.properties if prop.is_searched and prop not in (REFUSALS, RELOADS)]
    survey = Survey([prop for prop in decided if prop.family in families])
    try:
        with consulting(model) as consulted:
            if request.native:
                walks = starts(Judge(model, survey.checked), scenario, survey)
            else:
                survey = explore_python(model, scenario, survey.checked, budget)
    except OpeningRefused as refusal:
        return Search(scenario.rulings, frozenset(consulted), frozenset(Family), refusal=str(refusal)), survey
    if request.native:
        consulted |= explore_from(model, scenario, walks, survey, budget)
    if survey.stopped:
        return None, survey
    kept = families - {prop.family for prop in survey.witnesses}
    extent = survey.states, survey.transitions, survey.seconds
    return Search(
        scenario.rulings, frozenset(consulted), kept, *extent, survey.paired, frozenset(survey.reached)
    ), survey
