"""Revivals stay within their allowances, and are paid for once."""

from dune_model.game.components import (
    CHOAM,
    ECAZ,
    EMPEROR,
    FREMEN,
    IXIANS,
    NOBODY,
    TLEILAXU,
    Card,
    Faction,
    Factions,
)
from dune_model.game.factions.early_revival import EarlyRevival
from dune_model.game.factions.tleilaxu import TanksIncome
from dune_model.game.homeworlds import natives
from dune_model.game.modules import Tech, World
from dune_model.game.payments import Charge
from dune_model.game.phases.revival import Reviving
from dune_model.game.roster import AUDITOR, DUKE_VIDAL, FREE_REVIVAL, NATIVE, STRENGTH, Forces, Group, Leader
from dune_model.game.state import Game, Phase
from dune_model.game.tanks import ForcesRevived, LeaderRevived, Source
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Advantage
from dune_model.invariants.exactly_once.charity import home_is_low
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for, paid_to
from dune_model.invariants.terms import cards_played, phase_ends, was_cancelled, was_settled
from dune_model.spec import Array, Log, Summary, claim, fresh, state, value

#: What a faction may grant to the reviver.
FAVOURS = Uses.of(Use.CANCEL_FREE_REVIVAL, Use.CANCEL_RAISED_LIMIT, Use.CANCEL_HALF_PRICE)


@value
class Reviver:
    by: Faction | None = None


REVIVER = Summary(Reviver())


@REVIVER.case
def _reviving(below: Reviver, frame: Reviving) -> Reviver:
    return Reviver(frame.reviver)


#: What Tleilaxu have earned, and neither had nor lost to a Karama.
INCOME_DUE = Summary(0)


@INCOME_DUE.case
def _income(below: int, frame: TanksIncome) -> int:
    return below + frame.amount


@state
class RevivalLedger:
    forces: Array[Faction, Forces] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    free: Array[Faction, Forces] = fresh(lambda: Array(dict.fromkeys(Faction, 0)))
    leaders: Factions = NOBODY
    elites: Factions = NOBODY
    #: The favours that stand for the faction whose turn it is.
    favours: Uses = Uses.none()

    @classmethod
    def at(cls, game: Game) -> "RevivalLedger":
        commerce = game.commerce
        ledger = cls(leaders=commerce.revived_leader, elites=game.board.elite_revived)
        for faction in Faction:
            ledger.forces[faction], ledger.free[faction] = commerce.revived[faction], commerce.revived_free[faction]
        if REVIVER.of(game.stack).by:
            ledger.favours = FAVOURS - game.denied
        return ledger


def has_own_terms(game: Game, by: Faction) -> bool:
    """CHO-3, TLX-5."""
    if by is CHOAM:
        return Use.CANCEL_CHOAM_REVIVAL not in game.denied
    return by is TLEILAXU and Use.CANCEL_TLEILAXU_REVIVAL not in game.denied


def discounted(game: Game, ledger: RevivalLedger, by: Faction, price: int) -> int:
    is_ally = game.board.ally[by] is TLEILAXU and Use.CANCEL_HALF_PRICE in ledger.favours
    return price - price // 2 if is_ally or (by is TLEILAXU and has_own_terms(game, by)) else price


def most_forces(game: Game, ledger: RevivalLedger, by: Faction) -> int:
    if has_own_terms(game, by):
        return 20
    if game.commerce.recruiting:
        return 7
    return (5 if Use.CANCEL_RAISED_LIMIT in ledger.favours else 3) + int(home_is_low(game, by))


def free_forces(game: Game, ledger: RevivalLedger, by: Faction, group: Group) -> Group:
    is_favoured = game.board.ally[by] is FREMEN and Use.CANCEL_FREE_REVIVAL in ledger.favours
    rate = (3 if is_favoured else FREE_REVIVAL[by]) + int(home_is_low(game, by))
    rate = min(7, 2 * rate) if game.commerce.recruiting else rate
    left = 0 if by in game.commerce.no_free_revival else max(0, rate - ledger.free[by])
    salusa = World.SALUSA_SECUNDUS
    pays_for_elite = by is EMPEROR and salusa in game.board.worlds and natives(game.board, salusa).elite < 2
    elite = 0 if pays_for_elite else min(left, group.elite)
    return Group(min(left - elite, group.regular), elite)


