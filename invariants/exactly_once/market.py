"""What is paid as a phase opens and closes: Amal, sales, the trade, Kaitain and tech tokens."""

from dune_model.game.components import CHOAM, COPIES, EMPEROR, WORTHLESS, Card, Cards, Faction
from dune_model.game.events import Discarded, Handed
from dune_model.game.homeworlds import natives
from dune_model.game.modules import Tech, World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.market import Market, Sale, TradeOffer
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for, paid_to
from dune_model.invariants.pending import CLAIMS, Claims, claiming
from dune_model.invariants.terms import SPECIFICATION, cards_played, phase_ends, was_settled
from dune_model.spec import Family, Log, claim


@CLAIMS.case
def _card_on_sale(below: Claims, frame: Sale, faction: Faction) -> Claims:
    return claiming(below, Cards.of(frame.card)) if faction is CHOAM else below


def tupile_is_high(game: Game) -> bool:
    return World.TUPILE in game.board.worlds and game.board.armies[CHOAM].reserves.size() >= 11


def kaitain_is_high(game: Game) -> bool:
    return World.KAITAIN in game.board.worlds and natives(game.board, World.KAITAIN).size() >= 5


@monitor
def sales_pay_once(before: Game, after: Game, log: Log) -> None:
    """A sale that stands pays 2 for a Worthless card or 3 for a duplicate, unless it has become unlawful (ECON-4)."""
    owed = 0
    # A bar that comes after the offer does not undo it, as when a countered Kull Wahad bars every Worthless card.
    if before.stack.top_is(Market) and after.stack.top_is(Sale):
        claim(after.stack.top(Sale).card not in before.barred_worthless, "a barred card was offered for sale")
    if was_settled(log, Use.CANCEL_SALE):
        sale = before.stack.top(Sale)
        hand = before.hands[CHOAM]
        is_of_a_kind = sale.card in WORTHLESS if sale.twin is None else sale.twin in COPIES[sale.card].minus(sale.card)
        claim(is_of_a_kind, "a card was offered that cannot be sold")
        is_held = sale.card in hand and (sale.twin is None or sale.twin in hand)
        if is_held and not (sale.card in WORTHLESS and tupile_is_high(before)):
            owed = 2 if sale.twin is None else 3
            hand = hand.minus(sale.card)
        claim(after.hands[CHOAM] == hand, "a sale and its card came apart")
    claim(paid_for(log, Charge.SALE) == owed and paid_to(log, CHOAM, Charge.SALE) == owed, "a sale paid wrongly")


@monitor
def kaitain_charges_once(before: Game, after: Game, log: Log) -> None:
    """The Emperor pays the bank 2 for each card that it discards in the window after Bidding (ECON-2)."""
    owed = 0
    if before.stack.top_is(Market):
        for discarded in log.of(Discarded):
            if discarded.by is EMPEROR and not discarded.shown:
                claim(before.phase is Phase.BIDDING and kaitain_is_high(before), "Kaitain was not open")
                owed += 2 * len(before.hands[EMPEROR] - after.hands[EMPEROR])
    paid = paid_for(log, Charge.KAITAIN)
    claim(paid == owed and paid_by(log, EMPEROR, Charge.KAITAIN) == owed, "Kaitain did not charge 2 a card")


@monitor
def trade_once_a_turn(before: Game, after: Game, log: Log) -> None:
    """CHOAM and its ally swap one card each, once a turn (CHO-9)."""
    trades = before.stack.top_is(TradeOffer) and any(True for _ in log.of(Handed))
    if trades:
        ally = before.stack.top(TradeOffer).holder
        claim(ally is before.board.ally[CHOAM] and not before.commerce.traded, "a trade was not allowed")
        given = before.hands[CHOAM] & after.hands[ally]
        taken = before.hands[ally] & after.hands[CHOAM]
        claim(len(given) == 1 and len(taken) == 1 and given == before.deals.offered, "a trade was not one for one")
    has_traded = trades or (before.commerce.traded and after.turn == before.turn)
    claim(after.commerce.traded == has_traded, "the turn's trade is miscounted")


@SPECIFICATION.monitor(Family.RULE)
def market_waits_for_its_owners(before: Game, after: Game, log: Log) -> None:
    """A sale, a discard or a card that changes hands asks both owners again. So does the next window (ECON-3)."""
    has_moved = any(True for _ in log.of(Discarded)) or any(True for _ in log.of(Handed))
    if has_moved or (after.stack.top_is(Sale) and before.stack.top_is(Market)):
        claim(not after.commerce.finished, "a card action left an owner finished")
    claim(not (after.commerce.finished and phase_ends(before, after)), "an owner is finished with the next window")


@monitor
def amal_halves_once(before: Game, log: Log) -> None:
    """Amal takes half of everybody's spice, rounded up, in the step that spends it (SPC-7)."""
    is_played = Card.IX_AMAL in cards_played(log)
    if is_played or paid_for(log, Charge.AMAL) > 0:
        claim(is_played, "spice was lost to an Amal that nobody played")
        for faction in before.table.seated:
            levy = before.spice[faction] - before.spice[faction] // 2
            claim(paid_by(log, faction, Charge.AMAL) == levy, "Amal took the wrong amount")


@monitor
def tech_pays_once(before: Game, after: Game, log: Log) -> None:
    """A token that was set off pays its owner 1 for each token held, as that phase ends (TEC-2)."""
    due = before.board.tech_due
    ends = phase_ends(before, after)
    if due or paid_for(log, Charge.TECH) > 0:
        for faction in before.table.seated:
            held = before.board.tech[faction]
            claim(paid_to(log, faction, Charge.TECH) == (len(held) if ends and held & due else 0), "tech paid wrongly")
    claim(not after.board.tech_due if ends else due <= after.board.tech_due, "a token's trigger was lost or kept")
    is_claimed = any(paid.charge is Charge.CHARITY and paid.payee is not Faction.BENE_GESSERIT for paid in log.of(Paid))
    produces = Tech.SPICE_PRODUCTION in due or (is_claimed and before.table.tech_tokens)
    claim(ends or (Tech.SPICE_PRODUCTION in after.board.tech_due) == produces, "Spice Production misread charity")
