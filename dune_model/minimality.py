"""Whether a fixture is as short as deleting steps can make it. It shares no cache or short cut with the shrinkers."""

from contextlib import suppress

import attrs

from dune_model.counterexamples import room_shrink, shrink
from dune_model.counterexamples.fixture import Fixture
from dune_model.counterexamples.replay import DoesNotApply, Finding, Replayer, Setting
from dune_model.counterexamples.room_fixture import open_room_fixture
from dune_model.counterexamples.room_replay import RoomFinding, RoomReplayer
from dune_model.counterexamples.room_server import Stage
from dune_model.counterexamples.room_session import Inapplicable
from dune_model.findings import replay_fixture
from dune_model.spec.errors import InputError


def why_not_minimal(fixture: Fixture) -> str | None:
    """None if no trace with one or two steps fewer breaks the same property. The fixture must violate."""
    replay = replay_fixture(fixture, compiled=not fixture.faults)
    if replay.in_room:
        stage, in_room = replay.in_room
        given = [len(script.steps) for script in open_room_fixture(fixture, stage)[1]]
        least = [len(script.steps) for script in _shorter_in_room(stage, in_room).worlds]
    elif replay.finding:
        given = [
            len(world.moves) for world in fixture.open(replay.setting.model, dict(replay.setting.rulings))[1][0].worlds
        ]
        least = [len(world.moves) for world in _shorter(replay.setting, replay.finding).witness.worlds]
    else:
        raise InputError(f"{fixture.path}: it does not violate, so it has no shortest form: {replay.result.detail}")
    return None if least == given else f"it has {sum(given)} steps, and {sum(least)} of them break the same property"


def _shorter(setting: Setting, finding: Finding) -> Finding:
    replayer = Replayer(setting, finding.witness.property)
    for worlds in shrink.without_steps(finding.witness.worlds):
        with suppress(DoesNotApply):
            found = replayer.replay(attrs.evolve(finding.witness, worlds=worlds))
            if found and shrink.is_shorter(found, finding):
                return found
    return finding


def _shorter_in_room(stage: Stage, finding: RoomFinding) -> RoomFinding:
    replayer = RoomReplayer(stage, [finding.broken])
    for worlds in room_shrink.without_steps(finding.worlds):
        with suppress(Inapplicable):
            if (found := replayer.replay(worlds)) and found.broken is finding.broken:
                return found
    return finding
