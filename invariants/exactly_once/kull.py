"""Kull Wahad against a promise."""

from dune_model.game.choices import OF_KIND
from dune_model.game.components import CHOAM, KULL_WAHAD
from dune_model.game.events import KullStood
from dune_model.game.state import Game
from dune_model.invariants.terms import SPECIFICATION, free_cards
from dune_model.spec import Family, Log, claim


@SPECIFICATION.monitor(Family.RULE)
def kull_dodges_no_promise(after: Game, log: Log) -> None:
    """CHOAM does not spend, as Kull Wahad, the last card of a kind that it has promised to play (KULL-15)."""
    if any(True for _ in log.of(KullStood)) and CHOAM in after.battle.sides - after.battle.sealed:
        for promise in after.promises:
            kind = promise.query.kind
            if kind is not None and promise.yes and promise.query.target is CHOAM and KULL_WAHAD in OF_KIND[kind]:
                claim(bool(free_cards(after, CHOAM) & OF_KIND[kind]), "CHOAM spent the card that it had promised")