def full_price(whose: Faction, group: Group) -> int:
    return 2 * group.size() + (group.elite if whose is IXIANS else 0)


def charge(log: Log, payer: Faction, price: int) -> int:
    paid = paid_by(log, payer, Charge.REVIVAL)
    claim(paid == price, "a revival was at the wrong price")
    return paid


def ordinary_forces(before: Game, after: Game, log: Log, ledger: RevivalLedger, by: Faction, group: Group) -> int:
    has_tleilaxu = TLEILAXU in before.table.seated
    claim(by not in before.commerce.no_revival, "a barred faction revived forces")
    claim(ledger.forces[by] + group.size() <= most_forces(before, ledger, by), "a faction revived too many forces")
    free = free_forces(before, ledger, by, group)
    bought = group.minus(free)
    claim(by is not FREMEN or has_tleilaxu or bought.size() == 0, "Fremen bought forces")
    is_triggered = before.table.tech_tokens and free.size() > 0 and by is not TLEILAXU
    was_due = Tech.AXLOTL_TANKS in before.board.tech_due
    claim((Tech.AXLOTL_TANKS in after.board.tech_due) == (was_due or is_triggered), "Axlotl Tanks misread a revival")
    has_bonus = by is IXIANS and World.IX in before.board.worlds and not home_is_low(before, by)
    suboids = min(2 * bought.elite, before.board.armies[by].tanks.regular - group.regular) if has_bonus else 0
    claim(suboids_returned(log) == suboids, "Ix returned the wrong number of Suboids")
    ledger.forces[by] += group.size()
    claim(before.commerce.revived_free[by] == ledger.free[by], "free revivals were miscounted")
    ledger.free[by] += free.size()
    claim(after.commerce.revived_free[by] == ledger.free[by], "the wrong forces were revived free")
    price = bought.size() if by is CHOAM and has_own_terms(before, by) else full_price(by, bought)
    return charge(log, by, discounted(before, ledger, by, price))


def suboids_returned(log: Log) -> int:
    return sum(revived.group.size() for revived in log.of(ForcesRevived) if revived.source is Source.IX)


def count_leader(before: Game, ledger: RevivalLedger, by: Faction) -> None:
    claim(before.phase is Phase.REVIVAL and by not in before.commerce.no_revival, "a leader returned out of turn")
    claim(by not in ledger.leaders or (by is TLEILAXU and has_own_terms(before, by)), "a second leader was revived")
    ledger.leaders = ledger.leaders.plus(by)


def ordinary_leader(before: Game, log: Log, ledger: RevivalLedger, by: Faction, leader: Leader | None) -> int:
    price = 2 if leader is None else 5 if leader is DUKE_VIDAL else STRENGTH[leader]
    if leader is not None and leader is not DUKE_VIDAL and NATIVE[leader] is not by:  # TLX-8
        is_lawful = by is TLEILAXU and before.table.advanced and leader is not AUDITOR
        claim(is_lawful and len(before.courts[by].pool) < 5, "a foreign ghola was not allowed")
        claim(Use.CANCEL_FOREIGN_GHOLA not in before.denied, "a foreign ghola came despite a Karama")
        price -= price // 2
    else:
        count_leader(before, ledger, by)
        price = discounted(before, ledger, by, price)
    return charge(log, by, price)


def other_forces(log: Log, revived: ForcesRevived) -> int:
    source = revived.source
    most = 5 if source is Source.GHOLA else 4 if source is Source.AMBASSADOR else 3
    claim(revived.group.size() <= most, "too many forces returned at once")
    if source is not Source.EMPEROR:
        return 0
    claim(was_settled(log, Use.CANCEL_PAID_REVIVAL), "the Emperor's revival had no window")
    return charge(log, EMPEROR, full_price(revived.by, revived.group))


def follow_favours(before: Game, after: Game, log: Log, ledger: RevivalLedger) -> None:
    if before.stack.top_is(Reviving) and REVIVER.of(after.stack).by is not before.stack.top(Reviving).reviver:
        ledger.favours = Uses.none()
    if before.stack.top_is(Advantage):
        use = before.stack.top(Advantage).purpose
        if use in FAVOURS and was_settled(log, use):
            ledger.favours = ledger.favours.plus(use)


