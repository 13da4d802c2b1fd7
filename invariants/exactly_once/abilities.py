"""Each Karama, card and once-only ability has one effect."""

from dune_model.game.cards.special import SpecialKarama
from dune_model.game.cards.truthtrance import Answered
from dune_model.game.cards.weather import ShieldWallFell
from dune_model.game.components import CHOAM, NOBODY, TRUTHTRANCES, Card, Factions
from dune_model.game.events import Cancelled, KaramaSpent, PowerUsed, Settled
from dune_model.game.factions.atreides import Foretelling, Foretold
from dune_model.game.factions.bene_gesserit import RodeFree
from dune_model.game.factions.captives import Seized, Seizing
from dune_model.game.factions.fremen import StormLook, StormSeen
from dune_model.game.factions.spice_peek import SpiceLook, SpiceSeen
from dune_model.game.payments import Charge
from dune_model.game.phases.battle import BattleBegan
from dune_model.game.phases.shipment import Shipped
from dune_model.game.state import Game
from dune_model.game.tanks import ForcesRevived, LeaderRevived, Source
from dune_model.game.uses import SPECIAL, Use, Uses
from dune_model.game.windows import Ability
from dune_model.invariants.exactly_once.bidding import moves_on
from dune_model.invariants.exactly_once.spice import monitor, paid_for, paid_to
from dune_model.invariants.terms import cards_played, phase_ends
from dune_model.spec import Log, claim, state

#: Their effect is in the step that spends the card, and other monitors count it.
AT_ONCE = Uses.of(Use.PURCHASE, Use.PAYMENT, Use.SHIPMENT)


@state
class KaramaLedger:
    effects_due: Uses = Uses.none()
    specials: Factions = NOBODY

    @classmethod
    def at(cls, game: Game) -> "KaramaLedger":
        ledger = cls(specials=game.special_karama_used)
        for frame in game.stack.items:
            if (isinstance(frame, Ability) and frame.cancelled) or (isinstance(frame, SpecialKarama) and frame.played):
                ledger.effects_due = ledger.effects_due.plus(frame.use())
        return ledger


def settle_effect(ledger: KaramaLedger, use: Use) -> None:
    claim(use in ledger.effects_due, "a Karama's effect came twice, or with no Karama spent on it")
    ledger.effects_due = ledger.effects_due.minus(use)


def used_power(log: Log, use: Use) -> bool:
    return any(power.use is use for power in log.of(PowerUsed))


@monitor
def karama_takes_effect_once(before: Game, after: Game, log: Log, ledger: KaramaLedger) -> None:
    """Each spent Karama has one effect, and a special Karama comes once a game. A cash-in pays 3 a card."""
    for spent in log.of(KaramaSpent):
        claim(spent.card in before.hands[spent.by] - after.hands[spent.by], "a Karama worked without being spent")
        if spent.use not in AT_ONCE:
            claim(spent.use not in ledger.effects_due, "a spent Karama never took effect")
            ledger.effects_due = ledger.effects_due.plus(spent.use)
        if spent.use in SPECIAL:
            claim(spent.by not in ledger.specials, "a special Karama was used twice")
            ledger.specials = ledger.specials.plus(spent.by)
    for cancelled in log.of(Cancelled):
        settle_effect(ledger, cancelled.use)
    for power in log.of(PowerUsed):
        settle_effect(ledger, power.use)
    owed = 3 * (len(before.hands[CHOAM]) - len(after.hands[CHOAM])) if used_power(log, Use.CASH_IN) else 0
    cashed = paid_for(log, Charge.CASH_IN)
    claim(cashed == owed and paid_to(log, CHOAM, Charge.CASH_IN) == owed, "the bank did not pay CHOAM 3 a card")
    if moves_on(before, after):
        claim(not ledger.effects_due, "a spent Karama never took effect")


def revivals_from(log: Log, source: Source) -> int:
    forces = sum(1 for revived in log.of(ForcesRevived) if revived.source is source)
    return forces + sum(1 for revived in log.of(LeaderRevived) if revived.source is source)


