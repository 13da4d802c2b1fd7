"""Spice that passes between factions, and that no change in spice goes unrecorded."""

from dune_model.game.components import EMPEROR, GUILD, Faction
from dune_model.game.payments import Charge, Charges, Paid
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.terms import SPECIFICATION, allys_pledge, phase_ends, was_settled
from dune_model.spec import Family, Log, claim

monitor = SPECIFICATION.monitor(Family.EXACTLY_ONCE)

TO_THE_BANK = Charges.of(
    Charge.SUPPORT,
    Charge.BRIBE,
    Charge.GUILD_SHARE,
    Charge.BOX,
    Charge.AMAL,
    Charge.KAITAIN,
    Charge.EMBASSY,
    Charge.AMBASSADOR_CARD,
)
FROM_THE_BANK = Charges.of(
    Charge.CASH_IN,
    Charge.BOUNTY,
    Charge.CAPTIVE,
    Charge.HARVEST,
    Charge.STRONGHOLDS,
    Charge.ESCROW,
    Charge.POISON,
    Charge.BATTLE_INCOME,
    Charge.ASSASSINS_BOUNTY,
    Charge.SPLIT,
    Charge.SHARED_INCOME,
    Charge.TRIBUTE,
    Charge.GIEDI_PRIME,
    Charge.TECH,
    Charge.CHARITY_INCOME,
    Charge.RELIEF,
    Charge.SALE,
    Charge.TANKS_INCOME,
    Charge.AMBASSADOR_GRANT,
    Charge.AMBASSADOR_SALE,
    Charge.ASSASSINATION,
    Charge.EXTORTION,
    Charge.GRUMMAN,
    Charge.EN_ROUTE,
)


def paid_by(log: Log, payer: Faction, charge: Charge) -> int:
    return sum(paid.amount for paid in log.of(Paid) if paid.charge is charge and paid.payer is payer)


def paid_to(log: Log, payee: Faction, charge: Charge) -> int:
    return sum(paid.amount for paid in log.of(Paid) if paid.charge is charge and paid.payee is payee)


def paid_for(log: Log, charge: Charge) -> int:
    return sum(paid.amount for paid in log.of(Paid) if paid.charge is charge)


@monitor
def spice_matches_payments(before: Game, after: Game, log: Log) -> None:
    """Every change in spice equals that step's payments."""
    for faction in Faction:
        expected = before.spice[faction]
        for paid in log.of(Paid):
            if paid.payer is faction:
                expected -= paid.amount
            if paid.payee is faction:
                expected += paid.amount
        claim(after.spice[faction] == expected, "a faction's spice changed by more or less than its payments")


@monitor
def only_the_bank_pays_the_banks_debts(log: Log) -> None:
    """Income comes from the bank, and what is spent on the bank goes to no faction."""
    for paid in log.of(Paid):
        if paid.charge in TO_THE_BANK:
            claim(paid.payee is None and paid.payer is not None, "a payment to the bank went astray")
        elif paid.charge in FROM_THE_BANK:
            claim(paid.payer is None and paid.payee is not None, "a payment from the bank went astray")


@monitor
def ally_pays_its_pledge_once(before: Game, after: Game, log: Log) -> None:
    """An ally pays what it pledged towards a lot or a fee, and no more. A gift is paid once it stands."""
    shares = 0
    guilds_own = 0
    for paid in log.of(Paid):
        payer = paid.payer
        if paid.charge in (Charge.LOT, Charge.FEE) and payer is not None:
            share = min(paid.amount, allys_pledge(before, payer))
            ally = before.board.ally[payer]
            if ally is not None:
                claim(paid_by(log, ally, Charge.ALLY_SHARE) == share, "an ally did not pay what it pledged")
                claim(paid_to(log, payer, Charge.ALLY_SHARE) == share, "an ally's share went astray")
                claim(after.pledged[ally] == before.pledged[ally] - share, "a pledge can be spent again")
            shares += share
            if paid.charge is Charge.FEE and paid.payee is GUILD and ally is GUILD:
                guilds_own += max(0, share - paid_for(log, Charge.JUNCTION))  # HWC-6
        if paid.charge is Charge.GIFT:
            claim(payer is EMPEROR and paid.payee is before.board.ally[EMPEROR], "a gift went astray")
    claim(paid_for(log, Charge.ALLY_SHARE) == shares, "an ally paid towards nothing")
    claim(paid_for(log, Charge.GUILD_SHARE) == guilds_own, "the Guild earned from its own spice")
    gift = before.patronage if was_settled(log, Use.CANCEL_GIFT) else 0
    claim(paid_for(log, Charge.GIFT) == gift, "a gift was paid twice, lost, or never declared")


@monitor
def bribes_arrive_once(before: Game, after: Game, log: Log) -> None:
    """A bribe waits in escrow for a non-ally, and is collected whole in the next Mentat Pause (BRI-2)."""
    deposited = 0
    for faction in after.table.seated:
        waiting = before.board.escrow[faction]
        if before.phase is Phase.MENTAT_PAUSE and (phase_ends(before, after) or after.winners):
            claim(after.board.escrow[faction] == 0, "a bribe was left in escrow")
        if after.board.escrow[faction] < waiting:
            claim(before.phase is Phase.MENTAT_PAUSE, "a bribe was collected early")
        more = after.board.escrow[faction] - waiting
        claim(paid_to(log, faction, Charge.ESCROW) == max(0, -more), "escrow paid out more or less than it lost")
        deposited += max(0, more)
        for paid in log.of(Paid):
            if more > 0 and paid.charge is Charge.BRIBE:
                claim(paid.payer not in (faction, before.board.ally[faction]), "a bribe went to the payer's own side")
    claim(paid_for(log, Charge.BRIBE) == deposited, "escrow gained more or less than the bribes paid")
