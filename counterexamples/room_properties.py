"""What must hold of a room, whatever its game (docs/saves.md)."""

from dune_model.spec.properties import Family, Property

PIECES = Property(
    "room-keeps-every-piece", Family.CONSERVATION, "Storing and loading a game neither loses nor copies a piece."
)
SAME_GAME = Property(
    "room-plays-the-same-game",
    Family.EXACTLY_ONCE,
    "An accepted move has the effect, draws included, that it has in a game that is never reloaded.",
)
RETRIES = Property(
    "room-retries-apply-once", Family.EXACTLY_ONCE, "An action sent again gets its first receipt, and changes nothing."
)
RACES = Property(
    "room-races-apply-once", Family.EXACTLY_ONCE, "Two submissions that overlap end as if one had come after the other."
)
REFUSED = Property(
    "room-refusals-change-nothing",
    Family.EXACTLY_ONCE,
    "A stale, illegal or malformed submission, or a used id, is refused and leaves no trace.",
)
RESTARTS = Property(
    "room-restarts-lose-nothing", Family.EXACTLY_ONCE, "A restart keeps every acknowledged action, and adds nothing."
)
WRITES = Property(
    "room-writes-are-whole", Family.EXACTLY_ONCE, "A submission that is cut off has all of its effect or none."
)
DELIVERY = Property(
    "room-tells-each-seat", Family.EXACTLY_ONCE, "Each seat gets its present view, and each of its events once."
)
SERVES = Property(
    "room-keeps-serving", Family.PROGRESS, "Every call returns, and a legal move is accepted whatever came before it."
)
ADDRESSED = Property("room-tells-no-other-seat", Family.SECRECY, "No seat gets an event that is meant for others.")
ALIKE = Property(
    "paired-rooms-answer-alike",
    Family.SECRECY,
    "Two rooms that differ only in what a seat may not know send it the same views, events, numbers and answers.",
)
ROOM_PROPERTIES = (PIECES, SAME_GAME, RETRIES, RACES, REFUSED, RESTARTS, WRITES, DELIVERY, SERVES, ADDRESSED, ALIKE)
