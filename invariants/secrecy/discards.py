"""Discards, and Semuta Drug."""

from dune_model.game.cards import semuta
from dune_model.game.cards.semuta import SemutaChoice
from dune_model.game.components import (
    SEMUTA_DRUG,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.discards import FreshDiscard
from dune_model.game.hands import has_spare_room
from dune_model.game.rulings import FullHand
from dune_model.game.state import Game
from dune_model.invariants.secrecy.policy import ACTOR, EVERYONE, POLICY
from dune_model.invariants.terms import free_cards


def its_maker(frame: FreshDiscard) -> Factions:
    return Factions.of(frame.by)


def semuta_holder(frame: SemutaChoice) -> Factions:
    return Factions.of(frame.holder)


POLICY.label(FreshDiscard, "by", "shown", "other", "others_cards", to=EVERYONE, rule="SEE-33")
POLICY.label(FreshDiscard, "cards", to=its_maker, rule="SEE-33")
POLICY.label(SemutaChoice, "holder", to=EVERYONE, rule="SEE-19")
POLICY.label(SemutaChoice, "cards", to=semuta_holder, rule="SEE-19")


@POLICY.fact(to=EVERYONE, rule="SEE-33", of=FreshDiscard)
def batch_size(frame: FreshDiscard) -> int:
    return len(frame.cards)


@POLICY.fact(to=EVERYONE, rule="SEE-33", of=FreshDiscard)
def shown_cards(frame: FreshDiscard) -> Cards:
    return frame.cards if frame.shown else Cards.none()


POLICY.argument(SemutaChoice.take, "card", to=ACTOR, rule="SEE-19")


@POLICY.attests(semuta.play_semuta, rule="SEE-19")
def holds_semuta(game: Game, by: Faction) -> bool:
    return SEMUTA_DRUG in free_cards(game, by)


@POLICY.attests(semuta.play_semuta, rule="SEE-34")
def has_room_for_semuta(game: Game, by: Faction) -> bool:
    """Outside Bidding, to need a free slot is to show that there is one."""
    return game.rulings.semuta_full_hand is FullHand.EXCHANGE or has_spare_room(game, by)


@POLICY.attests(SemutaChoice.take, rule="SEE-19")
def is_in_the_batch(frame: SemutaChoice, card: Card) -> bool:
    return card in frame.cards


@POLICY.releases(semuta.play_semuta, to=ACTOR, rule="SEE-19")
def claimed_batch(frame: FreshDiscard) -> Cards:
    return frame.cards
