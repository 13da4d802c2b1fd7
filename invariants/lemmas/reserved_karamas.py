"""How many attempts the Karamas of a game can make at once."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.components import (
    BENE_GESSERIT,
    HARKONNEN,
    KARAMAS,
    NOBODY,
    WORTHLESS,
    Card,
    Cards,
    Faction,
    Factions,
)
from dune_model.game.factions.harkonnen import Exchange, Swapping
from dune_model.game.phases.market import Sale
from dune_model.game.state import Game
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.PROGRESS)
KARAMAS_IN_A_GAME = 3
EACH_KARAMA, EACH_WORTHLESS = tuple(KARAMAS), tuple(WORTHLESS)


@lemma
def a_game_has_three_karamas(game: Game) -> None:
    """A reprint takes the place of its original (DCK-1)."""
    claim(sum(int(card in game.table.cards) for card in KARAMAS) <= KARAMAS_IN_A_GAME, "there are too many Karamas")


@value
class Times:
    once: Cards = Cards.none()
    twice: Cards = Cards.none()
    thrice: Cards = Cards.none()

    def add(self, more: Cards) -> "Times":
        return Times(self.once | more, self.twice | self.once & more, self.thrice | self.twice & more)


def reserved_karamas(game: Game) -> Times:
    times = Times()
    for faction in Faction:
        times = times.add(game.reserved[faction] & KARAMAS)
    return times


@value
class Swaps:
    """Harkonnen's exchange, from when it is paid for until the cards are given back."""

    is_under_way: bool = False
    victims: Factions = NOBODY
    twice: bool = False


SWAPS = Summary(Swaps())


@SWAPS.case
def _paid_for(below: Swaps, frame: Exchange) -> Swaps:
    return Swaps(True, NOBODY, below.twice or below.is_under_way) if frame.played else below


@SWAPS.case
def _taking(below: Swaps, frame: Swapping) -> Swaps:
    return Swaps(True, Factions.of(frame.victim), below.twice or below.is_under_way)


@lemma
def a_reserved_karama_is_lost_once(game: Game) -> None:
    """A reserved Karama leaves its hand only in Harkonnen's one exchange (KULL-9)."""
    swaps = SWAPS.of(game.stack)
    is_used = HARKONNEN in game.special_karama_used
    claim(not swaps.twice and (is_used or not swaps.is_under_way), "Harkonnen exchanges cards twice")
    may_lose = swaps.victims if swaps.is_under_way else Factions.all() if is_used else NOBODY
    lost = Times()
    strays = Cards.none()
    for faction in Faction:
        gone = (game.reserved[faction] & KARAMAS) - game.hands[faction]
        lost = lost.add(gone)
        if faction not in may_lose:
            strays |= gone
    claim(not strays | lost.twice, "a reserved Karama has left its hand")


@lemma
def a_karama_is_reserved_twice_at_most(game: Game) -> None:
    """Once by its holder, and once by the faction that Harkonnen took it from."""
    karamas = reserved_karamas(game)
    claim(karamas.once <= game.table.cards, "a Karama from outside the game is reserved")
    claim(not karamas.thrice, "a Karama is reserved three times")


#: How many frames have reserved a card that can be a Karama.
HOLDERS = Summary(0)


@HOLDERS.case
def _attempt(below: int, frame: KaramaAttempt, card: Card) -> int:
    return below + int(frame.card is card)


@HOLDERS.case
def _sale(below: int, frame: Sale, card: Card) -> int:
    return below + int(frame.card is card and card in KARAMAS)


def has_too_many_holders(game: Game) -> bool:
    """Card by card, which is far easier to rule out than one sum."""
    if any(HOLDERS.of(game.stack, card) > 1 for card in EACH_WORTHLESS):
        return True
    return any(HOLDERS.of(game.stack, card) > (2 if card in game.table.cards else 0) for card in EACH_KARAMA)


@lemma
def frames_hold_reserved_karamas(game: Game) -> None:
    """No more frames hold a Karama than hands have reserved it. A Worthless one is Bene Gesserit's (BEN-10)."""
    karamas = reserved_karamas(game)
    for card in EACH_WORTHLESS:
        claim(HOLDERS.of(game.stack, card) <= int(card in game.reserved[BENE_GESSERIT]), "a converted card is free")
    if not karamas.thrice:
        for card in EACH_KARAMA:
            hands = int(card in karamas.once) + int(card in karamas.twice)
            claim(HOLDERS.of(game.stack, card) <= hands, "a frame holds a Karama that is free")
        claim(not has_too_many_holders(game), "a Karama is held by too many frames")
