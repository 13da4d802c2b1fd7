"""Why a card that is drawn finds room in its hand."""

from dune_model.game.cards.draws import DrawingCard
from dune_model.game.components import HARKONNEN, MORITANI, NOBODY, Faction, Factions
from dune_model.game.deck import drawable
from dune_model.game.factions.harkonnen import Bonus, BonusDraw, DivertedBonus
from dune_model.game.factions.ixian_lots import Replacement, ReplacementOffer
from dune_model.game.factions.terror_cards import LosingCard, RobberDiscards
from dune_model.game.homeworlds import occupying_side
from dune_model.game.modules import World
from dune_model.game.records.bidding import Origin
from dune_model.game.state import Game
from dune_model.invariants.decisions import DECISION, About, batch_is_open
from dune_model.invariants.lemmas.stages import BETWEEN_AUCTIONS, ON_AUCTION, STAGE
from dune_model.invariants.terms import SPECIFICATION, has_free_slot, limit_of
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.CONSERVATION)


@lemma
def only_an_auction_keeps_a_slot_for_a_lot(game: Game) -> None:
    """Between auctions no high bid stands, and no Black Market card can come back."""
    if STAGE.of(game.stack) not in ON_AUCTION:
        claim(game.auction.leader is None and game.auction.origin is Origin.ROW, "a slot is kept for no lot")


def is_robbing(game: Game) -> bool:
    return game.stack.top_is(DrawingCard) and game.stack.parent_is(RobberDiscards)


@lemma
def an_overdrawn_hand_discards_next(game: Game) -> None:
    """Only Robbery and Atomics put a hand over its limit, and nothing comes before its discard (TER-5, TER-7)."""
    stack = game.stack
    if not game.overdrawn:
        return
    if stack.top_is(LosingCard):
        claim(game.overdrawn == Factions.of(stack.top(LosingCard).victim), "a hand is left overdrawn")
    else:
        claim(stack.top_is(RobberDiscards) or is_robbing(game), "a hand is left overdrawn")
        claim(game.overdrawn == Factions.of(MORITANI), "a hand is left overdrawn")


@value
class Draws:
    #: Who is about to draw a card for an effect.
    to: Faction | None = None
    #: Harkonnen's bonus is open to a Karama.
    bonus: bool = False
    #: Each draw is over before another is in sight.
    lawful: bool = True

    def is_clear(self) -> bool:
        return self.lawful and self.to is None and not self.bonus


DRAWS = Summary(Draws())


@DRAWS.case
def _drawing(below: Draws, frame: DrawingCard) -> Draws:
    return Draws(frame.to, below.bonus, below.is_clear())


@DRAWS.case
def _bonus(below: Draws, frame: Bonus) -> Draws:
    return Draws(below.to, True, below.is_clear())


@DRAWS.case
def _other_draw(below: Draws, frame: ReplacementOffer | Replacement | BonusDraw | DivertedBonus) -> Draws:
    return Draws(below.to, below.bonus, below.is_clear())


@lemma
def slots_are_kept_for_draws(game: Game) -> None:
    """A slot is kept just for Harkonnen's bonus, or for a draw that waits beneath a discard's window (SEMUTA-9)."""
    stack = game.stack
    draws = DRAWS.of(stack)
    claim(draws.lawful, "one draw has come in the middle of another")
    claim(not draws.bonus or STAGE.of(stack) in BETWEEN_AUCTIONS, "a bonus comes with no lot just sold")
    to = draws.to
    if to is None:
        claim(game.expecting == (Factions.of(HARKONNEN) if draws.bonus else NOBODY), "a slot is kept for no draw")
    elif batch_is_open(game):
        claim(stack.parent_is(DrawingCard) and game.expecting == Factions.of(to), "a draw waits with no slot")
    else:
        claim(stack.top_is(DrawingCard) and game.expecting <= Factions.of(to), "a draw is put off")


@lemma
def a_draw_finds_room(game: Game) -> None:
    """A card is drawn only for a hand that has a free slot, or for a robber that will discard."""
    to = DRAWS.of(game.stack).to
    if to is not None:
        if to in game.overdrawn:
            claim(len(game.hands[to]) <= limit_of(game, to), "a robber has drawn already")
        elif to in game.expecting or drawable(game):
            claim(has_free_slot(game, to), "a card is drawn for a full hand")
    decision = DECISION.of(game.stack)
    if decision.about is About.BONUS:
        claim(has_free_slot(game, decision.faction), "a bonus is drawn for a full hand")
    if decision.about is About.DIVERTED_BONUS:
        for faction in occupying_side(game.board, World.GIEDI_PRIME):
            claim(has_free_slot(game, faction), "a bonus is offered to a full hand")
