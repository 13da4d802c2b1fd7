"""What each monitor counts as owed is what the stack is about to do."""

from dune_model.game.components import ATREIDES, EMPEROR, FREMEN, GUILD, Factions
from dune_model.game.phases.bidding import Dealing
from dune_model.game.phases.shipment import Route
from dune_model.game.records.desert import Pile
from dune_model.game.state import Game, Phase
from dune_model.game.uses import SPECIAL, Use, Uses
from dune_model.invariants.exactly_once.abilities import ONCE_ONLY, AbilityLedger, KaramaLedger
from dune_model.invariants.exactly_once.battle import BattleLedger
from dune_model.invariants.exactly_once.bidding import BonusLedger, LotLedger, PeekLedger, RowLedger
from dune_model.invariants.exactly_once.charity import CharityLedger
from dune_model.invariants.exactly_once.revival import RevivalLedger
from dune_model.invariants.exactly_once.shipment import TrafficLedger, fee_due
from dune_model.invariants.exactly_once.turn import NatureLedger
from dune_model.invariants.lemmas.battle import UNRESOLVED
from dune_model.invariants.lemmas.fields import BLOW, CAST, CLAIMANTS, MOVING, REVIVING, TRANSIT
from dune_model.invariants.lemmas.phases import MOVERS_TURN
from dune_model.invariants.lemmas.stack import PENDING, SHIPMENT, SPICE_BLOW, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

#: Of all other abilities, only one is open at a time.
INTERRUPTING = SPECIAL | Uses.of(Use.CANCEL_KULL, Use.CANCEL_CONVERSION)
ON_ROUTE = Uses.of(Use.CANCEL_ROUTE, Use.CANCEL_FARE)
ON_TERMS = ON_ROUTE.plus(Use.CANCEL_FEE)
lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@lemma
def lot_ledger_is_right(game: Game, lot: LotLedger) -> None:
    """A lot counts as paid for from the moment that only its delivery is left."""
    pending = PENDING.of(game.stack)
    is_pending = Use.CANCEL_INCOME in pending.abilities
    is_paid = pending.stage is Stage.DELIVERY and not is_pending
    claim(lot.paid_by is (game.auction.leader if is_paid else None), "a payment is miscounted")
    claim(not is_pending or (EMPEROR in game.table.seated and game.auction.leader is not EMPEROR), "income is stray")


@lemma
def peek_ledger_is_right(game: Game, peek: PeekLedger) -> None:
    """A look counts as answered once its window has closed."""
    is_pending = Use.CANCEL_PEEK in PENDING.of(game.stack).abilities
    is_owed = ATREIDES in game.table.seated and game.lot is not None
    claim(is_owed or not is_pending, "a look is pending that nobody is owed")
    claim(peek.answered == (is_owed and not is_pending), "a look is miscounted")


@lemma
def bonus_ledger_is_right(game: Game, bonus: BonusLedger) -> None:
    """A bonus is due while its window or its draw is on the stack."""
    claim(bonus.due == (Use.CANCEL_BONUS in PENDING.of(game.stack).abilities), "a bonus is miscounted")


@lemma
def row_ledger_is_right(game: Game, row: RowLedger) -> None:
    """The cards to deal are those that the dealing frame has left."""
    is_dealing = PENDING.of(game.stack).stage is Stage.DEALING and game.stack.top_is(Dealing)
    claim(row.to_deal == (game.stack.top(Dealing).left if is_dealing else 0), "the deal is miscounted")


@lemma
def karama_ledger_is_right(game: Game, karama: KaramaLedger) -> None:
    """The effects that are due are those of the frames that a Karama has gone through on."""
    pending = PENDING.of(game.stack)
    claim(karama.specials <= game.special_karama_used, "a special Karama is not marked as used")
    twice = Uses.of(Use.CANCEL_CONVERSION) if pending.counter_cancelled else Uses.none()
    claim(karama.effects_due.held() == pending.played | twice, "a Karama's effect is miscounted")
    due = len(pending.played & INTERRUPTING) + int(pending.line_cancelled) + int(pending.counter_cancelled)
    claim(karama.effects_due.total() == due, "the effects do not add up")
    for use in Use:
        claim(karama.effects_due[use] == int(use in pending.played) + int(use in twice), "an effect is miscounted")


