"""Who wins at this Mentat Pause?"""

from dune_model.conform import fields
from dune_model.conform.fields import Unsupported, field
from dune_model.conform.question import Question
from dune_model.conform.readings import ALLY_SPOILS_CONTROL, LONE_ADVISORS, POOLED_STRONGHOLDS, Readings
from dune_model.conform.records import Fields
from dune_model.conform.sitting import Sitting, lay_out
from dune_model.game.components import BENE_GESSERIT, Faction, Factions
from dune_model.game.forces import ecaz_pair, occupied, put, side_of
from dune_model.game.geography import STRONGHOLDS
from dune_model.game.modules import Tech, Techs
from dune_model.game.phases.mentat_pause import GameWon
from dune_model.game.roster import Group
from dune_model.game.state import LAST_TURN, Game, Phase
from dune_model.game.victory import Victory, Way, strongholds_of, victory_on_the_board
from dune_model.spec.codec import expect
from dune_model.spec.errors import InputError


def _contest_shared_strongholds(game: Game) -> None:
    board = game.board
    # It has no seat, so its forces spoil the control of a stronghold and nothing else.
    stranger = (Factions.all() - game.table.seated).first()
    for one in game.table.seated - ecaz_pair(board):
        if ally := board.ally[one]:
            for stronghold in occupied(board, one) & occupied(board, ally) & STRONGHOLDS:
                put(board, stranger, stronghold, Group(1))


def _tech_tokens(data: object) -> dict[Faction, Techs]:
    """A case counts them, and for victory one is as good as another."""
    held = fields.keyed(fields.faction, fields.up_to(len(Tech)))(data)
    if sum(held.values()) > len(Tech):
        raise InputError(f"there are only {len(Tech)}")
    tokens = iter(Tech)
    return {one: Techs.of(*(next(tokens) for _ in range(count))) for one, count in held.items()}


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
    for one, tokens in field(given, "tech_tokens", _tech_tokens, {}).items():
        if one not in order:
            raise InputError(f"tech_tokens: {one.id} is not in the game")
        game.board.tech[one] = tokens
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
    ("tech_tokens",),
    readings=(ALLY_SPOILS_CONTROL, LONE_ADVISORS, POOLED_STRONGHOLDS),
)
