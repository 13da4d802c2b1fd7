"""What set-up has handed out, and what its frames have yet to, add up to a faction's start."""

from dune_model.game.components import HARKONNEN, IXIANS, NOBODY, TLEILAXU, Faction, Factions
from dune_model.game.factions.ixian_deal import FirstPick, Sharing, Sifting
from dune_model.game.phases.setup import TRAITORS_DEALT, ChoosingTraitors, Chore, DealingCards, DealingTraitors
from dune_model.game.roster import STARTING_FORCES
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.turn import TRAITORS_HELD
from dune_model.invariants.lemmas.setup import CHORE_OF, PLACERS, PLACING, chooses_its_places
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, evolve, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


def forces_to_place(game: Game, faction: Faction) -> int:
    placing = PLACING.of(game.stack)
    if placing.placer is faction:
        return placing.left
    is_due = faction in PLACERS and chooses_its_places(game, faction) and CHORE_OF[faction] in placing.chores
    return STARTING_FORCES[faction] if is_due else 0


@lemma
def starting_forces_add_up(game: Game) -> None:
    """In set-up, those on the board and those still to be placed are the faction's starting forces (SET-4)."""
    if game.phase is Phase.SETUP:
        for faction in game.table.seated:
            army = game.board.armies[faction]
            placed = army.regular.total() + army.elite.total()
            claim(placed + forces_to_place(game, faction) == STARTING_FORCES[faction], "starting forces are amiss")


@value
class TraitorDeal:
    #: Who is being dealt to, with how many cards to come, and who is next.
    to: Faction | None = None
    due: int = 0
    waiting: Factions = NOBODY
    choosing: Factions = NOBODY


TRAITOR_DEAL = Summary(TraitorDeal())


@TRAITOR_DEAL.case
def _dealing_traitors(below: TraitorDeal, frame: DealingTraitors) -> TraitorDeal:
    return TraitorDeal(frame.to, frame.due, frame.left)


@TRAITOR_DEAL.case
def _choosing_traitors(below: TraitorDeal, frame: ChoosingTraitors) -> TraitorDeal:
    return TraitorDeal(choosing=frame.left)


def traitors_by_now(game: Game, faction: Faction) -> int:
    deal = TRAITOR_DEAL.of(game.stack)
    if Chore.TRAITORS in PLACING.of(game.stack).chores or faction in deal.waiting:
        return 0
    if faction is deal.to:
        return TRAITORS_DEALT - deal.due
    return TRAITORS_DEALT if deal.to is not None or faction in deal.choosing else TRAITORS_HELD[faction]


@lemma
def traitors_are_dealt_in_turn(game: Game) -> None:
    """In set-up each faction but Tleilaxu gets four, one faction after another, and then keeps its share (SET-3)."""
    if game.phase is Phase.SETUP:
        deal = TRAITOR_DEAL.of(game.stack)
        claim(deal.to not in deal.waiting and HARKONNEN not in deal.choosing, "traitors are dealt out of turn")
        is_under_way = deal.to is not None or bool(deal.choosing)
        claim(not is_under_way or Chore.TRAITORS not in PLACING.of(game.stack).chores, "traitors are dealt twice")
        for faction in game.table.seated.minus(TLEILAXU):
            claim(len(game.traitors[faction]) == traitors_by_now(game, faction), "a faction has the wrong traitors")


@value
class CardDeal:
    #: Who gets a card from the deal that is under way, and who gets a second.
    first: Factions = NOBODY
    second: Factions = NOBODY
    is_under_way: bool = False
    #: The Ixians deal, have yet to keep their own, and have so many more cards to look at.
    is_sifted: bool = False
    is_picking: bool = False
    to_sift: int = 0
    lawful: bool = True

    def is_idle(self) -> bool:
        return self.lawful and not (self.is_under_way or self.first or self.second or self.is_sifted)


CARD_DEAL = Summary(CardDeal())


@CARD_DEAL.case
def _dealing_cards(below: CardDeal, frame: DealingCards) -> CardDeal:
    second = frame.left & Factions.of(HARKONNEN)
    lawful = below.is_idle() and frame.to not in frame.left
    return CardDeal(
        frame.left.plus(frame.to), second.plus(frame.to) if frame.gets_another else second, True, lawful=lawful
    )


@CARD_DEAL.case
def _first_pick(below: CardDeal, frame: FirstPick) -> CardDeal:
    return CardDeal(Factions.all(), NOBODY, True, is_sifted=True, is_picking=True, lawful=below.is_idle())


@CARD_DEAL.case
def _sifting(below: CardDeal, frame: Sifting) -> CardDeal:
    return evolve(below, to_sift=frame.left, lawful=below.lawful and below.is_picking and below.to_sift == 0)


@CARD_DEAL.case
def _sharing(below: CardDeal, frame: Sharing) -> CardDeal:
    lawful = below.is_idle() and frame.to not in frame.left
    return CardDeal(frame.left.plus(frame.to), NOBODY, True, is_sifted=True, lawful=lawful)


def cards_to_come(game: Game, faction: Faction) -> int:
    placing = PLACING.of(game.stack)
    deal = CARD_DEAL.of(game.stack)
    is_ahead = Chore.CARDS in placing.chores
    cards = int(is_ahead) + int(faction in deal.first) + int(faction in deal.second)
    if faction is HARKONNEN and placing.has_opened:
        return cards + int(is_ahead and IXIANS not in game.table.seated) + int(Chore.SECOND_CARD in placing.chores)
    return cards + int(faction is HARKONNEN)


@lemma
def first_cards_add_up(game: Game) -> None:
    """In set-up a hand and what is still to be dealt to it make its start, unless the cards run out (SET-5)."""
    if game.phase is Phase.SETUP:
        deal = CARD_DEAL.of(game.stack)
        seated = game.table.seated
        has_run_out = not (game.deck.top or game.deck.middle or game.deck.bottom or game.discard)
        claim(deal.lawful and (deal.is_picking or deal.first <= seated), "first cards are dealt out of turn")
        is_owed = Chore.SECOND_CARD in PLACING.of(game.stack).chores and PLACING.of(game.stack).has_opened
        claim(not is_owed or HARKONNEN in seated, "a second card is due to nobody")
        if deal.is_sifted:
            sifted = len(game.backroom.sifted) + deal.to_sift
            takers = len(seated) if deal.is_picking else len(deal.first)
            claim(sifted == takers or (sifted < takers and has_run_out), "the Ixians have the wrong cards to deal")
        for faction in seated:
            cards = len(game.hands[faction]) + cards_to_come(game, faction)
            start = 2 if faction is HARKONNEN else 1
            claim(cards == start or (cards < start and has_run_out), "a faction is dealt the wrong hand")
