"""Each battle is resolved, paid for and mourned once."""

from dune_model.game.cards.after_plans import WeaponSet
from dune_model.game.cards.before_plans import AggressorChanged, PoisonDraw, Poisoned, PoisonWasted
from dune_model.game.choices import OF_KIND, Kind
from dune_model.game.components import CHOAM, NOBODY, Card, Faction, Factions
from dune_model.game.forces import Withdrew, group_in
from dune_model.game.geography import AROUND
from dune_model.game.homeworlds import is_high, natives
from dune_model.game.leaders import LeaderKilled
from dune_model.game.modules import HIGH_BONUS, LOW_BONUS, NATIVE_OF, WORLD_AT
from dune_model.game.payments import Charge
from dune_model.game.phases.battle import BattleBegan
from dune_model.game.phases.battle_order import BattlesReordered
from dune_model.game.phases.battle_result import Outcome
from dune_model.game.roster import STRENGTH, ZOAL, Leader
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.spice import monitor, paid_by, paid_for, paid_to
from dune_model.invariants.terms import cards_played, phase_ends, tokens_of
from dune_model.spec import Log, claim, state


@state
class BattleLedger:
    result_due: bool = False

    @classmethod
    def at(cls, game: Game) -> "BattleLedger":
        return cls(bool(game.battle.sides) and not game.battle.is_resolved)


def bounty_on(game: Game, leader: Leader) -> int:
    """WPN-7, TLX-11."""
    battle = game.battle
    if not battle.callers and battle.played & OF_KIND[Kind.ARTILLERY_STRIKE]:
        return 0
    if leader is not ZOAL:
        return STRENGTH[leader]
    other = battle.shown[battle.aggressor].leader
    if other is ZOAL:
        other = battle.shown[battle.defender].leader
    return 0 if other is None else STRENGTH[other]


def support_paid(before: Game, after: Game, log: Log, side: Faction) -> int:
    owed = 0 if after.battle.callers == Factions.of(side) else after.battle.shown[side].support
    share = min(owed, before.pledged[CHOAM]) if before.board.ally[side] is CHOAM else 0
    claim(paid_by(log, side, Charge.SUPPORT) == owed - share, "a side did not pay its support")
    claim(share == 0 or paid_by(log, CHOAM, Charge.SUPPORT) == share, "CHOAM did not pay what it pledged")
    return owed


@monitor
def battle_settled_once(before: Game, after: Game, log: Log, ledger: BattleLedger) -> None:
    """A battle has one result, and with it come its support and its bounty (ADV-1, BAT-13, CHO-9)."""
    battle = after.battle
    support = 0
    bounty = 0
    for outcome in log.of(Outcome):
        claim(ledger.result_due, "a battle was resolved twice")
        ledger.result_due = False
        support += support_paid(before, after, log, battle.aggressor)
        support += support_paid(before, after, log, battle.defender)
        claim(after.pledged[CHOAM] == 0, "CHOAM's pledge can be spent again")
        winner = outcome.winner
        if winner is not None:
            bounty = sum(bounty_on(after, killed.leader) for killed in log.of(LeaderKilled))
            claim(paid_to(log, winner, Charge.BOUNTY) == bounty, "the winner did not get the bounty")
    claim(paid_for(log, Charge.SUPPORT) == support, "support was paid twice, or outside a battle")
    claim(paid_for(log, Charge.BOUNTY) == bounty, "a bounty was paid twice, or outside a battle")
    begins = any(True for _ in log.of(BattleBegan))
    if begins or phase_ends(before, after):
        claim(not ledger.result_due, "a battle was left unsettled")
        ledger.result_due = begins


def casualties(before: Game, after: Game, by: Faction) -> int:
    return after.board.armies[by].tanks.size() - before.board.armies[by].tanks.size()


def is_beaten(game: Game, outcome: Outcome, by: Faction) -> bool:
    winner = outcome.winner
    is_in_it = by in game.battle.sides or by is game.battle.beside
    return is_in_it and (winner is None or (by is not winner and by is not game.board.ally[winner]))


@monitor
def result_takes_forces_once(before: Game, after: Game, log: Log) -> None:
    """The beaten lose all that they do not withdraw, and Reinforcements cost 3. The result takes no others."""
    battle = after.battle
    world = WORLD_AT[battle.at]
    for outcome in log.of(Outcome):
        for by in after.table.seated:
            cards = battle.shown[by].cards()
            owed = 3 if Card.ECAZ_REINFORCEMENTS in cards else 0
            fled = sum(one.group.size() for one in log.of(Withdrew) if one.by is by)
            claim(fled == 0 or Card.ECAZ_HARASS_WITHDRAW in cards, "forces withdrew with no card to let them")
            if outcome.is_explosion and world is not None and by is NATIVE_OF[world]:  # HOM-6
                toll = HIGH_BONUS[world] if is_high(before.board, world) else LOW_BONUS[world]
                owed = min(owed + toll, natives(before.board, world).size())
                claim(casualties(before, after, by) == owed, "an explosion took the wrong toll of a native")
            elif outcome.is_explosion:
                claim(not tokens_of(after, by) & AROUND[battle.at], "forces outlived an explosion")
            elif is_beaten(after, outcome, by):
                claim(not tokens_of(after, by) & battle.field, "a beaten side still holds the field")
                is_native = world is not None and by is NATIVE_OF[world]
                owed += (battle.forces[by] if is_native else group_in(before.board, by, battle.field)).size() - fled
                claim(casualties(before, after, by) == owed, "a beaten side lost more or less than it had there")
            else:
                claim(casualties(before, after, by) == owed, "the result took forces that it had no claim on")


@state
class BattleCardLedger:
    poison_due: bool = False
    #: The sides that have made their weapon's choice.
    chosen: Factions = NOBODY

    @classmethod
    def at(cls, game: Game) -> "BattleCardLedger":
        return cls(any(isinstance(one, Poisoned | PoisonDraw) for one in game.stack.items), game.battle.activated)


@monitor
def battle_cards_work_once(before: Game, after: Game, log: Log, ledger: BattleCardLedger) -> None:
    """Each Residual Poison kills one leader, each change of order takes a Sapho, and a weapon has one choice."""
    played = cards_played(log)
    if before.phase is not Phase.BATTLE:
        return
    changes = sum(1 for _ in log.of(AggressorChanged)) + sum(1 for _ in log.of(BattlesReordered))
    claim(changes == int(Card.RICHESE_JUICE_OF_SAPHO in played), "Juice of Sapho and its effect came apart")
    if before.battle.sides and after.battle.sides and changes == 0:
        claim(before.battle.aggressor is after.battle.aggressor, "the aggressor changed by itself")
    if before.battle.sides and not before.battle.is_revealed:
        effects = sum(1 for _ in log.of(LeaderKilled)) + sum(1 for _ in log.of(PoisonWasted))
        claim(effects <= int(ledger.poison_due), "a leader died before the plans with no Residual Poison spent")
        claim(not ledger.poison_due or not after.battle.sealed, "Residual Poison never took effect")
        ledger.poison_due = (ledger.poison_due and effects == 0) or Card.RICHESE_RESIDUAL_POISON in played
    for choice in log.of(WeaponSet):
        claim(choice.by not in ledger.chosen, "a weapon's choice was made twice")
        ledger.chosen = ledger.chosen.plus(choice.by)
    if not after.battle.is_revealed:
        ledger.chosen = NOBODY
