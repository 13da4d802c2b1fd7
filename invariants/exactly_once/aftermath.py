"""Each step of a battle's aftermath comes at most once, and in its order (BAT-15, ECON-9, AUDIT-4)."""

from dune_model.game.components import ATREIDES, CHOAM, ECAZ, HARKONNEN, IXIANS, MORITANI, Cards
from dune_model.game.factions.auditor import AuditDeclared, AuditOffer
from dune_model.game.factions.captives import Captive, Capture, CaptureOffer
from dune_model.game.factions.face_dancers import DancerOffer, DancerRevealed
from dune_model.game.factions.moritani import Assassinated, AssassinationOffer, Retained, Retaining, SpoilsOffer
from dune_model.game.factions.substitution import Substitution, SubstitutionOffer
from dune_model.game.forces import ForcesLost, SentIn
from dune_model.game.leaders import LeaderKilled
from dune_model.game.modules import World
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.aftermath import Aftermath, Casualties, Chore, Chores, Keeping
from dune_model.game.phases.battle_result import Outcome
from dune_model.game.phases.rewards import BattleIncome, ReinforcementOffer, TakingTech, TechTaken
from dune_model.game.roster import AUDITOR, DISCS_OF, STRENGTH, Elite, Group
from dune_model.game.state import Game
from dune_model.game.tanks import ForcesRevived, Source
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor, paid_for, paid_to
from dune_model.invariants.terms import was_cancelled, was_settled
from dune_model.spec import Log, claim, known, state

_IN_HAND = {
    SpoilsOffer: Chore.OPTIONAL_CARDS,
    Keeping: Chore.OPTIONAL_CARDS,
    Retaining: Chore.RETENTION,
    AssassinationOffer: Chore.ASSASSINATION,
    BattleIncome: Chore.INCOME,
    TakingTech: Chore.TECH_TOKEN,
    ReinforcementOffer: Chore.REINFORCEMENT,
    CaptureOffer: Chore.CAPTURE,
    Capture: Chore.CAPTURE,
    AuditOffer: Chore.AUDIT,
    AuditDeclared: Chore.AUDIT,
    DancerOffer: Chore.FACE_DANCER,
}


def support_income(game: Game) -> int:
    """CHO-7."""
    battle = game.battle
    income = 0
    if CHOAM in game.table.seated and not battle.callers:
        for side in battle.sides.minus(CHOAM):
            own = battle.shown[side].support - (battle.choam_paid if game.board.ally[side] is CHOAM else 0)
            income += own // 2
    return income


def obligations(game: Game) -> Chores:
    """What the result makes compulsory, apart from cards: those are owed for as long as they lie on the table."""
    battle = game.battle
    owed = Chores.of(Chore.INCOME) if support_income(game) > 0 else Chores.none()
    winner = battle.winner
    if winner is not None:
        if battle.shown[winner].half_points > 0 and not battle.callers:
            owed = owed.plus(Chore.CASUALTIES)
        if battle.ecaz_added > 0 and ECAZ in (winner, game.board.ally[winner]) and not battle.callers:
            owed = owed.plus(Chore.ECAZ_SHARE)
        if game.board.tech[battle.sides.minus(winner).first()]:
            owed = owed.plus(Chore.TECH_TOKEN)
    return owed


@state
class AftermathLedger:
    #: What may still come, and the part of it that must.
    allowed: Chores = Chores.none()
    owed: Chores = Chores.none()
    #: The Cyborgs that Suboids may still stand in for.
    cyborgs: Elite = 0

    @classmethod
    def at(cls, game: Game) -> "AftermathLedger":
        ledger = cls()
        for frame in game.stack.items:
            if isinstance(frame, Aftermath):
                ledger.allowed = frame.left
            elif isinstance(frame, Casualties):
                ledger.allowed = ledger.allowed.plus(Chore.ECAZ_SHARE if frame.is_share else Chore.CASUALTIES)
            elif isinstance(frame, SubstitutionOffer | Substitution):
                ledger.cyborgs = frame.lost if isinstance(frame, SubstitutionOffer) else frame.count
            elif type(frame) in _IN_HAND:
                ledger.allowed = ledger.allowed.plus(_IN_HAND[type(frame)])
        if ledger.allowed:
            ledger.owed = ledger.allowed & obligations(game)
        return ledger


