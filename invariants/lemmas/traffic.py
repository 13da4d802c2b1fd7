"""Whose turn it is in Shipment and Movement, and what that turn has left."""

from dune_model.game.components import GUILD, NOBODY, Faction
from dune_model.game.phases.movement import Approach, LongMarch, Moving
from dune_model.game.phases.shipment import InTransit, Landed, Shipping
from dune_model.game.phases.shipping_order import GuildChose, GuildTiming, next_in_line
from dune_model.game.records.traffic import Flight, Flown
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.shipment import TrafficLedger
from dune_model.invariants.lemmas.stack import AS_KARAMA
from dune_model.invariants.lemmas.stages import MOVERS_TURN, STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@lemma
def frames_match_the_traffic(game: Game) -> None:
    """There is a mover just during its turn, and a fee only while a shipment is on its way."""
    stage = STAGE.of(game.stack)
    claim((game.traffic.mover is not None) == (stage in MOVERS_TURN), "the mover has no turn")
    claim(game.traffic.fee == 0 or stage is Stage.IN_TRANSIT, "a fee is due on no shipment")


@lemma
def a_rate_card_has_its_shipment(game: Game) -> None:
    """A rate card is a Karama, has an owner, and lies on the table only until the shipment ends."""
    card = game.traffic.rate_card
    claim((card is None) == (game.traffic.rate_by is None), "a rate card has no owner")
    if card is not None:
        claim(card in AS_KARAMA, "a rate card is no Karama")
        claim(STAGE.of(game.stack) in (Stage.SHIPPING, Stage.IN_TRANSIT), "a rate card is left over")


@value
class Turn:
    """It means something only during a faction's turn."""

    mover: Faction = GUILD
    moves: int = 1


TURN = Summary(Turn())


@TURN.case
def _shipping(below: Turn, frame: Shipping) -> Turn:
    return Turn(frame.mover)


@TURN.case
def _shipped(below: Turn, frame: InTransit | Landed) -> Turn:
    return Turn(frame.shipment.by)


@TURN.case
def _moving(below: Turn, frame: Moving) -> Turn:
    return Turn(frame.mover, frame.moves)


@lemma
def the_turn_is_the_movers(game: Game) -> None:
    """The frames of a turn name the mover, who is seated and has had no turn in this phase (SHP-1)."""
    traffic = game.traffic
    stage = STAGE.of(game.stack)
    claim(traffic.done <= game.table.seated, "an absent faction has had a turn")
    claim(not traffic.early & traffic.late, "a faction is to go both first and last")
    if stage in MOVERS_TURN:
        mover = TURN.of(game.stack).mover
        claim(traffic.mover is mover and mover in game.table.seated - traffic.done, "the turn is not the mover's")
    else:
        claim(stage is Stage.BETWEEN_MOVERS or not traffic.done, "turns are counted outside the phase")


GUILD_IS_CHOOSING = Summary(False)


@GUILD_IS_CHOOSING.case
def _guild(below: bool, frame: GuildTiming | GuildChose) -> bool:
    return True


@lemma
def the_guild_has_a_choice(game: Game) -> None:
    """It is asked when to go only while both it and another faction could be next (GUI-5)."""
    if GUILD_IS_CHOOSING.of(game.stack):
        left = next_in_line(game)
        claim(GUILD in left and bool(left.minus(GUILD)), "the Guild is asked, and has no choice")


IS_MARCHING = Summary(False)


@IS_MARCHING.case
def _marching(below: bool, frame: LongMarch | Approach) -> bool:
    return True


@lemma
def a_flight_or_march_has_a_move(game: Game) -> None:
    """A move that is declared, or an Ornithopter on the table, belongs to a mover with a move left (RCC-4)."""
    traffic = game.traffic
    is_moving = STAGE.of(game.stack) is Stage.MOVING
    if traffic.flight is not None or IS_MARCHING.of(game.stack):
        claim(is_moving and TURN.of(game.stack).moves > 0, "a move is under way, and none is left")
    claim(traffic.flight is not None or traffic.flown == Flown(), "a flight is remembered after its end")
    claim(is_moving or not traffic.has_kulon, "Kulon outlasts its turn")


@lemma
def turns_are_counted(game: Game, turns: TrafficLedger) -> None:
    """The ledger has each turn that has begun, and allows each move that the mover has left."""
    stage = STAGE.of(game.stack)
    if stage in MOVERS_TURN:
        turn = TURN.of(game.stack)
        claim(turns.began == game.traffic.done.plus(turn.mover), "a turn is miscounted")
        second_group = int(game.traffic.flight is Flight.FIRST_GROUP)
        claim(turns.moves_left >= turn.moves + second_group, "a move is miscounted")
    elif stage is Stage.CLOSING:
        claim(turns.began == (game.table.seated if game.phase is Phase.SHIPMENT else NOBODY), "a turn is miscounted")
    else:
        claim(turns.began == game.traffic.done, "a turn is miscounted")
