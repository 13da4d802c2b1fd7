"""Claims about single rules."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.components import KULL_WAHAD, SEMUTA_DRUG, Faction, Factions
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import KaramaAttempted, KaramaSpent, KullStood
from dune_model.game.state import Game
from dune_model.invariants.terms import SPECIFICATION, phase_ends
from dune_model.spec import Family, Log, claim

monitor = SPECIFICATION.monitor(Family.RULE)


@monitor
def attempt_costs_nothing(before: Game, after: Game, log: Log) -> None:
    """An attempt moves no card and no spice, and commits with the card that it named (KULL-4, KULL-6)."""
    for _ in log.of(KaramaAttempted):
        for faction in Faction:
            claim(after.hands[faction] == before.hands[faction], "a card moved before the attempt committed")
            claim(after.spice[faction] == before.spice[faction], "spice moved before the attempt committed")
            claim(after.board.armies[faction].tanks == before.board.armies[faction].tanks, "forces came back too soon")
            claim(after.courts[faction].dead == before.courts[faction].dead, "a leader came back too soon")
        claim(after.special_karama_used == before.special_karama_used, "a power was used up before it committed")
    for spent in log.of(KaramaSpent):
        attempt = before.stack.top(KaramaAttempt)
        claim(spent.by is attempt.by and spent.card is attempt.card, "another card stood in for the one named")


@monitor
def only_a_settled_kull_blocks(before: Game, after: Game, log: Log) -> None:
    """A block begins when Kull Wahad is discarded for it, and holds until the phase ends (KULL-8)."""
    blocked = before.karama_blocked
    for stood in log.of(KullStood):
        claim(KULL_WAHAD in before.hands[Faction.CHOAM] & after.discard, "Kull Wahad blocked without being spent")
        blocked = blocked.plus(stood.against)
    if phase_ends(before, after):
        blocked = Factions.none()
    claim(after.karama_blocked == blocked, "a block began or ended without cause")
    for spent in log.of(KaramaSpent):
        claim(spent.by not in before.karama_blocked, "a blocked faction played a Karama")


@monitor
def every_discard_opens_a_window(before: Game, after: Game) -> None:
    """Where Semuta Drug exists, each batch is offered before anything else happens (SEMUTA-5)."""
    batch = after.discard - before.discard
    if batch and SEMUTA_DRUG in after.table.cards:
        claim(after.stack.top_is(FreshDiscard), "a discard was not offered to Semuta Drug")
        claim(batch <= after.stack.top(FreshDiscard).cards, "part of a discard was not offered to Semuta Drug")


@monitor
def only_fresh_discards_are_offered(before: Game, after: Game) -> None:
    """A batch has no card that was in the pile already, or is not there now (SEMUTA-1)."""
    batch = after.discard - before.discard
    if batch and after.stack.top_is(FreshDiscard):
        claim(after.stack.top(FreshDiscard).cards <= batch, "Semuta Drug was offered a card that is no fresh discard")
