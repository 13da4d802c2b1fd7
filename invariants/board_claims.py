"""Where forces may stand, and where they may go."""

from dune_model.game.components import BENE_GESSERIT, ECAZ, FREMEN, IXIANS, NOBODY, RICHESE, Faction, Factions
from dune_model.game.factions.bene_gesserit import RodeFree
from dune_model.game.forces import reach
from dune_model.game.geography import (
    AIRFIELDS,
    AROUND,
    HOMEWORLDS,
    IN_SECTOR,
    MOBILE_STRONGHOLD,
    NOWHERE,
    POLAR_SINK,
    STRONGHOLDS,
    TERRITORY,
)
from dune_model.game.homeworlds import natives
from dune_model.game.modules import NATIVE_OF, PLACE_OF, World
from dune_model.game.phases.movement import Moved
from dune_model.game.phases.shipment import Route, Shipped
from dune_model.game.records.traffic import Flight
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.terms import SPECIFICATION, fighters_of, tokens_of
from dune_model.spec import Family, Log, claim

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
    beside_fighters = NOWHERE
    for place in company.minus(POLAR_SINK):
        beside_fighters |= AROUND[place]
    claim(game.board.advising & tokens_of(game, BENE_GESSERIT) <= beside_fighters, "advisors stand alone")


@monitor
def storm_sector_is_closed(before: Game, after: Game) -> None:
    """Nobody but Fremen arrives in the storm's sector (STO-6, FRE-8)."""
    if before.phase is not Phase.SETUP:
        for faction in after.table.seated.minus(FREMEN):
            entered = tokens_of(after, faction) - tokens_of(before, faction)
            claim(not entered & IN_SECTOR[after.board.storm], "forces entered the storm")
            is_shut = after.board.mobile_stronghold in IN_SECTOR[after.board.storm]
            claim(not is_shut or MOBILE_STRONGHOLD not in entered, "forces entered a stronghold under the storm")


@monitor
def full_strongholds_are_closed(before: Game, after: Game) -> None:
    """Nobody comes to occupy a stronghold beside two others. Ecaz and its ally count as one (SHP-3, ECA-2)."""
    ally = after.board.ally[ECAZ]
    pair = NOBODY if ally is None else Factions.of(ECAZ, ally)
    for faction in after.table.seated:
        for place in (fighters_of(after, faction) - fighters_of(before, faction)) & STRONGHOLDS:
            singles = sum(1 for one in after.table.seated - pair if place in fighters_of(after, one))
            claim(singles + int(any(place in fighters_of(after, one) for one in pair)) <= 2, "a stronghold was full")


@SPECIFICATION.always(Family.RULE, follows=True)
def homeworlds_are_lawful(game: Game) -> None:
    """Only rivals stand on a homeworld (HOM-5), and whoever is alone there decides who occupies it (HOM-7)."""
    board = game.board
    claim(board.no_field not in HOMEWORLDS and not board.advising & HOMEWORLDS, "a token is off Arrakis")
    claim(board.armies[Faction.EMPEROR].reserves.holds(board.shifted), "more forces are shifted than are in reserve")
    invaded = NOWHERE
    for faction in game.table.seated:
        invaded |= tokens_of(game, faction) & HOMEWORLDS
    for world in board.worlds:
        there = NOBODY
        if PLACE_OF[world] in invaded:
            invaded = invaded.minus(PLACE_OF[world])
            for faction in game.table.seated:
                there = there.plus(faction) if PLACE_OF[world] in tokens_of(game, faction) else there
        native = NATIVE_OF[world]
        claim(native not in there and board.ally[native] not in there, "a homeworld is invaded by its own side")
        if natives(board, world).size() > 0:
            claim(bool(there) or board.occupier[world] is None, "a native alone at home is still occupied")
        elif len(there) == 1:
            claim(board.occupier[world] in there, "a faction alone on a homeworld does not occupy it")
    claim(not invaded, "forces stand on a homeworld that is not in play")


@monitor
def shipments_land_lawfully(before: Game, log: Log) -> None:
    """None lands under the Aftermath (TER-5), and only the Ixians' in their stronghold (IXI-6)."""
    for shipped in log.of(Shipped):
        its = shipped.shipment
        if its.route is not Route.TO_RESERVES:
            claim(its.to not in before.board.irradiated, "a shipment landed under the Aftermath")
            claim(its.to is not MOBILE_STRONGHOLD or its.by is IXIANS, "a stranger shipped into the mobile stronghold")
    for rode in log.of(RodeFree):
        claim(rode.to not in before.board.irradiated, "a free rider landed under the Aftermath")


@monitor
def moves_keep_within_range(before: Game, log: Log) -> None:
    """A move goes no further than its faction, its Cyborgs and its cards allow, and not where Baliset forbids."""
    traffic = before.traffic
    for moved in log.of(Moved):
        by = moved.by
        its = moved.march
        is_swift = (by is FREMEN or (by is IXIANS and its.group.elite > 0)) and Use.CANCEL_RANGE not in before.denied
        borders = (3 if fighters_of(before, by) & AIRFIELDS else 1 + int(is_swift)) + int(traffic.has_kulon)
        reached = reach(before.board, by, its.origin, 3 if traffic.flight is Flight.FAR else borders)
        claim(its.to in reached, "a group moved too far")
        claim(its.to in AROUND[its.origin] or TERRITORY[its.to] not in traffic.barred[by], "a move defied Baliset")
        if its.no_field and World.RICHESE in before.board.worlds:
            claim(before.board.armies[RICHESE].reserves.size() >= 10, "a No-Field moved while Richese was low")
