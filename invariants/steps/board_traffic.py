"""The steps of Shipment and Movement: whose turn it is, and what a shipment or a move must satisfy."""

from dune_model.game.alliances import AllianceChanged
from dune_model.game.cards.baliset import BalisetOffer
from dune_model.game.cards.weather import ShieldWallFell
from dune_model.game.cards.worthless import PowerDeclared
from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    ECAZ,
    FREMEN,
    GUILD,
    IXIANS,
    RICHESE,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.events import Discarded
from dune_model.game.factions.ambassador_forces import GuildsBenefit
from dune_model.game.factions.bene_gesserit import Declaring, FreeRide, FreeRideOffer, could_fight
from dune_model.game.factions.fremen import StormLosses
from dune_model.game.factions.guild import StopOffer
from dune_model.game.factions.mobile_stronghold import RelocationOffer
from dune_model.game.factions.spice_peek import SpiceSeen
from dune_model.game.factions.terror_forces import SneakOffer
from dune_model.game.fares import promised_cargo
from dune_model.game.forces import SentIn
from dune_model.game.geography import AROUND, HOMEWORLDS, IN_SECTOR, NOWHERE, POLAR_SINK, TERRITORY, Locations
from dune_model.game.homeworlds import is_low
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid, price_due
from dune_model.game.phases.lulls import AfterLastTurn, Lull
from dune_model.game.phases.movement import Approach, LongMarch, Moved, Moving, NextMover
from dune_model.game.phases.shipment import InTransit, Route, Shipped, Shipping
from dune_model.game.phases.shipping_order import GuildChose, GuildTiming
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.promises import can_spend
from dune_model.game.records.traffic import Flight, Flown
from dune_model.game.state import Game, Phase, in_storm_order
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Offer, Window
from dune_model.invariants.steps.board_desert import check_half_is_lost, in_the_open
from dune_model.invariants.steps.board_terms import (
    PENDING,
    check_forces_are_spare,
    losses_of,
    opened,
    stronghold_is_mobile,
)
from dune_model.invariants.steps.terms import choam_might_play, is_declared, is_offered, monitor
from dune_model.invariants.terms import cards_played, fighters_of, free_cards, funds, phase_ends, tokens_of, was_settled
from dune_model.spec import Log, Summary, claim, value

#: The Worthless cards whose powers concern the board (WOR-2 to WOR-4).
BOARD_POWERS = Cards.of(Card.BALISET, Card.JUBBA_CLOAK, Card.KULON)
AFTER_MOVEMENT = (Phase.BATTLE, Phase.COLLECTION, Phase.MENTAT_PAUSE)


def check_opening(before: Game, after: Game) -> None:
    """SHP-1, ATR-2, BEN-8, RCC-2."""
    may_peek = ATREIDES in before.table.seated and not is_low(before.board, World.CALADAN)
    may_declare = bool(could_fight(before.board))
    may_jump = Card.RICHESE_JUICE_OF_SAPHO in before.table.cards - before.out_of_game
    claim(is_declared(after, ATREIDES, Use.CANCEL_SPICE_PEEK) == may_peek, "Atreides sees the next spice card")
    claim((after.stack.top_is(Declaring) or after.stack.parent_is(Declaring)) == may_declare, "advisors may declare")
    claim(opened(before, after) == int(may_peek) + int(may_declare) + int(may_jump), "Juice of Sapho's moment")


def waiting(game: Game) -> Factions:
    """Those who could go next (RCC-2)."""
    left = game.table.seated - game.traffic.done
    if left & game.traffic.early:
        return left & game.traffic.early
    return left if left <= game.traffic.late else left - game.traffic.late


def beside_ally(game: Game, by: Faction) -> Locations:
    """The whole territories that allies may not share (ALL-3, ECA-2)."""
    ally = game.board.ally[by]
    shared = NOWHERE
    if ally is not None:
        for place in fighters_of(game, by).minus(POLAR_SINK):
            if fighters_of(game, ally) & AROUND[place] and (place in HOMEWORLDS or ECAZ not in (by, ally)):
                shared |= AROUND[place]
    return shared


