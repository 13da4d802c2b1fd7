"""A Karama from its attempt to its effect."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.cards.kull import KullCounter
from dune_model.game.cards.special import SpecialKarama
from dune_model.game.choices import just
from dune_model.game.components import HARKONNEN, NOBODY, RICHESE, Card, Faction, Factions
from dune_model.game.factions.cache_purchase import CachePurchase
from dune_model.game.factions.harkonnen import Exchange, Swapping
from dune_model.game.phases.battle import Preparing
from dune_model.game.phases.shipment import InTransit
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Ability, Advantage, Favour, KaramaTarget
from dune_model.invariants.decisions import batch_is_open
from dune_model.invariants.exactly_once.abilities import KaramaLedger
from dune_model.invariants.lemmas.stack import AS_KARAMA
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)


@value
class Attempts:
    #: What a Karama that is played on the last target is for.
    open_to: Use | None = None
    lawful: bool = True


ATTEMPTS = Summary(Attempts())


@ATTEMPTS.case
def _attempt(below: Attempts, frame: KaramaAttempt) -> Attempts:
    return Attempts(None, below.lawful and below.open_to is frame.use and frame.card in AS_KARAMA)


@ATTEMPTS.case
def _target(below: Attempts, frame: KaramaTarget) -> Attempts:
    return Attempts(frame.use(), below.lawful)


@lemma
def attempts_match_their_targets(game: Game) -> None:
    """An attempt is made with a Karama, for what the frame beneath it accepts one for."""
    claim(ATTEMPTS.of(game.stack).lawful, "a Karama is attempted for the wrong use")


FAVOURS = Uses.of(Use.CANCEL_FREE_REVIVAL, Use.CANCEL_HALF_PRICE, Use.CANCEL_RAISED_LIMIT, Use.CANCEL_ALLY_SAFETY)
IN_TRANSIT = Uses.of(Use.CANCEL_NO_FIELD, Use.CANCEL_ROUTE, Use.CANCEL_FARE, Use.CANCEL_FEE, Use.CANCEL_STORM_SAFETY)
IN_BATTLE = Uses.of(
    Use.CANCEL_SARDAUKAR,
    Use.CANCEL_FEDAYKIN,
    Use.CANCEL_FULL_STRENGTH,
    Use.CANCEL_CYBORG_STRENGTH,
    Use.CANCEL_KWISATZ_HADERACH,
)
#: What comes before the plans with a frame of its own.
OFFERED = Uses.of(Use.CANCEL_ALLY_SUPPORT, Use.CANCEL_VOICE, Use.CANCEL_PRESCIENCE, Use.LEADER_GAP, Use.FORESIGHT)
ELSEWHERE = Uses.of(
    Use.CANCEL_WORM_SAFETY,
    Use.CANCEL_BLACK_MARKET,
    Use.CANCEL_CACHE_LOT,
    Use.CANCEL_FILTER,
    Use.CANCEL_CHOAM_REVIVAL,
    Use.CANCEL_TLEILAXU_REVIVAL,
    Use.CANCEL_FOREIGN_GHOLA,
    Use.CANCEL_TIMING,
    Use.CANCEL_OCCUPY,
    Use.CANCEL_ALLY_TRAITOR,
)
PLAIN = FAVOURS | IN_TRANSIT | IN_BATTLE | ELSEWHERE

#: Whether all that is, or will be, declared as an `Advantage` has no frame of its own.
ADVANTAGES_ARE_PLAIN = Summary(True)


@ADVANTAGES_ARE_PLAIN.case
def _advantage(below: bool, frame: Advantage) -> bool:
    return below and frame.purpose in PLAIN


@ADVANTAGES_ARE_PLAIN.case
def _favour(below: bool, frame: Favour) -> bool:
    return below and frame.purpose in FAVOURS


@ADVANTAGES_ARE_PLAIN.case
def _in_transit(below: bool, frame: InTransit) -> bool:
    return below and frame.due <= IN_TRANSIT.plus(Use.STOP)


@ADVANTAGES_ARE_PLAIN.case
def _preparing(below: bool, frame: Preparing) -> bool:
    return below and frame.due <= IN_BATTLE | OFFERED


@lemma
def advantages_are_plain(game: Game) -> None:
    """A use that has a frame of its own is never declared as a plain advantage."""
    claim(ADVANTAGES_ARE_PLAIN.of(game.stack), "an advantage stands in for another ability")


@value
class Kulls:
    declared: bool = False
    twice: bool = False


KULLS = Summary(Kulls())


@KULLS.case
def _kull(below: Kulls, frame: KullCounter) -> Kulls:
    return Kulls(True, below.declared or below.twice)


@lemma
def a_declared_kull_has_its_frame(game: Game) -> None:
    """Kull Wahad is declared just while its one window is open."""
    kulls = KULLS.of(game.stack)
    claim(game.kull_declared == kulls.declared and not kulls.twice, "a declared Kull has no frame, or two")


#: KAR-6.
OWNER_OF: dict[Use, Faction | None] = dict.fromkeys(Use) | {
    Use.FORESIGHT: Faction.ATREIDES,
    Use.REVIVAL: Faction.EMPEROR,
    Use.SUMMON: Faction.FREMEN,
    Use.STOP: Faction.GUILD,
    Use.EXCHANGE: Faction.HARKONNEN,
    Use.RELOCATE: Faction.IXIANS,
    Use.BAR_REVIVAL: Faction.TLEILAXU,
    Use.CASH_IN: Faction.CHOAM,
    Use.CACHE_PURCHASE: Faction.RICHESE,
    Use.LEADER_GAP: Faction.ECAZ,
    Use.SPOILS: Faction.MORITANI,
}


@value
class Specials:
    #: Whose special Karama is on the stack, and whose has been paid for.
    declared: Factions = NOBODY
    played: Factions = NOBODY
    lawful: bool = True


SPECIALS = Summary(Specials())


@SPECIALS.case
def _special(below: Specials, frame: SpecialKarama) -> Specials:
    played = below.played.plus(frame.owner) if frame.played else below.played
    return Specials(below.declared.plus(frame.owner), played, below.lawful and frame.owner is OWNER_OF[frame.use()])


@SPECIALS.case
def _swapping(below: Specials, frame: Swapping) -> Specials:
    return Specials(below.declared.plus(HARKONNEN), below.played.plus(HARKONNEN), below.lawful)


@lemma
def special_karamas_have_their_owners(game: Game) -> None:
    """A special Karama is its own faction's, comes in no phase that bars it, and is used up once it is paid for."""
    specials = SPECIALS.of(game.stack)
    claim(specials.lawful, "a faction has another's special Karama")
    claim(specials.played <= game.special_karama_used, "a special Karama is carried out and not used up")
    claim(game.phase is not Phase.SETUP or RICHESE not in specials.declared, "a cache card is bought in set-up")
    claim(game.phase is Phase.BIDDING or HARKONNEN not in specials.declared, "cards are exchanged outside Bidding")