def reach(ledger: AftermathLedger, chore: Chore) -> None:
    claim(chore in ledger.allowed, "a step of the aftermath came twice, too late, or with no battle")
    ledger.owed = ledger.owed.minus(chore)
    ledger.cyborgs = 0
    for earlier in Chore:
        ledger.allowed = ledger.allowed.minus(earlier)
        claim(earlier not in ledger.owed, "a step of the aftermath came before one that is owed first")
        if earlier is chore:
            break


def check_cards(before: Game, after: Game, log: Log, ledger: AftermathLedger) -> None:
    """BAT-16, SEM-2, SLT-3, MOR-6."""
    battle = before.battle
    released = battle.played - after.battle.played
    gone = released & after.discard
    winner = battle.winner
    if winner is None:
        reach(ledger, Chore.LOSERS_CARDS)
        claim(gone == battle.played, "the cards of a battle that nobody won did not go as one batch")
        return
    winners = battle.shown[winner].cards() & battle.played
    losers = battle.played - winners
    may_retain = before.board.ally[MORITANI] in battle.sides.minus(winner) and bool(losers - battle.spent)
    if released & losers:
        reach(ledger, Chore.RETENTION if may_retain else Chore.LOSERS_CARDS)
        saved = Cards.none()
        for retained in log.of(Retained):
            saved = saved.plus(retained.card)
        claim(released == losers and gone == losers - saved, "the loser's cards did not go as one batch")
        claim(len(saved) <= int(may_retain) and not saved & battle.spent, "a loser kept a card that it may not")
        claim(not (may_retain and winners), "the loser saved a card before the winner chose")
        return
    claim(may_retain or not losers, "the winner's cards went before the loser's")
    if winners & battle.spent:
        reach(ledger, Chore.COMPULSORY_CARDS)
        claim(released == gone and gone == winners & battle.spent, "the compulsory discards were not one batch")
    else:
        reach(ledger, Chore.OPTIONAL_CARDS)
        claim(released == winners, "the winner did not settle all its cards at once")


def check_losses(before: Game, log: Log, ledger: AftermathLedger) -> None:
    """ADV-2, ECA-4, IXI-5."""
    battle = before.battle
    returned = sum(revived.group.elite for revived in log.of(ForcesRevived) if revived.source is Source.EXCHANGE)
    claim(returned <= ledger.cyborgs, "Suboids stood in for Cyborgs that this battle did not cost")
    exchanged = 0
    for lost in log.of(ForcesLost):
        if returned > 0:
            exchanged += lost.group.regular if lost.by is IXIANS and lost.group.elite == 0 else 0
            ledger.cyborgs = 0
        elif Chore.CASUALTIES in ledger.owed:
            reach(ledger, Chore.CASUALTIES)
            winner = known(battle.winner)
            claim(lost.by in (winner, before.board.ally[winner]), "the casualties were not the winner's")
            dial = battle.shown[winner].half_points
            claim(lost.group.size() <= dial <= 2 * lost.group.regular + 4 * lost.group.elite, "losses miss the dial")
            is_free = winner not in battle.has_declared
            claim(is_free or lost.group == battle.declared[winner], "the losses are not those that were declared")
            ledger.cyborgs = lost.group.elite if lost.by is IXIANS else 0
        else:
            claim(Chore.ECAZ_SHARE in ledger.owed, "a battle took its losses twice")
            reach(ledger, Chore.ECAZ_SHARE)
            claim(
                lost.by is ECAZ and lost.group == Group(battle.ecaz_added), "Ecaz did not lose the half that it added"
            )
    claim(exchanged == returned, "Suboids and Cyborgs were not exchanged one for one")


