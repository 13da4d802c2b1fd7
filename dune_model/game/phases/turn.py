"""The end of a phase, and the order in which they come (GEN-1)."""

from dune_model.game.components import CHOAM, ECAZ, MORITANI, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.homeworlds import review_occupations
from dune_model.game.modules import World
from dune_model.game.promises import forget_promises
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Uses
from dune_model.spec import Event, Frame, automatic, frame, value

AFTER = dict(zip(Phase, [*list(Phase)[1:], Phase.STORM], strict=True))
DUKES_PATRONS = Factions.of(ECAZ, MORITANI)


@value
class PhaseEnded(Event):
    phase: Phase

    def __str__(self) -> str:
        return f"{self.phase.id.replace('-', ' ').capitalize()} ends"


@frame(inside=())
class Opening(Frame):
    """What comes before a phase does anything (GEN-6). Its step is in opening.py."""

    limits_due: bool


@frame(inside=())
class PhaseOpens(Frame):
    """A scenario starts here, after the opening. Its step is in opening.py, which knows every phase."""


@frame(inside=())
class PhaseEnds(Frame):
    @automatic
    def resume(self, game: Game) -> None:
        end_phase(game)


@frame(inside=())
class Closing(Frame):
    """What comes after a phase's own business (GEN-6). Its step is in closing.py."""

    tokens_due: bool
    market_due: bool


def has_market(game: Game) -> bool:
    """CHO-4, HWC-15. The Mentat Pause has its own, before the victory check (MEN-1)."""
    if game.phase in (Phase.SETUP, Phase.MENTAT_PAUSE):
        return False
    return CHOAM in game.table.seated or (game.phase is Phase.BIDDING and World.KAITAIN in game.board.worlds)


def moves_tokens(game: Game) -> bool:
    """Whether Ambassadors or Duke Vidal may move as this phase closes."""
    if game.phase is Phase.REVIVAL:
        return ECAZ in game.table.seated
    return game.phase in (Phase.SHIPMENT, Phase.MENTAT_PAUSE) and bool(game.table.seated & DUKES_PATRONS)


def has_closing(game: Game) -> bool:
    return moves_tokens(game) or has_market(game) or bool(game.board.tech_due)


def end_phase(game: Game) -> None:
    """Call it from the bottom frame."""
    if has_closing(game):
        game.stack.replace(Closing(moves_tokens(game), has_market(game)))
    else:
        next_phase(game)


def next_phase(game: Game) -> None:
    game.karama_blocked = NOBODY  # KULL-8
    game.attempts_made = 0
    game.barred_worthless = Cards.none()
    game.denied = Uses.none()
    forget_promises(game)
    for faction in Faction:
        game.pledged[faction] = 0
    game.log.announce(PhaseEnded(game.phase))
    game.paused = game.phase is game.table.until and game.turn >= game.table.until_turn
    if game.phase is Phase.MENTAT_PAUSE:
        game.turn += 1
        game.board.elite_revived = NOBODY
        game.commerce.traded = False
        review_occupations(game.board)
    game.phase = AFTER[game.phase]
    limits_due = World.TUPILE in game.board.worlds
    if game.paused:
        game.stack.finish()
    elif limits_due or Card.IX_AMAL in game.table.cards:
        game.stack.replace(Opening(limits_due))
    else:
        game.stack.replace(PhaseOpens())