def check_turn_begins(before: Game, after: Game, among: Factions) -> None:
    mover = in_storm_order(before, among)
    ally = before.board.ally[mover]
    claim(after.stack.top_is(Shipping) and after.stack.top(Shipping).mover is mover, "a turn is out of order")
    claim(after.traffic.mover is mover and after.traffic.ally is ally, "the turn is another faction's")
    is_second = ally in before.traffic.done
    claim(after.traffic.shared == (NOWHERE if is_second else beside_ally(before, mover)), "the second ally must leave")


def check_order(before: Game, after: Game) -> None:
    """SHP-1, GUI-5."""
    left = waiting(before)
    is_free = Use.CANCEL_TIMING not in before.denied
    if before.stack.top_is(GuildChose):
        chosen = Factions.of(GUILD) if before.stack.top(GuildChose).goes_now else left.minus(GUILD)
        check_turn_begins(before, after, chosen if is_free else left)
    elif before.table.advanced and is_free and GUILD in left and len(left) > 1:
        claim(after.stack.top_is(GuildTiming), "the Guild was not asked when it goes")
    elif left:
        check_turn_begins(before, after, left)


def check_timing(before: Game, after: Game) -> None:
    """GUI-5: a Karama can answer when the Guild goes early, or first lets its place go by."""
    is_due = in_storm_order(before, waiting(before).plus(GUILD)) is GUILD
    has_window = after.stack.parent_is(GuildChose)
    goes_now = after.stack.parent(GuildChose).goes_now if has_window else after.stack.top(GuildChose).goes_now
    waits = is_due and not goes_now
    departs = (goes_now and not is_due) or (waits and not before.traffic.guild_waited)
    claim(is_declared(after, GUILD, Use.CANCEL_TIMING) == departs, "the Guild's timing had the wrong window")
    claim(after.traffic.guild_waited == (before.traffic.guild_waited or waits), "the Guild's wait is misrecorded")


def check_sapho(before: Game, after: Game, log: Log) -> None:
    """RCC-2."""
    was = before.traffic
    now = after.traffic
    claim(not now.early & now.late, "a faction is to be both first and last")
    claim(now.early | now.late <= was.early | was.late or before.stack.top_is(Lull), "the order changed in mid-move")
    for played in log.of(Discarded):
        if Card.RICHESE_JUICE_OF_SAPHO in played.shown and before.stack.top_is(Lull):
            claim(played.by not in was.done and played.by is not was.mover, "Juice of Sapho came too late")
            claim(played.by in now.early | now.late, "Juice of Sapho did not change the order")


def check_declaration(before: Game, after: Game) -> None:
    """SHP-2, GUI-2, GUI-6, TRU-2."""
    transit = after.stack.top(InTransit)
    its = transit.shipment
    cargo = promised_cargo(before, its.by)
    claim(its.by is before.traffic.mover and its.by in after.traffic.shipped, "a shipment is not the mover's one")
    claim(its.group.size() > 0 or its.no_field, "nothing is shipped")
    claim(after.traffic.fee <= funds(before, its.by), "a shipment cannot be paid for")
    if its.route is Route.FROM_RESERVES:
        claim(its.to in cargo.places and cargo.least <= its.count() <= cargo.most, "a shipment breaks a promise")
    else:
        claim(cargo.least == 0, "a promised shipment gave way to another")
    is_licensed = its.by is GUILD or before.traffic.licence is not None
    claim(its.route is not Route.TO_RESERVES or is_licensed, "only the Guild ships back to reserves")
    may_stop = its.route is Route.FROM_RESERVES and its.by not in (FREMEN, GUILD) and GUILD in before.table.seated
    claim((Use.STOP in transit.due) == may_stop, "the Guild may stop a shipment from off-planet, and no other")