def check_assassination(before: Game, log: Log, ledger: AftermathLedger) -> None:
    """MOR-5."""
    battle = before.battle
    bounty = 0
    for shown in log.of(Assassinated):
        reach(ledger, Chore.ASSASSINATION)
        winner = known(battle.winner)
        claim(MORITANI in battle.sides.minus(winner) and not battle.callers, "Moritani assassinated without a defeat")
        claim(winner not in before.reckoning.assassinated, "Moritani assassinated twice against one faction")
        is_other = shown.leader is not battle.shown[winner].leader
        claim(is_other and shown.leader in DISCS_OF[winner] & before.traitors[MORITANI], "that card cannot assassinate")
        for death in log.of(LeaderKilled):
            claim(death.leader is shown.leader, "the wrong leader was assassinated")
            bounty += STRENGTH[death.leader]
    claim(paid_for(log, Charge.ASSASSINS_BOUNTY) == bounty, "an assassination's bounty was wrong")
    claim(paid_to(log, MORITANI, Charge.ASSASSINS_BOUNTY) == bounty, "an assassination's bounty went astray")


def is_concluded(log: Log, use: Use) -> bool:
    return was_settled(log, use) or was_cancelled(log, use)


def check_rewards(before: Game, after: Game, log: Log, ledger: AftermathLedger) -> None:
    """CHO-7, TEC-3, HAR-4, AUD-2, TLX-2."""
    battle = before.battle
    if is_concluded(log, Use.CANCEL_BATTLE_INCOME):
        reach(ledger, Chore.INCOME)
    income = support_income(before) if was_settled(log, Use.CANCEL_BATTLE_INCOME) else 0
    claim(paid_for(log, Charge.BATTLE_INCOME) == income, "CHOAM's share of the support was wrong")
    claim(paid_to(log, CHOAM, Charge.BATTLE_INCOME) == income, "CHOAM's share of the support went astray")
    for taken in log.of(TechTaken):
        reach(ledger, Chore.TECH_TOKEN)
        loser = battle.sides.minus(taken.by).first()
        has_moved = taken.tech in before.board.tech[loser] & after.board.tech[taken.by]
        claim(taken.by is battle.winner and has_moved, "a tech token did not go from the loser to the winner")
    if before.stack.top_is(ReinforcementOffer):
        for sent in log.of(SentIn):
            reach(ledger, Chore.REINFORCEMENT)
            is_high = World.CALADAN in before.board.worlds and before.board.armies[ATREIDES].reserves.size() >= 6
            claim(is_high and sent.by is battle.winner and sent.group == Group(1), "Caladan sent the wrong help")
    if is_concluded(log, Use.CANCEL_CAPTURE):
        reach(ledger, Chore.CAPTURE)
        claim(battle.winner is HARKONNEN, "Harkonnen captured without a win")
    for paid in log.of(Paid):
        if paid.charge is Charge.CAPTIVE:
            is_right = before.stack.top_is(Captive) and paid.payee is HARKONNEN and paid.amount == 2
            claim(is_right, "a captive was paid for wrongly")
    if is_concluded(log, Use.CANCEL_AUDIT):
        reach(ledger, Chore.AUDIT)
        claim(battle.shown[CHOAM].leader is AUDITOR, "there was an audit without the Auditor")
    for _ in log.of(DancerRevealed):
        reach(ledger, Chore.FACE_DANCER)
        claim(not any(True for _ in log.of(Paid)), "a Face Dancer earned a bounty")


@monitor
def aftermath_in_order(before: Game, after: Game, log: Log, ledger: AftermathLedger) -> None:
    """Discards, losses, income, the tech token, a capture, the audit and a Face Dancer: each once, in that order."""
    if any(True for _ in log.of(Outcome)):
        ledger.allowed = Chores.all()
        ledger.owed = obligations(after)
        return
    if before.battle.is_resolved:
        if before.battle.played != after.battle.played:
            check_cards(before, after, log, ledger)
        check_losses(before, log, ledger)
    check_assassination(before, log, ledger)
    check_rewards(before, after, log, ledger)
    if before.battle.is_resolved and not after.battle.is_resolved:
        claim(not ledger.owed and not before.battle.played, "a battle was left unsettled")
        ledger.allowed = Chores.none()
        ledger.cyborgs = 0
