"""Who may know what in Dune, and what each step lawfully gives away."""

from dune_model.game.cards import karama, semuta
from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.kull import KullCounter, KullOffer
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import KARAMAS, KULL_WAHAD, SEMUTA_DRUG, Card, Cards, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.discards import FreshDiscard
from dune_model.game.factions import choam
from dune_model.game.factions.atreides import Peek
from dune_model.game.factions.bene_gesserit import Conversion
from dune_model.game.factions.choam import CashIn
from dune_model.game.factions.harkonnen import BonusDraw
from dune_model.game.phases.bidding import Bidding, Dealing, Delivery, Payment
from dune_model.game.rulings import KullConversion, KullCounterRuling, KullCustody
from dune_model.game.state import Auction, Deck, Game, Phase
from dune_model.game.windows import Ability, KaramaTarget, Window
from dune_model.invariants.terms import can_play_karama, free_cards, is_fenced
from dune_model.spec import Policy, Who, known, value

POLICY = Policy()
EVERYONE, NOBODY, OWNER, ACTOR = Who.EVERYONE, Who.NOBODY, Who.OWNER, Who.ACTOR
CHOAM = Faction.CHOAM


def atreides() -> Factions:
    return Factions.of(Faction.ATREIDES)


def atreides_once_it_looked(game: Game) -> Factions:
    return atreides() if game.auction.peeked else Factions.none()


def only_choam() -> Factions:
    return Factions.of(CHOAM)


def harkonnen() -> Factions:
    return Factions.of(Faction.HARKONNEN)


def its_maker(frame: KaramaAttempt | FreshDiscard) -> Factions:
    return Factions.of(frame.by)


def semuta_holder(frame: SemutaChoice) -> Factions:
    return Factions.of(frame.holder)


def the_buyer(game: Game) -> Factions:
    return Factions.of(known(game.auction.leader))


# The state

POLICY.label(Game, "table", "rulings", "turn", "phase", "first_player", to=EVERYONE, rule="INF-1")
POLICY.label(Game, "karama_blocked", "barred_worthless", "special_karama_used", to=EVERYONE, rule="INF-3")
POLICY.label(Game, "kull_declared", to=EVERYONE, rule="SEE-4")
POLICY.label(Game, "spice", to=OWNER, rule="INF-4")
POLICY.label(Game, "hands", to=OWNER, rule="INF-8")
POLICY.label(Game, "reserved", to=OWNER, rule="INF-32")
POLICY.label(Deck, "top", "middle", to=NOBODY, rule="INF-10")
POLICY.label(Game, "row", to=NOBODY, rule="INF-11")
POLICY.label(Game, "lot", to=atreides_once_it_looked, rule="SEE-17")
POLICY.label(Game, "discard", to=NOBODY, rule="INF-12")
POLICY.label(Auction, "opener", "leader", "bid", "passed", "defaulted", "peeked", to=EVERYONE, rule="INF-15")


@POLICY.fact(to=EVERYONE, rule="INF-9")
def hand_size(game: Game, owner: Faction) -> int:
    return len(game.hands[owner]) if game.phase is Phase.BIDDING else 0


@value
class Piles:
    on_top: int
    shuffled: int
    discarded: int


@POLICY.fact(to=EVERYONE, rule="SEE-34")
def pile_sizes(game: Game) -> Piles:
    return Piles(len(game.deck.top), len(game.deck.middle), len(game.discard))


@POLICY.fact(to=EVERYONE, rule="INF-11")
def row_length(game: Game) -> int:
    return len(game.row)


@POLICY.fact(to=EVERYONE, rule="INF-11")
def a_lot_is_up(game: Game) -> bool:
    return game.lot is not None


# The frames

POLICY.label(Dealing, "left", to=EVERYONE, rule="INF-11")
POLICY.label(Bidding, "turn", to=EVERYONE, rule="INF-1")
POLICY.label(Window, "passed", to=EVERYONE, rule="INF-1")
POLICY.label(Ability, "owner", "cancelled", to=EVERYONE, rule="INF-3")
POLICY.label(KaramaAttempt, "by", "use", "converted", "kull_due", "conversion_due", to=EVERYONE, rule="SEE-4")
POLICY.label(KaramaAttempt, "card", to=its_maker, rule="SEE-4")
POLICY.label(KullOffer, "target", to=EVERYONE, rule="SEE-4")
POLICY.label(KullCounter, "target", to=EVERYONE, rule="SEE-4")
POLICY.label(CashIn, "played", to=EVERYONE, rule="SEE-4")
POLICY.label(CashIn, "cards", to=only_choam, rule="INF-32")
POLICY.label(FreshDiscard, "by", "shown", to=EVERYONE, rule="SEE-33")
POLICY.label(FreshDiscard, "cards", to=its_maker, rule="SEE-33")
POLICY.label(SemutaChoice, "holder", to=EVERYONE, rule="SEE-19")
POLICY.label(SemutaChoice, "cards", to=semuta_holder, rule="SEE-19")


@POLICY.fact(to=EVERYONE, rule="SEE-33", of=FreshDiscard)
def batch_size(frame: FreshDiscard) -> int:
    return len(frame.cards)


@POLICY.fact(to=EVERYONE, rule="SEE-33", of=FreshDiscard)
def shown_cards(frame: FreshDiscard) -> Cards:
    return frame.cards if frame.shown else Cards.none()