@monitor
def cards_are_spent_on_their_effects(before: Game, after: Game, log: Log) -> None:
    """A ghola, an answer or the fall of the Shield Wall takes its card, and that card has no second effect."""
    played = cards_played(log)
    claim(revivals_from(log, Source.GHOLA) == int(Card.TLEILAXU_GHOLA in played), "a ghola and its card came apart")
    claim(revivals_from(log, Source.KARAMA) <= int(used_power(log, Use.REVIVAL)), "a revival took no Karama")
    answers = sum(1 for _ in log.of(Answered))
    claim(answers == int(bool(played & TRUTHTRANCES)), "an answer and its Truthtrance came apart")
    is_used = Card.FAMILY_ATOMICS in after.out_of_game - before.out_of_game
    claim(sum(1 for _ in log.of(ShieldWallFell)) == int(is_used), "Family Atomics and its effect came apart")
    claim(after.board.shield_wall_stands == (before.board.shield_wall_stands and not is_used), "the wall changed")


#: Abilities that come once for each phase, battle or shipment.
EACH_BATTLE = Uses.of(Use.CANCEL_VOICE, Use.CANCEL_PRESCIENCE, Use.CANCEL_ALLY_TRAITOR, Use.CANCEL_CAPTURE)
EACH_SHIPMENT = Uses.of(Use.CANCEL_FREE_RIDER)
EACH_PHASE = Uses.of(Use.CANCEL_STORM_PEEK, Use.CANCEL_SPICE_PEEK, Use.CANCEL_CHARITY, Use.CANCEL_PAID_REVIVAL)
ONCE_ONLY = EACH_BATTLE | EACH_SHIPMENT | EACH_PHASE
#: Those that must bring a look, an answer or a force, and the one that may bring a captive.
SURE = Uses.of(Use.CANCEL_STORM_PEEK, Use.CANCEL_SPICE_PEEK, Use.CANCEL_PRESCIENCE, Use.CANCEL_FREE_RIDER)
FRUITFUL = SURE.plus(Use.CANCEL_CAPTURE)


@state
class AbilityLedger:
    used: Uses = Uses.none()
    due: Uses = Uses.none()

    @classmethod
    def at(cls, game: Game) -> "AbilityLedger":
        awaits = {
            StormLook: Use.CANCEL_STORM_PEEK,
            SpiceLook: Use.CANCEL_SPICE_PEEK,
            Foretelling: Use.CANCEL_PRESCIENCE,
            Seizing: Use.CANCEL_CAPTURE,
        }
        due = Uses.of(*(awaits[type(frame)] for frame in game.stack.items if type(frame) in awaits))
        return cls(due, due)


def use_up(ledger: AbilityLedger, use: Use) -> None:
    if use in ONCE_ONLY:
        claim(use not in ledger.used, "an ability was used twice on one occasion")
        ledger.used = ledger.used.plus(use)


def bear_fruit(ledger: AbilityLedger, use: Use, times: int) -> None:
    if times > 0:
        claim(times == 1 and use in ledger.due, "a look, an answer, a free ride or a captive was not owed")
        ledger.due = ledger.due.minus(use)


@monitor
def abilities_once_an_occasion(before: Game, after: Game, log: Log, ledger: AbilityLedger) -> None:
    """A look, the Voice, Prescience, a free ride or a capture comes once, and only if no Karama stopped it."""
    for cancelled in log.of(Cancelled):
        use_up(ledger, cancelled.use)
    for settled in log.of(Settled):
        use_up(ledger, settled.use)
        ledger.due |= Uses.of(settled.use) & FRUITFUL
    bear_fruit(ledger, Use.CANCEL_STORM_PEEK, sum(1 for _ in log.of(StormSeen)))
    bear_fruit(ledger, Use.CANCEL_SPICE_PEEK, sum(1 for _ in log.of(SpiceSeen)))
    bear_fruit(ledger, Use.CANCEL_PRESCIENCE, sum(1 for _ in log.of(Foretold)))
    bear_fruit(ledger, Use.CANCEL_FREE_RIDER, sum(1 for _ in log.of(RodeFree)))
    bear_fruit(ledger, Use.CANCEL_CAPTURE, sum(1 for _ in log.of(Seized)))
    renewed = ONCE_ONLY if phase_ends(before, after) else Uses.none()
    if any(True for _ in log.of(BattleBegan)):
        renewed |= EACH_BATTLE
    if any(True for _ in log.of(Shipped)):
        renewed |= EACH_SHIPMENT
    claim(not ledger.due & renewed & SURE, "an ability stood and never had its effect")
    ledger.used -= renewed
    ledger.due -= renewed
