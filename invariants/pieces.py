"""No force is created, lost or moved without a rule (GEN-3)."""

from dune_model.game.components import BENE_GESSERIT, Faction
from dune_model.game.factions.bene_gesserit import RodeFree
from dune_model.game.forces import ForcesLost, ReservesLost, SentIn, Withdrew
from dune_model.game.phases.shipment import Route, Shipped
from dune_model.game.roster import ELITE_COUNT, FORCES_EACH
from dune_model.game.state import Game, Phase
from dune_model.game.tanks import ForcesRevived
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Log, claim

always, monitor = SPECIFICATION.always(Family.CONSERVATION), SPECIFICATION.monitor(Family.CONSERVATION)


@always
def forces_add_up(game: Game) -> None:
    """Each faction has its twenty forces, type by type, on the board, in reserve and in the Tanks."""
    for faction in Faction:
        army = game.board.armies[faction]
        owned = FORCES_EACH if faction in game.table.seated else 0
        elite = min(owned, ELITE_COUNT[faction]) if game.table.advanced or faction is Faction.IXIANS else 0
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
        reserves -= sum(sent.group.size() for sent in log.of(SentIn) if sent.by is faction)
        reserves -= sum(dead.group.size() for dead in log.of(ReservesLost) if dead.by is faction)
        reserves += sum(back.group.size() for back in log.of(Withdrew) if back.by is faction)
        if faction is BENE_GESSERIT:
            reserves -= sum(rode.count for rode in log.of(RodeFree))
        claim(after.board.armies[faction].tanks.size() == tanks, "the Tanks changed without a death or a revival")
        is_placing = before.phase is Phase.SETUP
        claim(is_placing or after.board.armies[faction].reserves.size() == reserves, "reserves changed without cause")
