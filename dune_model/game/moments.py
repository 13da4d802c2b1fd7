"""The moments of a battle, for the frames of other modules that belong to one of them."""

from dune_model.spec import Frame, value


@value
class BeforePlans(Frame):
    """The sides are known, and neither has sealed a plan."""


@value
class AfterPlans(Frame):
    """The plans are shown, and no traitor is called yet."""


@value
class AfterResult(Frame):
    """The battle is decided, and its aftermath is under way."""
