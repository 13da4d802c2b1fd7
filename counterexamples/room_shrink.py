"""Making a room's finding simple: fewer steps, plainer deliveries, a later start and a smaller deal."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress

import attrs

from dune_model.counterexamples.deletions import deletions
from dune_model.counterexamples.room_replay import RoomFinding, RoomReplayer, Scripts
from dune_model.counterexamples.room_script import RoomStep, Script, Send, Version, script_to_json
from dune_model.counterexamples.room_session import Inapplicable
from dune_model.spec.model import Model
from dune_model.spec.saves import snapshot


def shrink_room(replayer: RoomReplayer, finding: RoomFinding, deadline: float | None = None) -> RoomFinding:
    tried, model = set[str](), replayer.stage.model

    def simpler(worlds: Scripts) -> RoomFinding | None:
        if (text := _text(worlds)) in tried or (deadline and time.time() > deadline):
            return None
        tried.add(text)
        with suppress(Inapplicable):
            found = replayer.replay(worlds)
            if found and found.broken is finding.broken and _simplicity(found) < _simplicity(finding):
                return found
        return None

    while better := next(filter(None, map(simpler, _proposals(model, finding))), None):
        finding = better
    return finding


def _text(worlds: Scripts) -> str:
    return json.dumps(list(map(script_to_json, worlds)))


def _simplicity(finding: RoomFinding) -> tuple[int, ...]:
    first, last = finding.worlds[0], finding.worlds[-1]
    apart = (first.seed != last.seed) + (first.setup != last.setup) + (first.steps != last.steps)
    return finding.actions, len(first.steps) + len(last.steps), apart, len(_text(finding.worlds))


def without_steps(worlds: Scripts) -> Iterator[Scripts]:
    for kept in deletions([world.steps for world in worlds]):
        yield tuple(attrs.evolve(world, steps=steps) for world, steps in zip(worlds, kept, strict=True))


def _proposals(model: Model, finding: RoomFinding) -> Iterator[Scripts]:
    worlds = finding.worlds
    shortest = min(len(world.steps) for world in worlds)
    for at in range(shortest - 1, 0, -1):
        yield tuple(attrs.evolve(world, steps=world.steps[at:]) for world in worlds)
    for at in range(min(shortest, *(len(one.moments) - 1 for one in finding.sessions)), 0, -1):
        yield tuple(
            Script(snapshot(model, session.moments[at].reference.game), world.seed, world.steps[at:])
            for world, session in zip(worlds, finding.sessions, strict=True)
        )
    yield from without_steps(worlds)
    for at in range(shortest):
        for steps in zip(*(_plainer(world.steps[at]) for world in worlds), strict=False):
            yield tuple(
                attrs.evolve(world, steps=(*world.steps[:at], step, *world.steps[at + 1 :]))
                for world, step in zip(worlds, steps, strict=True)
            )
    for other in worlds[1:]:
        first = worlds[0]
        yield first, attrs.evolve(other, seed=first.seed)
        yield first, attrs.evolve(other, setup=first.setup)
        yield first, attrs.evolve(other, steps=first.steps)
    choices = [dict(model.simpler(world.setup)) for world in worlds]
    for change in choices[0] | choices[-1]:
        yield tuple(
            attrs.evolve(world, setup=its.get(change, world.setup)) for world, its in zip(worlds, choices, strict=True)
        )


def _plainer(step: RoomStep) -> Iterator[RoomStep]:
    if isinstance(step, Send):
        yield attrs.evolve(step, meets=None, before="")
        yield attrs.evolve(step, is_on_second_connection=False)
        yield attrs.evolve(step, version=Version.CURRENT)
        if isinstance(step.meets, Send):
            yield step.meets
