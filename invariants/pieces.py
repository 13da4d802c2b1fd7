"""No force, leader or traitor card is created, lost or moved without a rule (GEN-3)."""

from dune_model.game.components import BENE_GESSERIT, HARKONNEN, Faction
from dune_model.game.factions.bene_gesserit import RodeFree
from dune_model.game.factions.harkonnen import Seized
from dune_model.game.forces import ForcesLost
from dune_model.game.leaders import LeaderKilled
from dune_model.game.payments import Charge, Paid
from dune_model.game.phases.shipment import Route, Shipped
from dune_model.game.roster import ELITE_COUNT, FORCES_EACH, LEADERS_OF, Leaders
from dune_model.game.state import Game, Phase
from dune_model.game.tanks import ForcesRevived, LeaderRevived
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Log, claim

always, monitor = SPECIFICATION.always(Family.CONSERVATION), SPECIFICATION.monitor(Family.CONSERVATION)


@always
def forces_add_up(game: Game) -> None:
    """Each faction has its twenty forces, type by type, on the board, in reserve and in the Tanks."""
    for faction in Faction:
        army = game.board.armies[faction]
        owned = FORCES_EACH if faction in game.table.seated else 0
        elite = min(owned, ELITE_COUNT[faction]) if game.table.advanced else 0
        claim(army.elite.total() + army.reserves.elite + army.tanks.elite == elite, "elite forces do not add up")
        regular = army.regular.total() + army.reserves.regular + army.tanks.regular
        claim(regular == owned - elite, "regular forces do not add up")


@monitor
def forces_move_lawfully(before: Game, after: Game, log: Log) -> None:
    """The Tanks and reserves change by just the deaths, revivals and shipments that the step announced."""
    for faction in after.table.seated:
        tanks = before.board.armies[faction].tanks.size()
        reserves = before.board.armies[faction].reserves.size()
        for lost in log.of(ForcesLost):
            tanks += lost.group.size() if lost.by is faction else 0
        for revived in log.of(ForcesRevived):
            tanks -= revived.group.size() if revived.by is faction else 0
            reserves += revived.group.size() if revived.by is faction else 0
        for shipped in log.of(Shipped):
            its = shipped.shipment
            if its.by is faction and its.route is not Route.ACROSS:
                reserves += its.group.size() if its.route is Route.TO_RESERVES else -its.group.size()
        if faction is BENE_GESSERIT:
            reserves -= sum(1 for _ in log.of(RodeFree))
        claim(after.board.armies[faction].tanks.size() == tanks, "the Tanks changed without a death or a revival")
        is_placing = before.phase is Phase.SETUP
        claim(is_placing or after.board.armies[faction].reserves.size() == reserves, "reserves changed without cause")


def leaders_of_the_table(game: Game) -> Leaders:
    leaders = Leaders.none()
    for faction in game.table.seated:
        leaders |= LEADERS_OF[faction]
    return leaders


def together(so_far: Leaders, more: Leaders) -> Leaders:
    claim(not so_far & more, "a leader or a traitor card is in two places")
    return so_far | more


@always
def leaders_in_one_place(game: Game) -> None:
    """Each leader is in its own pool, in its own Tanks, or held by Harkonnen."""
    seen = Leaders.none()
    dead = Leaders.none()
    for faction in Faction:
        court = game.courts[faction]
        seen = together(together(seen, court.pool), court.dead)
        dead |= court.dead
        at_home = court.dead if faction is HARKONNEN else court.pool | court.dead
        claim(at_home <= LEADERS_OF[faction], "a leader is with a faction that cannot hold it")
    claim(seen == leaders_of_the_table(game), "a leader has vanished, or come from outside the game")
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
    for faction in after.table.seated:
        returned |= before.courts[faction].dead - after.courts[faction].dead
        died |= after.courts[faction].dead - before.courts[faction].dead
    claim(returned == revived, "a leader left the Tanks without a revival, or was revived from elsewhere")
    claim(killed <= died, "a leader was killed and did not reach the Tanks")
    executed = died - killed
    claim(executed <= before.courts[HARKONNEN].pool - LEADERS_OF[HARKONNEN], "a leader died unannounced")
    claim(len(executed) == executions, "captives were killed and paid for in different numbers")
    gained = after.courts[HARKONNEN].pool - before.courts[HARKONNEN].pool
    claim(gained - LEADERS_OF[HARKONNEN] == seized, "Harkonnen gained a leader that it did not seize")


@always
def traitors_in_one_place(game: Game) -> None:
    """Each traitor card is in the traitor deck or with one faction."""
    seen = game.traitor_deck
    for faction in Faction:
        seen = together(seen, game.traitors[faction])
    claim(seen == leaders_of_the_table(game), "a traitor card has vanished, or come from outside the game")


@monitor
def traitors_stay_put(before: Game, after: Game) -> None:
    """After set-up no traitor card changes hands, even one that is called (BAT-9)."""
    if before.phase is not Phase.SETUP:
        for faction in after.table.seated:
            claim(after.traitors[faction] == before.traitors[faction], "a traitor card changed hands")
