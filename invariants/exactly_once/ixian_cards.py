"""The Ixians' deals and swaps, their ally's replacement, and the hands of Tupile's occupiers."""

from dune_model.game.cards.draws import DrawingCard, Drew
from dune_model.game.components import IXIANS, Faction
from dune_model.game.events import Discarded
from dune_model.game.factions.ixian_deal import Filtering, FirstPick, Sharing
from dune_model.game.factions.ixian_lots import LotSwap, Replacement, ReplacementOffer, Technology
from dune_model.game.modules import World
from dune_model.game.phases.bidding import Delivery
from dune_model.game.phases.turn import Opening
from dune_model.game.records.bidding import Origin
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.bidding import monitor, moves_on
from dune_model.invariants.terms import in_deck, phase_ends, was_cancelled, was_settled
from dune_model.spec import Log, claim, state


@monitor
def sifted_cards_are_dealt_once(before: Game, after: Game) -> None:
    """The opening deal gives no seat two cards, and the filter puts one card back (IXI-1, IXI-2, HWC-8)."""
    if before.stack.top_is(FirstPick) or before.stack.top_is(Sharing):
        claim(all(len(after.hands[one]) <= 1 for one in after.table.seated), "a seat was dealt a second card")
    if before.stack.top_is(Filtering):
        occupier = before.board.occupier[World.IX]
        claim(before.auction.sifter is (IXIANS if occupier is None else occupier), "the wrong faction filters")
        claim(Use.CANCEL_FILTER not in before.denied, "a cancelled filter went ahead")
        put_back = before.backroom.sifted - after.backroom.sifted
        claim(in_deck(after) - in_deck(before) == put_back, "the filter put back a card that it had not drawn")
        is_done = bool(before.backroom.sifted) and after.auction.sifter is None
        claim(len(put_back) == int(is_done), "the filter did not put one card back")


@state
class TechnologyLedger:
    answered: bool = False
    due: bool = False

    @classmethod
    def at(cls, game: Game) -> "TechnologyLedger":
        is_pending = any(isinstance(frame, Technology) for frame in game.stack.items)
        return cls(game.auction.technology_used and not is_pending, game.stack.top_is(LotSwap))


@monitor
def technology_once_a_phase(before: Game, after: Game, log: Log, ledger: TechnologyLedger) -> None:
    """A lot is swapped only by Technology, once a phase, and only one from the row (IXI-8)."""
    if was_settled(log, Use.CANCEL_TECHNOLOGY) or was_cancelled(log, Use.CANCEL_TECHNOLOGY):
        claim(not ledger.answered, "Technology was used twice in a phase")
        ledger.answered = True
        ledger.due = was_settled(log, Use.CANCEL_TECHNOLOGY) and bool(before.hands[IXIANS])
    if before.lot is not None and after.lot is not None and after.lot is not before.lot:
        claim(ledger.due and before.auction.origin is Origin.ROW, "a lot was swapped without Technology")
        claim(before.lot in after.hands[IXIANS], "the lot that was swapped went astray")
        ledger.due = False
    if phase_ends(before, after):
        claim(not ledger.due, "Technology stood and swapped nothing")
        ledger.answered = False


@state
class ReplacementLedger:
    open_to: Faction | None = None
    draw_due: Faction | None = None

    @classmethod
    def at(cls, game: Game) -> "ReplacementLedger":
        ledger = cls()
        for frame in game.stack.items:
            if isinstance(frame, ReplacementOffer | Replacement):
                ledger.open_to = game.board.ally[IXIANS]
            elif isinstance(frame, DrawingCard) and game.phase is Phase.BIDDING:
                ledger.draw_due = frame.to
        return ledger


@monitor
def replacement_once_a_lot(before: Game, after: Game, log: Log, ledger: ReplacementLedger) -> None:
    """The Ixians' ally draws one card for the one that it has just bought and discarded (IXI-9)."""
    if before.phase is not Phase.BIDDING:
        return
    if before.stack.top_is(Delivery):
        is_allied = before.auction.leader is before.board.ally[IXIANS] and before.auction.origin is not Origin.CACHE
        ledger.open_to = before.auction.leader if is_allied else None
    if was_settled(log, Use.CANCEL_REPLACEMENT) or was_cancelled(log, Use.CANCEL_REPLACEMENT):
        claim(ledger.open_to is not None, "a replacement was not owed")
        for discarded in log.of(Discarded):
            is_lawful = was_settled(log, Use.CANCEL_REPLACEMENT) and discarded.by is ledger.open_to
            claim(
                is_lawful and discarded.count == 1 and not discarded.shown, "a replacement began with a wrong discard"
            )
            ledger.draw_due = discarded.by
        ledger.open_to = None
    for drew in log.of(Drew):
        claim(drew.by is ledger.draw_due, "a card was drawn in Bidding that nobody was owed")
        ledger.draw_due = None
    if moves_on(before, after):
        claim(ledger.draw_due is None, "a replacement was never drawn")
        ledger.open_to = None


@monitor
def larger_hands_follow_tupile(before: Game, after: Game) -> None:
    """Only the occupier of Tupile and its ally gain a slot. Others have lost it once a phase has opened (HWC-10)."""
    occupier = before.board.occupier[World.TUPILE]
    has_opened = before.stack.top_is(Opening) and not before.stack.top(Opening).limits_due
    if after.board.larger_hands == before.board.larger_hands and not has_opened:
        return
    for faction in before.table.seated:
        is_entitled = occupier is not None and occupier in (faction, before.board.ally[faction])
        if has_opened or faction in after.board.larger_hands - before.board.larger_hands:
            claim(is_entitled == (faction in after.board.larger_hands), "a hand limit does not follow Tupile")