EXCHANGES_ARE_WHOLE = Summary(True)


@EXCHANGES_ARE_WHOLE.case
def _exchange(below: bool, frame: Exchange) -> bool:
    return below and frame.victim is not HARKONNEN


@EXCHANGES_ARE_WHOLE.case
def _swap(below: bool, frame: Swapping) -> bool:
    return below and frame.victim is not HARKONNEN and frame.taken <= frame.count


@lemma
def an_exchange_has_a_victim(game: Game) -> None:
    """Harkonnen takes from another hand, and no more cards than it has named."""
    claim(EXCHANGES_ARE_WHOLE.of(game.stack), "Harkonnen robs itself, or takes too many cards")


@value
class Purchases:
    #: The cache card that has been paid for.
    wanted: Card | None = None
    twice: bool = False


PURCHASES = Summary(Purchases())


@PURCHASES.case
def _purchase(below: Purchases, frame: CachePurchase) -> Purchases:
    return Purchases(frame.wanted, below.twice or below.wanted is not None) if frame.played else below


@lemma
def a_bought_card_waits_in_the_cache(game: Game) -> None:
    """Richese takes the card that it has paid for as soon as its Karama's discard has had its window (RIC-9)."""
    stack = game.stack
    purchases = PURCHASES.of(stack)
    claim(game.auction.purchase_due == (purchases.wanted is not None), "a purchase is due with no frame, or not due")
    claim(not purchases.twice and just(purchases.wanted) <= game.backroom.cache, "a bought card has left the cache")
    if game.auction.purchase_due:
        claim(RICHESE in game.special_karama_used, "a cache card is bought with no special Karama")
        if batch_is_open(game):
            claim(stack.parent_is(CachePurchase) and stack.parent(CachePurchase).played, "a purchase is put off")
        else:
            claim(stack.top_is(CachePurchase) and stack.top(CachePurchase).played, "a purchase is put off")


@value
class Effects:
    """The frames on which a Karama has been spent."""

    due: Use | None = None
    twice: bool = False

    def add(self, use: Use) -> "Effects":
        return Effects(use, self.twice or self.due is not None)


EFFECTS = Summary(Effects())


@EFFECTS.case
def _cancelled(below: Effects, frame: Ability) -> Effects:
    return below.add(frame.use()) if frame.cancelled else below


@EFFECTS.case
def _played(below: Effects, frame: SpecialKarama) -> Effects:
    return below.add(frame.use()) if frame.played else below


def effect_is_next(game: Game) -> bool:
    stack = game.stack
    if batch_is_open(game):
        if stack.parent_is(Ability):
            return stack.parent(Ability).cancelled
        return stack.parent_is(SpecialKarama) and stack.parent(SpecialKarama).played
    if stack.top_is(Ability):
        return stack.top(Ability).cancelled
    return stack.top_is(SpecialKarama) and stack.top(SpecialKarama).played


@lemma
def a_spent_karama_takes_effect_next(game: Game) -> None:
    """Only its discard's window comes between a Karama and its effect."""
    effects = EFFECTS.of(game.stack)
    claim(not effects.twice, "two Karamas wait for their effects")
    if effects.due is not None:
        claim(effect_is_next(game), "a Karama's effect is put off")


@lemma
def karama_ledger_is_right(game: Game, karamas: KaramaLedger) -> None:
    """An effect is due while a cancelled ability or a paid special Karama is on the stack."""
    due = EFFECTS.of(game.stack).due
    claim(karamas.effects_due == (Uses.none() if due is None else Uses.of(due)), "a Karama's effect is miscounted")
    claim(karamas.specials == game.special_karama_used, "a special Karama is miscounted")