def income_earned(before: Game, after: Game, log: Log) -> int:
    """TLX-4, HWC-9."""
    earned = paid_for(log, Charge.REVIVAL) - paid_by(log, TLEILAXU, Charge.REVIVAL)
    for revived in log.of(ForcesRevived):
        by = revived.by
        if revived.source is Source.ORDINARY and (by is TLEILAXU or not before.commerce.tleilax_was_low):
            earned += int(before.commerce.revived_free[by] == 0 and after.commerce.revived_free[by] > 0)
    return earned + int(Card.TLEILAXU_GHOLA in cards_played(log)) if TLEILAXU in before.table.seated else 0


def settle_income(before: Game, after: Game, log: Log) -> None:
    stands = was_settled(log, Use.CANCEL_TANKS_INCOME)
    amount = before.stack.top(TanksIncome).amount if stands or was_cancelled(log, Use.CANCEL_TANKS_INCOME) else 0
    due = INCOME_DUE.of(before.stack) + income_earned(before, after, log) - amount
    claim(INCOME_DUE.of(after.stack) <= due, "Tleilaxu claimed income that they had not earned")
    claim(INCOME_DUE.of(after.stack) >= due, "Tleilaxu's income was lost")
    paid = paid_to(log, TLEILAXU, Charge.TANKS_INCOME)
    claim(paid == (amount if stands else 0) and paid == paid_for(log, Charge.TANKS_INCOME), "income went astray")


@monitor
def revivals_paid_once(before: Game, after: Game, log: Log, ledger: RevivalLedger) -> None:
    """Each revival is within its allowance and at its price, and Tleilaxu earn from it once (REV-1, REV-4, TLX-4)."""
    follow_favours(before, after, log, ledger)
    owed = 0
    is_ordinary = False
    for revived in log.of(ForcesRevived):
        by = revived.by
        if revived.source is Source.EXCHANGE:
            claim(before.phase is Phase.BATTLE and by is IXIANS, "Cyborgs were exchanged outside a battle")
            continue
        if revived.group.elite > 0 and by is not IXIANS:
            claim(revived.group.elite == 1 and by not in ledger.elites, "two elite forces returned in one turn")
            ledger.elites = ledger.elites.plus(by)
        is_any_time = revived.source in (Source.GHOLA, Source.AMBASSADOR)
        claim(is_any_time or before.phase is Phase.REVIVAL, "forces returned in another phase")
        if revived.source is Source.ORDINARY:
            is_ordinary = True
            owed += ordinary_forces(before, after, log, ledger, by, revived.group)
        elif revived.source is not Source.IX:
            owed += other_forces(log, revived)
    claim(is_ordinary or suboids_returned(log) == 0, "Suboids returned with no Cyborg")
    agreed = 0
    for ghola in log.of(LeaderRevived):
        if ghola.leader is DUKE_VIDAL:  # DUK-4, HWC-12
            holder = before.board.occupier[World.ECAZ]
            is_entitled = ghola.by is ECAZ if holder is None else ghola.by in (holder, before.board.ally[holder])
            claim(is_entitled, "the wrong faction revived Duke Vidal")
        if ghola.source is Source.ORDINARY:
            owed += ordinary_leader(before, log, ledger, ghola.by, ghola.leader)
        elif ghola.source is Source.EARLY:
            claim(was_settled(log, Use.CANCEL_EARLY_REVIVAL), "an early revival had no window")
            count_leader(before, ledger, ghola.by)
            agreed += before.stack.top(EarlyRevival).price
            claim(paid_by(log, ghola.by, Charge.EARLY_REVIVAL) == agreed, "the agreed price was not paid")
    claim(paid_for(log, Charge.REVIVAL) == owed, "a revival was paid for twice, or never happened")
    early = paid_for(log, Charge.EARLY_REVIVAL)
    claim(early == agreed and early == paid_to(log, TLEILAXU, Charge.EARLY_REVIVAL), "an agreed price went astray")
    settle_income(before, after, log)
    if phase_ends(before, after):
        claim(INCOME_DUE.of(after.stack) == 0, "Tleilaxu's income was lost")
        ledger.leaders = NOBODY
        ledger.favours = Uses.none()
        for faction in Faction:
            ledger.forces[faction] = 0
            ledger.free[faction] = 0
    if after.turn != before.turn:
        ledger.elites = NOBODY
