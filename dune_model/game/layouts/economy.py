"""The set-up keys for Charity, Revival and the market."""

from dune_model.game.components import CHOAM, Faction
from dune_model.game.keys import Key
from dune_model.game.records.economy import Inflation
from dune_model.game.seats import seated_faction
from dune_model.game.state import Game
from dune_model.spec.codec import pick

UNUSED = "unused"
#: The side that the token shows, and whether it has flipped.
_STAGES: dict[str, tuple[Inflation | None, bool]] = {
    UNUSED: (None, False),
    "double": (Inflation.DOUBLE, False),
    "cancel": (Inflation.CANCEL, False),
    "flipped-to-double": (Inflation.DOUBLE, True),
    "flipped-to-cancel": (Inflation.CANCEL, True),
    "spent": (None, True),
}


def _read_inflation(data: object, factions: list[Faction]) -> str:
    stage = pick("stage", data, list(_STAGES))
    if stage != UNUSED:
        seated_faction(CHOAM.id, factions)
    return stage


def _lay_inflation(game: Game, stage: str) -> None:
    game.commerce.inflation, game.commerce.inflation_flipped = _STAGES[stage]


KEYS = (Key("inflation", UNUSED, _read_inflation, _lay_inflation),)
