"""A shipment from its declaration to its landing."""

from dune_model.game.components import FREMEN, GUILD, RICHESE
from dune_model.game.factions.guild import StopOffer
from dune_model.game.factions.no_fields import is_available
from dune_model.game.fares import has_rate_card, landing_places
from dune_model.game.forces import group_in, open_to_shipment, side_of, under_storm
from dune_model.game.geography import HOMEWORLDS, POLAR_SINK, REGION
from dune_model.game.homeworlds import open_worlds
from dune_model.game.phases.shipment import CHOOSES_AGAIN, InTransit, Landed, Route, Shipment, fee_for
from dune_model.game.roster import Group
from dune_model.game.state import Game
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Advantage
from dune_model.invariants.exactly_once.shipment import TrafficLedger
from dune_model.invariants.lemmas.stages import MOVERS_TURN, STAGE, Stage
from dune_model.invariants.lemmas.traffic import TURN
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)
#: The answers that come once the shipper can no longer be sent back to choose again.
LATE = Uses.of(Use.STOP, Use.CANCEL_FEE)
ON_SHIPMENTS = CHOOSES_AGAIN | LATE
ON_THE_FEE = Uses.of(Use.CANCEL_FARE, Use.CANCEL_FEE, Use.CANCEL_ROUTE)

#: It means something only while a shipment is in transit, or has just landed.
CARGO = Summary(Shipment(GUILD, Route.FROM_RESERVES, POLAR_SINK, POLAR_SINK, Group()))


@CARGO.case
def _cargo(below: Shipment, frame: InTransit | Landed) -> Shipment:
    return frame.shipment


@value
class Answers:
    """The windows that a shipment must pass, those that are yet to open, and the one that is open."""

    all: Uses = Uses.none()
    due: Uses = Uses.none()
    open: Uses = Uses.none()
    lawful: bool = True

    def opening(self, use: Use) -> "Answers":
        return Answers(self.all, self.due, Uses.of(use), self.lawful and not self.open and use in self.all - self.due)


ANSWERS = Summary(Answers())


@ANSWERS.case
def _in_transit(below: Answers, frame: InTransit) -> Answers:
    return Answers(frame.answers, frame.due, Uses.none(), frame.due <= frame.answers)


@ANSWERS.case
def _advantage(below: Answers, frame: Advantage) -> Answers:
    return below.opening(frame.purpose) if frame.purpose in ON_SHIPMENTS else below


@ANSWERS.case
def _stop(below: Answers, frame: StopOffer) -> Answers:
    return below.opening(Use.STOP)


@lemma
def a_shipment_is_answered_in_order(game: Game) -> None:
    """Each window opens once, and all that could send the shipper back come before a stop or the fee's (KAR-2)."""
    stage = STAGE.of(game.stack)
    answers = ANSWERS.of(game.stack)
    denied = game.denied & ON_SHIPMENTS
    claim(answers.lawful, "a shipment is answered twice, or in a way that it does not allow")
    if stage is Stage.IN_TRANSIT:
        claim(not denied & (answers.due | answers.open.minus(Use.STOP)), "what is cancelled is asked about again")
        may_be_redone = bool(CHOOSES_AGAIN & answers.all & (answers.due | answers.open | denied))
        claim(not may_be_redone or not LATE & (answers.open | denied), "a shipment is answered out of order")
    else:
        claim(not answers.all, "no shipment is there to be answered")
        claim(stage is not Stage.SHIPPING or not denied & LATE, "a shipment is answered before it is declared")
        claim(stage in MOVERS_TURN or not denied, "an answer outlasts its turn")


@lemma
def a_shipment_keeps_its_price(game: Game) -> None:
    """Its fee, its payee and its route are still as they were declared, unless it is to be chosen again."""
    if STAGE.of(game.stack) is Stage.IN_TRANSIT:
        its = CARGO.of(game.stack)
        answers = ANSWERS.of(game.stack).all
        fee = game.traffic.fee
        is_from_reserves = its.route is Route.FROM_RESERVES
        claim(bool(answers & game.denied & CHOOSES_AGAIN) or fee == fee_for(game, its), "a fee has changed")
        is_for_guild = GUILD in game.table.seated.minus(its.by) and not (
            is_from_reserves and has_rate_card(game, its.by)
        )
        is_free = is_from_reserves and its.by is FREMEN and its.to not in HOMEWORLDS
        claim(is_free or (Use.CANCEL_FEE in answers) == is_for_guild, "a fee's payee has changed")
        if not is_from_reserves and game.traffic.licence is None:
            claim(Use.CANCEL_ROUTE in answers and GUILD in side_of(game.board, its.by), "a route is not open")


