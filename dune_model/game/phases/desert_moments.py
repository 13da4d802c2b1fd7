"""The moments of the storm, the spice blow and the Mentat Pause, for the frames of other modules that belong to one."""

from dune_model.spec import Frame, value


@value
class BeforeStorm(Frame):
    """How far the storm goes is not known yet."""


@value
class StormLooms(Frame):
    """How far it goes is known, and cards may still change that."""


@value
class AfterStorm(Frame):
    """Something that comes once it has passed, and before the phase ends."""


@value
class BeforeBlow(Frame):
    """Spice cards are turned up until one shows a territory."""


@value
class AfterBlow(Frame):
    """The spice lies on the board. The Nexus and the rides are still to come."""


@value
class BeforeVictory(Frame):
    """The bribes are collected, and nobody has won yet."""
