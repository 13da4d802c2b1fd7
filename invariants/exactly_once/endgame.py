"""The Mentat Pause: Trip to Gamont, and the win."""

from dune_model.game.cards.gamont import Trip
from dune_model.game.components import BENE_GESSERIT, ECAZ, NOBODY, Card, Faction, Factions
from dune_model.game.forces import Withdrew
from dune_model.game.geography import NOWHERE
from dune_model.game.modules import HIGH_FROM, NATIVE_OF, Techs, World
from dune_model.game.phases.mentat_pause import GameWon, VictoryCheck
from dune_model.game.state import LAST_TURN, Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.spice import monitor
from dune_model.invariants.terms import SPECIFICATION, cards_played, phase_ends, strongholds_held, was_settled
from dune_model.spec import Family, Log, claim, state


@state
class GamontLedger:
    is_due: bool = False

    @classmethod
    def at(cls, game: Game) -> "GamontLedger":
        return cls(any(isinstance(frame, Trip) and frame.paid for frame in game.stack.items))


@monitor
def gamont_sends_one_force_once(before: Game, after: Game, log: Log, ledger: GamontLedger) -> None:
    """A Trip to Gamont that is played sends at most one force home, once (WOR-6)."""
    if before.phase is Phase.MENTAT_PAUSE:
        for withdrew in log.of(Withdrew):
            claim(ledger.is_due and withdrew.group.size() <= 1, "more forces went home than the card sends")
            ledger.is_due = False
        if was_settled(log, Use.CANCEL_WORTHLESS) and Card.TRIP_TO_GAMONT in cards_played(log):
            ledger.is_due = True
        claim(not ledger.is_due or not (phase_ends(before, after) or after.winners), "Trip to Gamont had no effect")


def qualifies(game: Game, faction: Faction) -> bool:
    ally = game.board.ally[faction]
    side = Factions.of(faction) if ally is None else Factions.of(faction, ally)
    held = strongholds_held(game, faction)
    allys = NOWHERE if ally is None else strongholds_held(game, ally)
    tech = sum(1 for member in side if game.board.tech[member] == Techs.all())
    if len(held | allys) + tech >= (3 if ally is None and len(game.table.seated) > 2 else 4):
        return True
    conquered = NOBODY
    for world in game.board.worlds:
        if game.board.occupier[world] in side and NATIVE_OF[world] not in side:
            conquered = conquered.plus(NATIVE_OF[world])
    is_high = game.board.armies[ECAZ].reserves.size() >= HIGH_FROM[World.ECAZ]
    return ECAZ in side and len(held & allys) >= (1 if is_high and len(conquered) >= 2 else 3)


@SPECIFICATION.monitor(Family.RULE)
def wins_are_earned(before: Game, after: Game, log: Log) -> None:
    """The game ends when a side qualifies or time is up, and only then (VIC-1, VIC-4, ECA-5, TEC-4, HWC-12)."""
    is_won = any(True for _ in log.of(GameWon))
    if before.stack.top_is(VictoryCheck):
        is_earned = any(qualifies(before, faction) for faction in before.table.seated)
        claim(is_won == (is_earned or before.turn == LAST_TURN), "the game ended early, or went on after a win")
        is_foretold = after.winners == Factions.of(BENE_GESSERIT) and before.prediction.turn == before.turn
        if is_earned and not is_foretold:
            claim(all(qualifies(before, winner) for winner in after.winners), "a faction won without qualifying")
    else:
        claim(not is_won and after.winners == before.winners, "the game was won outside the victory check")
