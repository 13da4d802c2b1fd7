"""No leader or traitor card is created, lost or moved without a rule (GEN-3)."""

from dune_model.game.components import ECAZ, HARKONNEN, MORITANI, NOBODY, TLEILAXU, Faction, Factions
from dune_model.game.factions.captives import Executed, Seized
from dune_model.game.factions.face_dancers import DancerRevealed, DancersReturned
from dune_model.game.factions.traitor_draws import TraitorDrawn, TraitorsSetAside
from dune_model.game.leaders import DukeMoved, LeaderKilled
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
from dune_model.spec import Family, Log, claim, value

always, monitor = SPECIFICATION.always(Family.CONSERVATION), SPECIFICATION.monitor(Family.CONSERVATION)


def leaders_of_the_table(game: Game) -> Leaders:
    leaders = Leaders.none()
    for faction in game.table.seated:
        leaders |= LEADERS_OF[faction]
    return leaders.plus(AUDITOR) if game.table.advanced and Faction.CHOAM in game.table.seated else leaders


@value
class Tally:
    """One claim about all the places is far easier to prove than one for each."""

    seen: Leaders = Leaders.none()
    twice: Leaders = Leaders.none()

    def add(self, more: Leaders) -> "Tally":
        return Tally(self.seen | more, self.twice | self.seen & more)


@always
def leaders_in_one_place(game: Game) -> None:
    """Each leader is in its own pool, in its own Tanks, or a captive or a ghola. Duke Vidal may be set aside."""
    tally = Tally()
    dead = Leaders.none()
    astray = Leaders.none()
    with_the_duke = NOBODY
    for faction in Faction:
        court = game.courts[faction]
        tally = tally.add(court.pool).add(court.dead)
        dead |= court.dead
        guests = court.pool if faction is HARKONNEN else game.board.gholas if faction is TLEILAXU else Leaders.none()
        astray |= ((court.pool - guests).minus(DUKE_VIDAL) | court.dead) - DISCS_OF[faction]
        if DUKE_VIDAL in court.pool:
            with_the_duke = with_the_duke.plus(faction)
    seen = tally.seen
    holder = game.board.duke
    claim(not tally.twice, "a leader is in two places")
    claim(not astray, "a leader is with a faction that cannot hold it")
    claim(with_the_duke == (NOBODY if holder is None else Factions.of(holder)), "Duke Vidal is not with his holder")
    claim(seen.minus(DUKE_VIDAL) == leaders_of_the_table(game), "a leader has vanished, or come from outside the game")
    claim(game.board.fallen <= dead, "a leader that is known to be dead is alive")
    board = game.board
    claim(DUKE_VIDAL not in seen or bool(game.table.seated & Factions.of(ECAZ, MORITANI)), "the Duke has no patron")
    claim((DUKE_VIDAL in dead) == (DUKE_VIDAL in board.fallen), "Duke Vidal died in secret")
    claim(not board.duke_is_captive or board.duke is HARKONNEN, "Duke Vidal is a captive of nobody")
    claim(AUDITOR not in game.courts[HARKONNEN].pool, "the Auditor is a captive (AUDIT-1)")
    claim(not board.gholas & DISCS_OF[TLEILAXU].plus(AUDITOR).plus(DUKE_VIDAL), "that leader cannot be a ghola (TLX-8)")
    in_service = game.courts[TLEILAXU].pool | game.courts[HARKONNEN].pool | dead - board.fallen
    claim(board.gholas <= in_service, "a leader that has died or gone home still counts as a ghola")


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
    loyal = LEADERS_OF[HARKONNEN] - before.board.gholas
    claim(executed <= before.courts[HARKONNEN].pool - loyal, "a leader died unannounced")
    mourned = Leaders.none()
    for execution in log.of(Executed):
        claim(execution.leader not in mourned, "a captive was killed twice")
        mourned = mourned.plus(execution.leader)
        executions -= 1
    claim(executed == mourned and executions == 0, "captives were killed and paid for in different numbers")
    gained = after.courts[HARKONNEN].pool - before.courts[HARKONNEN].pool
    claim((gained - revived).minus(DUKE_VIDAL) == seized.minus(DUKE_VIDAL), "Harkonnen gained a leader unseized")
    holder = before.board.duke
    for moved in log.of(DukeMoved):
        holder = moved.to
    claim(after.board.duke is holder or DUKE_VIDAL in died | revived, "Duke Vidal changed hands unannounced")
    for faction in after.table.seated:
        lost = (before.courts[faction].pool - after.courts[faction].pool).minus(DUKE_VIDAL) - died - seized
        claim(not (lost & loyal if faction is HARKONNEN else lost), "a leader left a pool for no reason")


@always
def traitors_in_one_place(game: Game) -> None:
    """Each traitor card is in the traitor deck or with one faction."""
    tally = Tally(game.traitor_deck).add(game.reckoning.dancers_shown).add(game.reckoning.traitors_aside)
    for faction in Faction:
        tally = tally.add(game.traitors[faction])
    claim(not tally.twice, "a traitor card is in two places")
    cards = leaders_of_the_table(game).plus(HERO_TRAITOR) if game.table.ix_cards else leaders_of_the_table(game)
    claim(tally.seen == cards, "a traitor card has vanished, or come from outside the game")


@monitor
def traitors_stay_put(before: Game, after: Game, log: Log) -> None:
    """After set-up a traitor card stays, even when called, unless the step draws, shows or returns it (BAT-9)."""
    if before.phase is Phase.SETUP:
        return
    given_up = Leaders.none()
    for dancer in log.of(DancerRevealed):
        given_up = given_up.plus(dancer.leader)
    for returned in log.of(DancersReturned):
        given_up |= returned.leaders
    for faction in after.table.seated:
        held = before.traitors[faction] - given_up if faction is TLEILAXU else before.traitors[faction]
        for aside in log.of(TraitorsSetAside):
            claim(aside.leaders <= before.reckoning.traitors_spent, "a traitor card left the game unspent")
            held -= aside.leaders
        for drawn in log.of(TraitorDrawn):
            claim(drawn.leader in before.traitor_deck, "a traitor card was drawn from outside the deck")
            held = held.plus(drawn.leader) if drawn.by is faction else held
        claim(after.traitors[faction] == held, "a traitor card changed hands")
    claim(before.reckoning.traitors_aside <= after.reckoning.traitors_aside, "a traitor card came back into the game")
