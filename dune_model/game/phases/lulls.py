"""The moments of Shipment and Movement at which cards and powers may change what comes next."""

from dune_model.spec import Frame, value


@value
class Lull(Frame):
    """No shipment or move is under way."""


@value
class OwnTurn(Lull):
    """A lull in which the mover is asked."""
