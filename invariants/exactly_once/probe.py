"""CHOAM probes each faction once."""

from dune_model.game.components import CHOAM
from dune_model.game.factions.probe import Probed
from dune_model.game.modules import NATIVE_OF, PLACE_OF, World
from dune_model.game.state import Game
from dune_model.invariants.exactly_once.spice import monitor
from dune_model.invariants.terms import tokens_of
from dune_model.spec import Log, claim, known


@monitor
def probed_once(before: Game, after: Game, log: Log) -> None:
    """Low, unoccupied Tupile brings one true answer from each faction that CHOAM is in contact with (HWC-10)."""
    probed = before.intrigue.probed
    for answer in log.of(Probed):
        target = known(answer.report.of)
        is_low = World.TUPILE in before.board.worlds and before.board.armies[CHOAM].reserves.size() < 11
        claim(is_low and before.board.occupier[World.TUPILE] is None, "CHOAM probed without the low benefit")
        visited = tokens_of(before, CHOAM)
        is_visited = any(NATIVE_OF[world] is target and PLACE_OF[world] in visited for world in before.board.worlds)
        claim(is_visited or PLACE_OF[World.TUPILE] in tokens_of(before, target), "CHOAM probed from afar")
        claim(target not in probed, "a faction was probed twice")
        claim(answer.report.spice == before.spice[target], "a probe was not told the truth")
        probed = probed.plus(target)
    claim(after.intrigue.probed == probed, "a probe went unrecorded, or was forgotten")
