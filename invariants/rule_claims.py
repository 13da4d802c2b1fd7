"""Claims about single rules."""

from dune_model.game.cards.attempt import KaramaAttempt
from dune_model.game.components import BENE_GESSERIT, FREMEN, KULL_WAHAD, SEMUTA_DRUG, Faction, Factions
from dune_model.game.discards import FreshDiscard
from dune_model.game.events import KaramaAttempted, KaramaSpent, KullStood
from dune_model.game.geography import AROUND, IN_SECTOR, NOWHERE, POLAR_SINK, STRONGHOLDS
from dune_model.game.state import Game, Phase
from dune_model.invariants.terms import SPECIFICATION, fighters_of, phase_ends, tokens_of
from dune_model.spec import Family, Log, claim

monitor = SPECIFICATION.monitor(Family.RULE)


@monitor
def attempt_costs_nothing(before: Game, after: Game, log: Log) -> None:
    """An attempt moves no card and no spice, and commits with the card that it named (KULL-4, KULL-6)."""
    for _ in log.of(KaramaAttempted):
        for faction in Faction:
            claim(after.hands[faction] == before.hands[faction], "a card moved before the attempt committed")
            claim(after.spice[faction] == before.spice[faction], "spice moved before the attempt committed")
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
        offered = after.stack.top_is(FreshDiscard) and after.stack.top(FreshDiscard).cards == batch
        claim(offered, "a discard was not offered to Semuta Drug")


@SPECIFICATION.always(Family.RULE)
def board_is_lawful(game: Game) -> None:
    """Alliances are pairs (ALL-1), at most two occupy a stronghold (SHP-3), and advisors have company (BEN-5)."""
    once = NOWHERE
    twice = NOWHERE
    for faction in game.table.seated:
        ally = game.board.ally[faction]
        claim(
            ally is None or (ally in game.table.seated.minus(faction) and game.board.ally[ally] is faction),
            "an alliance is not a pair",
        )
        fighters = fighters_of(game, faction)
        claim(not twice & fighters & STRONGHOLDS, "three factions occupy a stronghold")
        twice |= once & fighters
        once |= fighters
    for place in game.board.advising & tokens_of(game, BENE_GESSERIT):
        claim(bool(AROUND[place] & once) and place is not POLAR_SINK, "advisors stand alone")


@monitor
def storm_sector_is_closed(before: Game, after: Game) -> None:
    """Nobody but Fremen arrives in the storm's sector (STO-6, FRE-8)."""
    if before.phase is not Phase.SETUP:
        for faction in after.table.seated.minus(FREMEN):
            entered = tokens_of(after, faction) - tokens_of(before, faction)
            claim(not entered & IN_SECTOR[after.board.storm], "forces entered the storm")
