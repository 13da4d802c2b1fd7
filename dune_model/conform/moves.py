"""Where may this group move?"""

from dune_model.conform import fields
from dune_model.conform.fields import field, group_of, write_group
from dune_model.conform.question import Question
from dune_model.conform.readings import ADVISORS_CROWD_ALLY, FOOTHOLD, LONE_ADVISORS, Readings
from dune_model.conform.records import Fields
from dune_model.conform.sitting import ENGINE, Sitting, TurnedDown, lay_out
from dune_model.game.components import Faction
from dune_model.game.forces import (
    full_strongholds,
    group_in,
    has_ornithopters,
    lift,
    occupants,
    present,
    side_of,
    under_storm,
)
from dune_model.game.geography import NOWHERE, Locations
from dune_model.game.phases.movement import March, Moving, shared_with_ally
from dune_model.game.ranges import ends_within, range_of
from dune_model.game.state import Game, Phase


def _make_room(game: Game, mover: Faction) -> None:
    """The other reading, by our rule: one enemy leaves each full stronghold in which the mover has tokens."""
    board = game.board
    for stronghold in full_strongholds(board, mover) & present(board, mover):
        area = Locations.of(stronghold)
        enemy = occupants(board, game.table.seated - side_of(board, mover), area).first()
        lift(board, enemy, stronghold, area, group_in(board, enemy, area))


def _joins_ally(game: Game, mover: Faction, march: March, readings: Readings) -> bool:
    """Whether ALL-3 would object to the group, once it has made the move."""
    sitting = Sitting(game)
    action = "move-no-field" if march.no_field else "move"
    sitting.play(mover, action, origin=march.origin, to=march.to, **write_group(march.group))
    sitting.go_to(Moving)
    if ADVISORS_CROWD_ALLY in readings:
        sitting.game.board.advising = NOWHERE
    return march.to in shared_with_ally(sitting.game.board, mover)


def answer(given: Fields, readings: Readings, *, advanced: bool) -> Fields:
    mover, origin = field(given, "mover", fields.faction), field(given, "origin", fields.location)
    moving = field(given, "moving", fields.counts)
    group, no_field = group_of(moving), bool(moving["no_field"])
    field(given, "ornithopters", fields.flag)
    laid_out = lay_out(given, Phase.SHIPMENT, readings, advanced=advanced, first=[mover])
    sitting = Sitting(laid_out)
    # Only the mover has a turn left, so that no other seat's turn changes the board.
    laid_out.traffic.done = laid_out.table.seated.minus(mover)
    sitting.go_to(Moving)
    game = ENGINE.copy(sitting.game)
    if origin not in present(game.board, mover) - under_storm(game.board):
        raise TurnedDown(f"by our rules, {mover.id} has nothing that can leave {origin}")
    if FOOTHOLD in readings:
        _make_room(game, mover)
    borders = range_of(game.board, game.traffic, game.denied, mover, has_elite=group.elite > 0)
    ends = ends_within(game.board, game.traffic, mover, origin, borders)
    return {
        "input": {"ornithopters": has_ornithopters(game.board, mover)},
        "range": borders,
        "destinations": [to.id for to in ends],
        "destinations_with_ally": [
            to.id for to in ends if _joins_ally(game, mover, March(origin, to, group, no_field), readings)
        ],
    }


QUESTION = Question(
    answer,
    ("storm_sector", "board", "alliances", "mover", "ornithopters", "origin", "moving"),
    optional=("mobile_stronghold_at",),
    readings=(ADVISORS_CROWD_ALLY, FOOTHOLD, LONE_ADVISORS),
)