def check_transit(before: Game, after: Game, log: Log) -> None:
    """KAR-2, GUI-6, FRE-8."""
    transit = before.stack.top(InTransit)
    its = transit.shipment
    refused = transit.answers & before.denied & Uses.of(Use.CANCEL_ROUTE, Use.CANCEL_FARE, Use.CANCEL_NO_FIELD)
    has_landed = any(True for _ in log.of(Shipped))
    claim(has_landed == (not refused and Use.STOP not in before.denied and not transit.due), "a shipment's fate")
    if refused:
        claim(after.stack.top_is(Shipping) and its.by not in after.traffic.shipped, "the shipper cannot choose again")
        if Use.CANCEL_NO_FIELD in before.denied:
            claim(not after.traffic.no_field_lent, "a cancelled No-Field is still on loan")
    elif has_landed or Use.STOP in before.denied:
        check_shipment_is_over(after)
    else:
        claim(after.stack.parent_is(InTransit), "a shipment passed a window by")
        answered = transit.due - after.stack.parent(InTransit).due
        claim(len(answered) == 1, "a shipment's windows do not open one by one")
        use = answered.first()
        if use is Use.STOP:
            claim(after.stack.top_is(StopOffer) and after.stack.top(StopOffer).owner is GUILD, "the Guild is not asked")
        else:
            owner = RICHESE if use is Use.CANCEL_NO_FIELD else FREMEN if use is Use.CANCEL_STORM_SAFETY else GUILD
            claim(is_declared(after, owner, use), "a shipment's window is for the wrong ability")
    if has_landed and its.by is FREMEN and its.route is Route.FROM_RESERVES and not its.no_field:
        if its.to not in IN_SECTOR[before.board.storm] & in_the_open(before):
            claim(losses_of(log, FREMEN) == 0, "Fremen died on arriving in shelter")
        elif Use.CANCEL_STORM_SAFETY in before.denied:
            claim(losses_of(log, FREMEN) == its.group.size(), "Fremen outlived the storm in spite of a Karama")
        elif not after.stack.parent_is(StormLosses):
            check_half_is_lost(after, log, its.group.size())


def check_shipment_is_over(game: Game) -> None:
    traffic = game.traffic
    claim(traffic.fee == 0 and traffic.rate_card is None and traffic.rate_by is None, "a fare outlasted its shipment")
    claim(traffic.licence is None and not traffic.no_field_lent, "a loan outlasted its shipment")


def check_shipping(before: Game, after: Game) -> None:
    by = before.stack.top(Shipping).mover
    if after.stack.top_is(InTransit):
        check_declaration(before, after)
    elif after.stack.top_is(Moving) or after.stack.parent_is(Moving):
        claim(promised_cargo(before, by).least == 0, "a promised shipment was passed up")
        claim(by in after.traffic.shipped, "a shipment that was passed up is still to come")
        check_shipment_is_over(after)


def check_setting_out(before: Game, after: Game, by: Faction) -> None:
    """MOV-1, WOR-2."""
    is_asked = after.stack.top_is(BalisetOffer)
    march = after.stack.parent(Approach).march if is_asked else after.stack.top(Approach).march
    enters_choams = march.to not in AROUND[march.origin] and bool(fighters_of(before, CHOAM) & AROUND[march.to])
    claim(march.group.size() > 0 or march.no_field, "nothing moves")
    claim(
        is_asked == (by is not CHOAM and enters_choams and choam_might_play(before, Card.BALISET)), "Baliset's moment"
    )
    claim(not is_asked or is_offered(after, CHOAM), "Baliset is offered to another faction")


def is_setting_out(game: Game) -> bool:
    return game.stack.top_is(Approach) or game.stack.top_is(BalisetOffer)


def may_stay(game: Game, by: Faction) -> Locations:
    """ALL-3. An alliance that is made in mid-turn finds forces where they stand."""
    return game.traffic.shared if game.board.ally[by] is game.traffic.ally else beside_ally(game, by)


def check_turn_ends(before: Game, after: Game, by: Faction) -> None:
    """ALL-3, RIC-5."""
    doomed = beside_ally(before, by) - may_stay(before, by)
    traffic = after.traffic
    claim(tokens_of(after, by) == tokens_of(before, by) - doomed, "forces die in an ally's territory, and only there")
    claim(traffic.mover is None and traffic.ally is None and not traffic.shared, "a turn did not end")
    claim(after.denied == before.denied & Uses.of(Use.CANCEL_TIMING), "a Karama outlasted the turn it was played in")
    may_show = traffic.done == before.table.seated and after.board.no_field is not None
    claim(after.stack.top_is(AfterLastTurn) == may_show, "Richese may show its No-Field after the last turn")


