"""The moments of Shipment and Movement at which cards and powers may change what comes next."""

from dune_model.game.components import NOBODY, RICHESE, Factions
from dune_model.game.state import Game
from dune_model.game.windows import Window
from dune_model.spec import Frame, frame, value


@value
class Lull(Frame):
    """No shipment or move is under way."""


@value
class OwnTurn(Lull):
    """A lull in which the mover is asked."""


@value
class BetweenTurns(Frame):
    """Nobody is the mover, and the next one is not chosen yet."""


@value
class BeforeLanding(Frame):
    """A shipment is declared, and may be answered."""


@value
class AfterLanding(Frame):
    """The mover has shipped, or has let that go."""


@value
class BeforeArrival(Frame):
    """A move is declared, and may be answered."""


@frame(inside=BetweenTurns)
class AfterLastTurn(Window):
    """RIC-5: Richese may still show its No-Field once everybody has moved."""

    def might_react(self, game: Game) -> Factions:
        return NOBODY if game.board.no_field is None else Factions.of(RICHESE)