@lemma
def ability_ledger_is_right(game: Game, ability: AbilityLedger) -> None:
    """No ability that has been used is still ahead, and what is due has its frame."""
    pending = PENDING.of(game.stack)
    claim(ability.used <= ONCE_ONLY - pending.ahead, "an ability that has been used is still on offer")
    claim(pending.awaited <= ability.due <= pending.awaited.plus(Use.CANCEL_CAPTURE), "an effect is miscounted")


@lemma
def charity_ledger_is_right(game: Game, charity: CharityLedger) -> None:
    """Whoever has had charity is not asked again."""
    pending = PENDING.of(game.stack)
    claimants = CLAIMANTS.of(game.stack)
    is_charity = game.phase is Phase.CHARITY and pending.stage is Stage.CLOSING
    claim(is_charity or not (claimants.is_open or charity.paid), "charity is given in another phase")
    claim(not claimants.is_open or charity.paid <= claimants.passed, "a faction may claim twice")
    claim(Use.CANCEL_CHARITY not in pending.abilities or not charity.paid, "Bene Gesserit may be paid twice")


@lemma
def nature_ledger_is_right(game: Game, nature: NatureLedger) -> None:
    """The storm and the blows that are counted are those that the bottom frame is past."""
    pending = PENDING.of(game.stack)
    stage = pending.stage
    has_moved = game.phase is Phase.STORM and stage in (Stage.STORM_PASSES, Stage.CLOSING)
    claim(nature.storm_moved == has_moved, "the storm is miscounted")
    is_second = stage in SPICE_BLOW and BLOW.of(game.stack).pile is Pile.B
    claim(game.table.advanced or not is_second, "the Basic game has a second blow")
    claim(nature.blows == int(stage is Stage.BLOWN) + int(is_second), "the blows are miscounted")
    rides = game.blow.rides.total() + int(stage is Stage.BLOWN and Use.CANCEL_RIDE in pending.ahead)
    claim(rides <= nature.worms, "there are more rides than worms")


@lemma
def revival_ledger_is_right(game: Game, revival: RevivalLedger) -> None:
    """Whoever has yet to revive has revived nothing, and the reviver what its frame says."""
    pending = PENDING.of(game.stack)
    turn = REVIVING.of(game.stack)
    is_reviving = pending.stage is Stage.REVIVING
    claim(revival.elites <= game.board.elite_revived, "an elite force's return is not marked")
    for faction in turn.left if is_reviving else Factions.all():
        claim(revival.forces[faction] == 0 and faction not in revival.leaders, "a revival came before its turn")
    if not is_reviving:
        claim(not revival.ally_favoured, "a favour is left over")
        return
    claim(turn.reviver not in turn.left, "a faction has two turns")
    claim(revival.forces[turn.reviver] == turn.revived, "revivals are miscounted")
    claim(turn.leader_revived or turn.reviver not in revival.leaders, "a leader's revival is not marked")
    is_open = Use.CANCEL_FREE_REVIVAL in pending.ahead
    is_ally = game.board.ally[turn.reviver] is FREMEN
    claim(is_ally or not is_open, "a favour is offered to another faction")
    if revival.ally_favoured:
        is_due = is_open or any(game.board.ally[faction] is FREMEN for faction in turn.left)
        claim(not is_due, "a favour came before its turn")
    if is_ally and game.board.armies[turn.reviver].tanks.size() > 0:
        claim(revival.ally_favoured == (Use.CANCEL_FREE_REVIVAL not in game.denied), "a favour is miscounted")
    claim(not is_open or Use.CANCEL_FREE_REVIVAL in game.denied, "a favour is in force before it is granted")


