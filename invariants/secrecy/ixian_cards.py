"""What Ixians, and their ally, see of the cards that they sift and swap."""

from dune_model.game.components import IXIANS, Card, Cards, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.factions.ixian_deal import Filtering, FirstPick, Sharing, Shuffling, Sifting
from dune_model.game.factions.ixian_lots import LotSwap, Replacement, ReplacementOffer
from dune_model.game.phases.lots import FilterDue
from dune_model.game.records.bidding import Backroom
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.invariants.secrecy.policy import ACTOR, EVERYONE, NOBODY, POLICY, ecaz, public
from dune_model.invariants.terms import free_cards, poison_income


def the_sifter(game: Game) -> Factions:
    sifter = game.auction.sifter
    return Factions.none() if sifter is None else Factions.of(sifter)


def its_receiver(frame: Sharing) -> Factions:
    return Factions.of(frame.to)


POLICY.label(Backroom, "sifted", to=the_sifter, rule="SEE-15")
public(FilterDue, "lots", "INF-11")
public(Sifting, "left", "INF-11")
public(Sharing, "to left", "INF-1")
POLICY.argument(FirstPick.keep_first_card, "card", to=ACTOR, rule="SEE-6")
POLICY.argument(Sharing.share, "card", to=its_receiver, rule="SEE-5")
POLICY.argument(Filtering.put_back, "card", "on_top", to=ACTOR, rule="SEE-15")
POLICY.argument(Shuffling.shuffle_in, "card", to=NOBODY, rule="SEE-15")


@POLICY.fact(to=EVERYONE, rule="INF-11")
def number_sifted(game: Game) -> int:
    return len(game.backroom.sifted)


@POLICY.releases(Drawing.draw, on=Sifting, to=the_sifter, rule="SEE-15")
def sifted_card(card: Card) -> Card:
    return card


@POLICY.attests(FirstPick.keep_first_card, Filtering.put_back, rule="SEE-15")
def was_sifted(game: Game, card: Card) -> bool:
    return card in game.backroom.sifted


POLICY.argument(LotSwap.swap_lot, "card", to=ACTOR, rule="SEE-15")


@POLICY.attests(LotSwap.swap_lot, rule="SEE-15")
def holds_what_it_swaps(game: Game, card: Card) -> bool:
    return card in free_cards(game, IXIANS)


@POLICY.releases(LotSwap.swap_lot, to=ACTOR, rule="SEE-15")
def lot_swapped_for(game: Game) -> Card | None:
    return game.lot


def its_holder(frame: ReplacementOffer) -> Factions:
    return Factions.of(frame.holder)


def its_buyer(frame: Replacement) -> Factions:
    return Factions.of(frame.buyer)


POLICY.label(ReplacementOffer, "bought", to=its_holder, rule="SEE-5")
POLICY.label(Replacement, "bought", to=its_buyer, rule="SEE-33")
public(Replacement, "buyer", "INF-1")


@POLICY.attests(ReplacementOffer.replace_lot, rule="SEE-33")
def holds_what_it_bought(frame: ReplacementOffer, game: Game, by: Faction) -> bool:
    return frame.bought in free_cards(game, by)


@POLICY.releases(Window.close, on=Replacement, to=EVERYONE, rule="SEE-34")
def bought_card_is_still_held(frame: Replacement, game: Game) -> bool:
    return not frame.cancelled and frame.bought in free_cards(game, frame.buyer)


@POLICY.releases(Window.close, on=Replacement, to=ecaz, rule="INF-31")
def poison_replaced(frame: Replacement, game: Game) -> int:
    return poison_income(game, Cards.of(frame.bought)) if bought_card_is_still_held(frame, game) else 0