@lemma
def answers_are_counted(game: Game, turns: TrafficLedger) -> None:
    """Until it lands or is stopped, the ledger allows the shipment and has each Karama that bears on its fee."""
    if STAGE.of(game.stack) in (Stage.SHIPPING, Stage.IN_TRANSIT):
        rate = Uses.none() if game.traffic.rate_card is None else Uses.of(Use.SHIPMENT)
        claim(turns.karamas == game.denied & ON_THE_FEE | rate, "a Karama on a fee is miscounted")
        claim(turns.may_ship or Use.STOP in game.denied, "a shipment is miscounted")


@lemma
def a_shipment_has_room_to_land(game: Game) -> None:
    """Its destination stays open until it lands (SHP-3), and clear of the storm for a free rider."""
    stage = STAGE.of(game.stack)
    its = CARGO.of(game.stack)
    board = game.board
    if stage is Stage.IN_TRANSIT and its.route is Route.FROM_RESERVES:
        claim(its.to in landing_places(game, its.by), "a shipment has no room to land")
    elif stage is Stage.IN_TRANSIT and its.route is Route.ACROSS:
        claim(its.to in open_to_shipment(board, its.by) | open_worlds(board, its.by), "a shipment has no room to land")
    elif stage is Stage.LANDED and its.is_from_off_planet():
        claim(its.to not in under_storm(board), "a shipment has landed in the storm")


@lemma
def a_shipment_from_the_board_has_its_forces(game: Game) -> None:
    """They stand where they are to be taken from."""
    its = CARGO.of(game.stack)
    if STAGE.of(game.stack) is Stage.IN_TRANSIT and its.route is not Route.FROM_RESERVES:
        there = group_in(game.board, its.by, REGION[its.origin][game.board.storm])
        claim(there.holds(its.group), "a shipment's forces are not there")


@lemma
def a_shipment_from_reserves_has_its_forces(game: Game) -> None:
    """They are in reserve, on the homeworld that it names."""
    its = CARGO.of(game.stack)
    if STAGE.of(game.stack) is Stage.IN_TRANSIT and its.route is Route.FROM_RESERVES:
        claim(game.board.armies[its.by].reserves.holds(its.group), "a shipment's forces are not in reserve")
        claim(game.board.shifted.holds(its.shifted), "a shipment's forces are on the other homeworld")


@lemma
def a_shipped_no_field_is_available(game: Game) -> None:
    """One that is lent or shipped is free to be used, by Richese or its ally and on Arrakis (RIC-5, RIC-7)."""
    stage = STAGE.of(game.stack)
    board = game.board
    its = CARGO.of(game.stack)
    if game.traffic.no_field_lent:
        claim(stage in (Stage.SHIPPING, Stage.IN_TRANSIT), "a No-Field is lent for no shipment")
        claim(board.ally[RICHESE] is TURN.of(game.stack).mover, "a No-Field is lent to a stranger")
        claim(is_available(board, game.no_field), "a lent No-Field is not available")
        claim(stage is Stage.IN_TRANSIT or Use.CANCEL_NO_FIELD not in game.denied, "a cancelled No-Field is lent")
    if stage is Stage.IN_TRANSIT:
        is_lent = its.is_lent()
        is_new = its.no_field and its.route is Route.FROM_RESERVES
        claim(is_new == (Use.CANCEL_NO_FIELD in ANSWERS.of(game.stack).all), "a No-Field is not open to a Karama")
        claim(not is_lent or (is_new and game.traffic.no_field_lent), "a No-Field is shipped that is not lent")
        claim(not is_new or is_available(board, game.no_field), "a shipped No-Field is not available")
        if its.no_field:
            claim(its.to not in HOMEWORLDS and its.route is not Route.TO_RESERVES, "a No-Field leaves Arrakis")
            claim(is_new or board.no_field is not None, "a No-Field crosses that is not on the board")
