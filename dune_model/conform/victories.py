"""Who wins at this Mentat Pause?"""

from dune_model.conform import fields
from dune_model.conform.fields import Unsupported, field
from dune_model.conform.question import Question
from dune_model.conform.readings import ALLY_SPOILS_CONTROL, LONE_ADVISORS, POOLED_STRONGHOLDS, Readings
from dune_model.conform.records import Fields
from dune_model.conform.sitting import Sitting, lay_out
from dune_model.game.components import BENE_GESSERIT, Faction, Factions
from dune_model.game.forces import occupied, put, side_of
from dune_model.game.geography import STRONGHOLDS
from dune_model.game.phases.mentat_pause import GameWon
from dune_model.game.roster import Group
from dune_model.game.state import LAST_TURN, Game, Phase
from dune_model.game.victory import Victory, Way, strongholds_of, victory_on_the_board
from dune_model.spec.codec import expect
from dune_model.spec.errors import InputError

#: It has no seat, so its forces spoil the control of a stronghold and nothing else.
_STRANGER = Faction.MORITANI


def _contest_shared_strongholds(game: Game) -> None:
    board = game.board
    for one in game.table.seated:
        if ally := board.ally[one]:
            for stronghold in occupied(board, one) & occupied(board, ally) & STRONGHOLDS:
                put(board, _STRANGER, stronghold, Group(1))


def _pooled_victory(game: Game, order: list[Faction]) -> Victory:
    best = max((side_of(game.board, one) for one in order), key=lambda side: strongholds_of(game.board, side))
    if game.prediction.faction in best and game.prediction.turn == game.turn:
        return Victory(Factions.of(BENE_GESSERIT), Way.PREDICTION)
    return Victory(best, Way.MOST_STRONGHOLDS)


def answer(given: Fields, readings: Readings, *, advanced: bool) -> Fields:
    if field(given, "last_turn", lambda turn: expect(turn, int)) != LAST_TURN:
        raise Unsupported(f"a game of other than {LAST_TURN} turns")
    order = field(given, "storm_order", lambda names: [fields.faction(name) for name in expect(names, list)])
    prediction = {} if given["prediction"] is None else given["prediction"]
    game = lay_out(
        given, Phase.MENTAT_PAUSE, readings, advanced=advanced, first=order, turn=given["turn"], prediction=prediction
    )
    if sorted(order, key=lambda one: one.index) != list(game.table.seated):
        raise InputError("storm_order: list each faction of the board once")
    if ALLY_SPOILS_CONTROL in readings:
        _contest_shared_strongholds(game)
    sitting = Sitting(game)
    sitting.go_on()
    victory = next((won.victory for won in sitting.seen(GameWon)), Victory())
    if POOLED_STRONGHOLDS in readings and victory_on_the_board(game).way is Way.MOST_STRONGHOLDS:
        victory = _pooled_victory(game, order)
    return {"winners": [one.id for one in victory.winners], "method": victory.way and victory.way.id}


QUESTION = Question(
    answer,
    ("turn", "last_turn", "storm_sector", "storm_order", "board", "alliances", "prediction"),
    for_expansions=("tech_tokens",),
    readings=(ALLY_SPOILS_CONTROL, LONE_ADVISORS, POOLED_STRONGHOLDS),
)
