"""The end of a phase, and the order in which they come (GEN-1)."""

from dune_model.game.components import NOBODY, Cards
from dune_model.game.promises import forget_promises
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Uses
from dune_model.spec import Event, Frame, automatic, frame, value

AFTER = dict(zip(Phase, [*list(Phase)[1:], Phase.STORM], strict=True))


@value
class PhaseEnded(Event):
    phase: Phase

    def __str__(self) -> str:
        return f"{self.phase.id.replace('-', ' ').capitalize()} ends"


@frame(inside=())
class PhaseOpens(Frame):
    """Its step is in opening.py, which knows every phase."""


@frame(inside=())
class PhaseEnds(Frame):
    @automatic
    def resume(self, game: Game) -> None:
        end_phase(game)


def end_phase(game: Game) -> None:
    game.karama_blocked = NOBODY  # KULL-8
    game.barred_worthless = Cards.none()
    game.denied = Uses.none()
    forget_promises(game)
    for faction in game.table.seated:
        game.pledged[faction] = 0
    game.log.announce(PhaseEnded(game.phase))
    game.paused = game.phase is game.table.until and game.turn >= game.table.until_turn
    if game.phase is Phase.MENTAT_PAUSE:
        game.turn += 1
        game.board.elite_revived = NOBODY
    game.phase = AFTER[game.phase]
    if game.paused:
        game.stack.finish()
    else:
        game.stack.replace(PhaseOpens())