def check_moving(before: Game, after: Game, log: Log) -> None:
    """SPC-3, MOV-1, RCC-4."""
    moving = before.stack.top(Moving)
    by = moving.mover
    if moving.moves == 0:
        check_turn_ends(before, after, by)
    elif is_setting_out(after):
        check_setting_out(before, after, by)
    elif after.stack.top_is(LongMarch):
        claim(by in (FREMEN, IXIANS) and is_declared(after, by, Use.CANCEL_RANGE), "a long march is not the mover's")
    elif after.stack.top_is(Moving) or after.stack.parent_is(Moving):
        moves = after.stack.top(Moving).moves if after.stack.top_is(Moving) else after.stack.parent(Moving).moves
        claim((moves > moving.moves) == (Card.HAJR in cards_played(log)), "a second move and Hajr came apart")
        claim(moves >= moving.moves or after.traffic.flight is None, "a flight outlasted its move")


def check_approach(before: Game, after: Game, log: Log) -> None:
    """WOR-2, RCC-4, IXI-10."""
    march = before.stack.top(Approach).march
    moving = before.stack.parent(Moving)
    by = moving.mover
    is_barred = TERRITORY[march.to] in before.traffic.barred[by] and march.to not in AROUND[march.origin]
    claim(any(True for _ in log.of(Moved)) != is_barred, "a move arrives unless Baliset bars it")
    if is_barred:
        return
    traffic = after.traffic
    claim(Use.CANCEL_RANGE not in after.denied, "a Karama against one move holds for the next")
    claim(traffic.ally is before.board.ally[by] and traffic.shared == may_stay(before, by), "a move excuses sharing")
    has_second_group = before.traffic.flight is Flight.FIRST_GROUP
    rest = REST_OF_TURN.of(after.stack)
    claim(rest.moves == moving.moves - int(not has_second_group), "a move was not counted once")
    if has_second_group:
        claim(traffic.flight is Flight.SECOND_GROUP, "an Ornithopter's second group lost its move")
        claim(traffic.flown == Flown(march.to, march.group, march.no_field), "a group may fly twice")
    else:
        claim(traffic.flight is None and traffic.flown.to is None, "a flight outlasted its last move")
    has_power = by is IXIANS and before.table.advanced and IXIANS not in before.special_karama_used
    may_relocate = has_power and rest.moves == 0 and stronghold_is_mobile(after)
    claim(rest.may_relocate == may_relocate, "the Ixians may move their stronghold after their last move")


@value
class RestOfTurn:
    moves: int = 0
    may_relocate: bool = False


REST_OF_TURN = Summary(RestOfTurn())


@REST_OF_TURN.case
def _moves(below: RestOfTurn, frame: Moving) -> RestOfTurn:
    return RestOfTurn(frame.moves, False)


@REST_OF_TURN.case
def _relocation(below: RestOfTurn, frame: RelocationOffer) -> RestOfTurn:
    return RestOfTurn(below.moves, True)


@monitor
def turns_run_their_course(before: Game, after: Game, log: Log) -> None:
    """Each faction ships and moves in its turn, lawfully and as promised, past all who may answer it (SHP-1)."""
    stack = before.stack
    if after.stack.top_is(PowerDeclared) and opened(before, after) > 0:
        card = after.stack.top(PowerDeclared).card
        if card in BOARD_POWERS:
            claim(card in free_cards(before, CHOAM) - before.barred_worthless, "CHOAM declared a card it cannot play")
            claim(card is not Card.KULON or not before.traffic.has_kulon, "Kulon was played twice in a turn")
    if before.phase is not Phase.SHIPMENT:
        return
    check_sapho(before, after, log)
    if stack.top_is(PhaseOpens):
        check_opening(before, after)
    elif stack.top_is(NextMover) or stack.top_is(GuildChose):
        check_order(before, after)
    elif stack.top_is(GuildTiming) and (after.stack.top_is(GuildChose) or after.stack.parent_is(GuildChose)):
        check_timing(before, after)
    elif stack.top_is(Shipping):
        check_shipping(before, after)
    elif stack.top_is(InTransit):
        check_transit(before, after, log)
    elif stack.top_is(Moving):
        check_moving(before, after, log)
    elif stack.top_is(LongMarch) and was_settled(log, Use.CANCEL_RANGE):
        claim(is_setting_out(after), "a long march stood and never set out")
        check_setting_out(before, after, stack.parent(Moving).mover)
    elif stack.top_is(Approach):
        check_approach(before, after, log)
    for seen in log.of(SpiceSeen):
        claim(after.next_spice is seen.card, "Atreides saw a spice card that is not the next")


