"""No leader or traitor card is created, lost or moved without a rule (GEN-3)."""

from dune_model.game.components import HARKONNEN, Faction
from dune_model.game.factions.captives import Seized
from dune_model.game.leaders import LeaderKilled
from dune_model.game.payments import Charge, Paid
from dune_model.game.roster import (
    AUDITOR,
    DISCS_OF,
    DUKE_VIDAL,
    HERO_TRAITOR,
    LEADERS_OF,
    Leaders,
)
from dune_model.game.state import Game, Phase
from dune_model.game.tanks import LeaderRevived
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Log, claim

always, monitor = SPECIFICATION.always(Family.CONSERVATION), SPECIFICATION.monitor(Family.CONSERVATION)


def leaders_of_the_table(game: Game) -> Leaders:
    leaders = Leaders.none()
    for faction in game.table.seated:
        leaders |= LEADERS_OF[faction]
    return leaders.plus(AUDITOR) if game.table.advanced and Faction.CHOAM in game.table.seated else leaders


def together(so_far: Leaders, more: Leaders) -> Leaders:
    claim(not so_far & more, "a leader or a traitor card is in two places")
    return so_far | more


@always
def leaders_in_one_place(game: Game) -> None:
    """Each leader is in its own pool, in its own Tanks, or a captive or a ghola. Duke Vidal may be set aside."""
    seen = Leaders.none()
    dead = Leaders.none()
    for faction in Faction:
        court = game.courts[faction]
        seen = together(together(seen, court.pool), court.dead)
        dead |= court.dead
        guests = (
            court.pool if faction is HARKONNEN else game.board.gholas if faction is Faction.TLEILAXU else Leaders.none()
        )
        at_home = (court.pool - guests).minus(DUKE_VIDAL) | court.dead
        claim(at_home <= DISCS_OF[faction], "a leader is with a faction that cannot hold it")
        claim((DUKE_VIDAL in court.pool) == (game.board.duke is faction), "Duke Vidal is not with his holder")
    claim(seen.minus(DUKE_VIDAL) == leaders_of_the_table(game), "a leader has vanished, or come from outside the game")
    claim(game.board.fallen <= dead, "a leader that is known to be dead is alive")


@monitor
def leaders_move_lawfully(before: Game, after: Game, log: Log) -> None:
    """A leader dies, returns or is seized only when the step says so."""
    killed = Leaders.none()
    revived = Leaders.none()
    seized = Leaders.none()
    for death in log.of(LeaderKilled):
        killed = killed.plus(death.leader)
    for revival in log.of(LeaderRevived):
        leader = revival.leader
        if leader is not None:
            revived = revived.plus(leader)
    for capture in log.of(Seized):
        seized = seized.plus(capture.leader)
    executions = sum(1 for paid in log.of(Paid) if paid.charge is Charge.CAPTIVE)
    returned = Leaders.none()
    died = Leaders.none()
    for faction in Faction:
        returned |= before.courts[faction].dead - after.courts[faction].dead
        died |= after.courts[faction].dead - before.courts[faction].dead
    claim(returned == revived, "a leader left the Tanks without a revival, or was revived from elsewhere")
    claim(killed <= died, "a leader was killed and did not reach the Tanks")
    executed = died - killed
    claim(executed <= before.courts[HARKONNEN].pool - LEADERS_OF[HARKONNEN], "a leader died unannounced")
    claim(len(executed) == executions, "captives were killed and paid for in different numbers")
    gained = after.courts[HARKONNEN].pool - before.courts[HARKONNEN].pool
    claim(
        gained.minus(DUKE_VIDAL) - LEADERS_OF[HARKONNEN] == seized.minus(DUKE_VIDAL),
        "Harkonnen gained a leader that it did not seize",
    )


@always
def traitors_in_one_place(game: Game) -> None:
    """Each traitor card is in the traitor deck or with one faction."""
    seen = together(together(game.traitor_deck, game.reckoning.dancers_shown), game.reckoning.traitors_aside)
    for faction in Faction:
        seen = together(seen, game.traitors[faction])
    cards = leaders_of_the_table(game).plus(HERO_TRAITOR) if game.table.ix_cards else leaders_of_the_table(game)
    claim(seen == cards, "a traitor card has vanished, or come from outside the game")


@monitor
def traitors_stay_put(before: Game, after: Game) -> None:
    """After set-up no traitor card changes hands, even one that is called (BAT-9)."""
    if before.phase is not Phase.SETUP:
        for faction in after.table.seated:
            claim(after.traitors[faction] == before.traitors[faction], "a traitor card changed hands")
