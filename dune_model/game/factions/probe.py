"""Low Tupile: CHOAM probes a faction that it is in contact with (HWC-10)."""

from dune_model.game.choices import DEFENSES, WEAPONS
from dune_model.game.components import CHOAM, NOBODY, Faction, Factions
from dune_model.game.homeworlds import foreigners, is_low
from dune_model.game.modules import NATIVE_OF, World
from dune_model.game.records.entry import Report
from dune_model.game.state import Game
from dune_model.game.windows import check_interruption
from dune_model.spec import Event, anytime, value


@value
class Probed(Event):
    report: Report

    def __str__(self) -> str:
        its = self.report
        return f"{its.of} has {its.spice} spice, and {its.count} {'weapons' if its.counts_weapons else 'defenses'}"


def in_contact(game: Game, by: Faction) -> Factions:
    board = game.board
    if by is not CHOAM or not is_low(board, World.TUPILE) or board.occupier[World.TUPILE] is not None:
        return NOBODY
    found = foreigners(board, World.TUPILE)
    for world in board.worlds:
        if CHOAM in foreigners(board, world):
            found = found.plus(NATIVE_OF[world])
    return found - game.intrigue.probed


@anytime(faction=in_contact)
def probe(game: Game, by: Faction, faction: Faction, counts_weapons: bool) -> None:
    check_interruption(game)
    count = len(game.hands[faction] & (WEAPONS if counts_weapons else DEFENSES))
    game.intrigue.probed = game.intrigue.probed.plus(faction)
    game.plots.report = Report(faction, game.spice[faction], counts_weapons, count)
    game.log.tell(Factions.of(CHOAM), Probed(game.plots.report))  # SEE-3