# The moves, and what making one attests

KARAMA_PLAYS = (karama.cancel, Bidding.buy_with_karama, Payment.pay_with_karama)

POLICY.declines(Window.pass_, Bidding.pass_)
POLICY.argument(Drawing.draw, "card", to=NOBODY, rule="INF-10")
POLICY.argument(Bidding.bid, "amount", to=EVERYONE, rule="INF-15")
POLICY.argument(choam.cash_in, "card", "cards", to=ACTOR, rule="INF-32")
POLICY.argument(SemutaChoice.take, "card", to=ACTOR, rule="SEE-19")
for _play in KARAMA_PLAYS:
    POLICY.argument(_play, "card", to=ACTOR, rule="SEE-4")


@POLICY.attests(Bidding.bid, rule="INF-15")
def can_back_the_bid(game: Game, by: Faction, amount: int) -> bool:
    return amount <= game.spice[by] or (can_play_karama(game, by) and not is_fenced(game, by))


@POLICY.attests(Payment.pay_spice, rule="INF-6")
def can_pay(game: Game, by: Faction) -> bool:
    return game.auction.bid <= game.spice[by]


@POLICY.attests(Payment.default, rule="SEE-34")
def cannot_settle(game: Game, by: Faction) -> bool:
    return not can_pay(game, by) and not can_play_karama(game, by)


def answers_with_the_same_card(game: Game, by: Faction, card: Card) -> bool:
    if game.rulings.kull_counter is not KullCounterRuling.SAME_KARAMA or not game.stack.top_is(KullCounter):
        return False
    return card is game.stack.parent(KaramaAttempt).card and card in game.hands[by]


@POLICY.attests(*KARAMA_PLAYS, rule="SEE-4")
def holds_that_card(game: Game, by: Faction, card: Card) -> bool:
    return card in free_cards(game, by) or answers_with_the_same_card(game, by, card)


@POLICY.attests(choam.cash_in, rule="SEE-4")
def holds_those_cards(game: Game, by: Faction, card: Card, cards: Cards) -> bool:
    return cards.plus(card) <= free_cards(game, by)


@POLICY.attests(KullOffer.declare_kull, rule="SEE-4")
def holds_kull(game: Game, by: Faction) -> bool:
    return KULL_WAHAD in free_cards(game, by)


@POLICY.attests(semuta.play_semuta, rule="SEE-19")
def holds_semuta(game: Game, by: Faction) -> bool:
    return SEMUTA_DRUG in free_cards(game, by)


@POLICY.attests(SemutaChoice.take, rule="SEE-19")
def is_in_the_batch(frame: SemutaChoice, card: Card) -> bool:
    return card in frame.cards


# What steps release


@POLICY.releases(*KARAMA_PLAYS, to=EVERYONE, rule="SEE-4")
def is_a_printed_karama(card: Card) -> bool:
    return card in KARAMAS


@POLICY.releases(karama.resume, to=EVERYONE, rule="SEE-34")
def card_is_still_held(frame: KaramaAttempt, game: Game) -> bool:
    return frame.card in game.hands[frame.by]


@POLICY.releases(karama.resume, to=EVERYONE, rule="SEE-4")
def spent_card(frame: KaramaAttempt, game: Game) -> Card | None:
    if frame.by not in game.karama_blocked:
        unopposed = not frame.kull_due and not frame.conversion_due
        is_spent = unopposed and game.stack.parent(KaramaTarget).accepts_karama(game, frame.by)
    elif frame.converted:
        is_spent = game.rulings.kull_conversion is KullConversion.AFTER_DISCARD
    else:
        is_spent = game.rulings.kull_custody is KullCustody.DISCARD
    return frame.card if is_spent and card_is_still_held(frame, game) else None


@POLICY.releases(Window.close, on=Conversion, to=EVERYONE, rule="SEE-4")
def cancelled_conversion(frame: Conversion, game: Game) -> Card | None:
    attempt = game.stack.parent(KaramaAttempt)
    return attempt.card if frame.cancelled and card_is_still_held(attempt, game) else None


@POLICY.releases(Window.close, on=KullCounter, to=EVERYONE, rule="SEE-34")
def declared_kull_is_still_held(frame: KullCounter, game: Game) -> bool:
    return not frame.cancelled and holds_kull(game, CHOAM)


@POLICY.releases(Window.close, on=Peek, to=atreides, rule="SEE-17")
def peeked_lot(frame: Peek, game: Game) -> Card | None:
    return None if frame.cancelled else game.lot


@POLICY.releases(Delivery.resume, to=the_buyer, rule="SEE-5")
def bought_lot(game: Game) -> Card | None:
    return game.lot


@POLICY.releases(Drawing.draw, on=BonusDraw, to=harkonnen, rule="SEE-5")
def bonus_card(card: Card) -> Card:
    return card


@POLICY.releases(CashIn.resume, to=EVERYONE, rule="SEE-33")
def number_cashed_in(frame: CashIn, game: Game) -> int:
    return len(frame.cards & free_cards(game, CHOAM)) if frame.played else 0


@POLICY.releases(semuta.play_semuta, to=ACTOR, rule="SEE-19")
def claimed_batch(frame: FreshDiscard) -> Cards:
    return frame.cards
