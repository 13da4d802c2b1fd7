"""Where forces may stand, and where they may go."""

from dune_model.game.components import BENE_GESSERIT, FREMEN, Faction
from dune_model.game.geography import AROUND, IN_SECTOR, NOWHERE, POLAR_SINK, STRONGHOLDS
from dune_model.game.state import Game, Phase
from dune_model.invariants.terms import SPECIFICATION, fighters_of, tokens_of
from dune_model.spec import Family, claim

monitor = SPECIFICATION.monitor(Family.RULE)


@SPECIFICATION.always(Family.RULE)
def board_is_lawful(game: Game) -> None:
    """Alliances are pairs (ALL-1), at most two occupy a stronghold (SHP-3), and advisors have company (BEN-5)."""
    once = NOWHERE
    twice = NOWHERE
    company = NOWHERE
    for faction in game.table.seated:
        ally = game.board.ally[faction]
        claim(
            ally is None or (ally in game.table.seated.minus(faction) and game.board.ally[ally] is faction),
            "an alliance is not a pair",
        )
        fighters = fighters_of(game, faction)
        # Ecaz may stay where it stood beside an ally, after they part (ECA-2).
        claim(faction is Faction.ECAZ or not twice & fighters & STRONGHOLDS, "three factions occupy a stronghold")
        company |= fighters
        if faction is not Faction.ECAZ:
            twice |= once & fighters
            once |= fighters
    for place in game.board.advising & tokens_of(game, BENE_GESSERIT):
        claim(bool(AROUND[place] & company) and place is not POLAR_SINK, "advisors stand alone")


@monitor
def storm_sector_is_closed(before: Game, after: Game) -> None:
    """Nobody but Fremen arrives in the storm's sector (STO-6, FRE-8)."""
    if before.phase is not Phase.SETUP:
        for faction in after.table.seated.minus(FREMEN):
            entered = tokens_of(after, faction) - tokens_of(before, faction)
            claim(not entered & IN_SECTOR[after.board.storm], "forces entered the storm")