@lemma
def traffic_ledger_is_right(game: Game, traffic: TrafficLedger) -> None:
    """The turns, shipments and moves that are counted are those that the bottom frame is past."""
    pending = PENDING.of(game.stack)
    stage = pending.stage
    done = game.traffic.done
    mover = game.traffic.mover
    claim(traffic.began == (done if mover is None else done.plus(mover)), "the turns are miscounted")
    claim(mover not in done and traffic.began <= game.table.seated, "a turn is not due")
    claim(stage in SHIPMENT or not done, "a turn is left over")
    claim(mover is None or traffic.moves_left >= MOVING.of(game.stack).moves, "the moves are miscounted")
    if stage in (Stage.SHIPPING, Stage.IN_TRANSIT):
        claim(traffic.may_ship or Use.STOP in game.denied, "a shipment is miscounted")


@lemma
def fee_ledger_is_right(game: Game, traffic: TrafficLedger) -> None:
    """The Karamas that are counted are those in force, and a declared fee is the one that they leave."""
    pending = PENDING.of(game.stack)
    stage = pending.stage
    denied = game.denied & ON_TERMS
    claim(traffic.karamas & ON_TERMS == denied, "a cancelled term is miscounted")
    claim(stage in MOVERS_TURN or not traffic.karamas, "a Karama on a fee is left over")
    claim(stage is not Stage.SHIPPING or Use.CANCEL_FEE not in denied, "a fee is cancelled before it is due")
    has_rate_card = game.traffic.rate_card is not None
    if stage in (Stage.SHIPPING, Stage.IN_TRANSIT):
        claim((Use.SHIPMENT in traffic.karamas) == has_rate_card, "a rate card is miscounted")
    if stage is not Stage.IN_TRANSIT:
        return
    transit = TRANSIT.of(game.stack)
    its = transit.shipment
    asked = pending.abilities & ON_TERMS
    due = transit.due & ON_TERMS
    claim(due | asked <= transit.answers - denied and not due & asked, "a term is asked about twice")
    chooses_again = bool(transit.answers & denied & ON_ROUTE)
    if Use.CANCEL_FEE in denied | asked:
        claim(not chooses_again and not (due | asked) & ON_ROUTE, "the fee is asked about too soon")
    is_from_reserves = its.route is Route.FROM_RESERVES
    is_free = is_from_reserves and (has_rate_card or its.by is FREMEN)
    earns = GUILD in game.table.seated.minus(its.by) and not is_free
    claim((Use.CANCEL_FEE in transit.answers) == earns, "the Guild's income is miscounted")
    claim(is_from_reserves or Use.CANCEL_ROUTE in transit.answers, "a route has no window")
    claim(chooses_again or game.traffic.fee == fee_due(game, its, traffic.karamas), "the fee is miscounted")


@lemma
def battle_ledger_is_right(game: Game, battle: BattleLedger) -> None:
    """A result is due until the battle is resolved."""
    claim(battle.result_due == (PENDING.of(game.stack).stage in UNRESOLVED), "a result is miscounted")


@lemma
def casualties_ledger_is_right(game: Game, battle: BattleLedger) -> None:
    """A winner that dialed something owes its losses until it has chosen them."""
    winner = game.battle.winner
    has_dialed = winner is not None and game.battle.shown[winner].half_points > 0
    cast = CAST.of(game.stack)
    claim(battle.casualties_due == (has_dialed and (cast.losses_due or cast.takes_losses)), "losses are miscounted")
    claim(has_dialed or not cast.takes_losses, "losses are taken for no dial")
    claim(not (cast.losses_due and cast.takes_losses), "losses are due twice")
    claim(PENDING.of(game.stack).stage is Stage.AFTERMATH or not battle.casualties_due, "losses are left over")
