"""The set-up key for Sandtrout."""

from dune_model.game.geography import SANDTROUT
from dune_model.game.keys import Key
from dune_model.game.state import Game
from dune_model.spec.codec import expect
from dune_model.spec.errors import InputError


def _set_sandtrout_aside(game: Game, waits: bool) -> None:
    if waits:
        if SANDTROUT not in game.blow.deck or game.turn == 1:
            raise InputError("it needs 'ix' in card-sets and a turn after the first, and no place in spice-discards")
        game.blow.deck = game.blow.deck.minus(SANDTROUT)
        game.blow.sandtrout_waits = True


KEYS = (Key("sandtrout", False, lambda waits, _: expect(waits, bool), _set_sandtrout_aside),)