def check_pledges(before: Game, after: Game, log: Log) -> None:
    """ALL-4, TRU-2."""
    for by in before.table.seated:
        more = after.pledged[by] - before.pledged[by]
        ally = before.board.ally[by]
        if more > 0:
            claim(ally is not None and can_spend(before, by, more), "a pledge took spice that was spoken for")
        elif more < 0 and ally is not None and ally is after.board.ally[by] and not any(True for _ in log.of(Paid)):
            claim(price_due(before, ally) == 0, "a pledge was taken back from under a price")


@monitor
def commitments_are_honoured(before: Game, after: Game, log: Log) -> None:
    """Nothing optional takes the spice or the forces behind a price or a promise (TRU-2, ALL-4, BRI-3)."""
    for paid in log.of(Paid):
        payer = paid.payer
        is_optional = paid.charge in (Charge.BRIBE, Charge.EMBASSY, Charge.PROTECTION, Charge.AMBASSADOR_CARD)
        if payer is not None and is_optional:
            claim(can_spend(before, payer, paid.amount), "spice that was spoken for went elsewhere")
        claim(paid.charge is not Charge.BRIBE or before.phase is not Phase.MENTAT_PAUSE, "a bribe in the Mentat Pause")
    is_trading = before.phase in (Phase.BIDDING, Phase.SHIPMENT)
    if is_trading and not phase_ends(before, after):
        check_pledges(before, after, log)
    for changed in log.of(AllianceChanged):
        claim(len(changed.factions) == 2, "an alliance is not of two")
        for by in changed.factions:
            if changed.formed:
                claim(after.board.ally[by] in changed.factions.minus(by), "an alliance was announced and not made")
            elif before.phase is not Phase.SPICE_BLOW:
                claim(after.pledged[by] == 0, "a pledge outlasted its alliance")
    if before.stack.top_is(GuildsBenefit) or before.stack.top_is(SneakOffer):
        for sent in log.of(SentIn):
            claim(sent.group.size() > 0, "nobody was sent in")
            check_forces_are_spare(before, sent.by, sent.group.size())
    if before.stack.top_is(FreeRideOffer) and after.stack.top_is(FreeRide):
        check_forces_are_spare(before, BENE_GESSERIT, after.stack.top(FreeRide).count)
    if before.board.no_field is not None and after.board.no_field is None:
        check_no_field_is_shown(before, after, log)


def check_no_field_is_shown(before: Game, after: Game, log: Log) -> None:
    """RIC-5. Where no rule forces it, Richese shows it before the battles and with nothing else under way."""
    filling = min(before.no_field, before.board.armies[RICHESE].reserves.regular)
    claim(any(one.by is RICHESE and one.group.size() == filling for one in log.of(SentIn)), "a No-Field stayed empty")
    claim(after.no_field == 0, "a No-Field that was shown keeps its worth")
    if before.stack.top_is(Shipping) or (before.stack.top_is(Moving) and before.stack.top(Moving).moves > 0):
        claim(not before.traffic.flown.no_field, "a No-Field was shown between two groups of a flight")
        check_forces_are_spare(before, RICHESE, filling)
    is_asking = before.stack.top_is(Window) and bool(before.stack.top(Window).waits_for(before))
    if (is_asking or before.stack.top_is(Offer)) and not any(True for _ in log.of(ShieldWallFell)):
        is_calm = before.stack.top_is(AfterLastTurn) or PENDING.of(before.stack) == 1
        claim(is_calm and before.phase not in AFTER_MOVEMENT, "a No-Field was shown at the wrong moment")
