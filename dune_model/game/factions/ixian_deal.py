"""The cards that Ixians look through before they are dealt: the opening deal (IXI-1), and the row (IXI-2)."""

from typing import Annotated

from dune_model.game.components import IXIANS, MOST_SEATS, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.deck import Drawing
from dune_model.game.hands import receive
from dune_model.game.modules import World
from dune_model.game.phases.bidding import NextLot, deal
from dune_model.game.phases.lots import FilterDue
from dune_model.game.state import Game, in_storm_order
from dune_model.game.uses import Use
from dune_model.spec import Frame, Range, action, automatic, chance, frame, known, value


def sifted(game: Game) -> Cards:
    return game.backroom.sifted


def set_apart(game: Game, card: Card) -> None:
    """The sifter sees no more of the rest."""
    game.backroom.sifted = game.backroom.sifted.minus(card)
    game.auction.sifter = None


@value
class Choosing(Frame):
    """The sifter chooses one of the cards, if the deck had any."""

    def waits_for(self, game: Game) -> Factions:
        return Factions.of(known(game.auction.sifter)) if game.backroom.sifted else NOBODY

    @automatic
    def resume(self, game: Game) -> None:
        game.auction.sifter = None
        game.stack.finish()


@frame(inside=Choosing)
class Sifting(Drawing):
    left: Annotated[int, Range(1, MOST_SEATS + 1)]

    def place(self, game: Game, card: Card) -> None:
        game.backroom.sifted = game.backroom.sifted.plus(card)
        if self.left > 1:
            game.stack.replace(Sifting(self.left - 1))
        else:
            game.stack.finish()


def deal_as_ixians(game: Game) -> None:
    """IXI-1: in set-up, every seat gets its first card."""
    game.auction.sifter = IXIANS
    game.stack.push(FirstPick())
    game.stack.push(Sifting(len(game.table.seated)))


def share_out(game: Game, left: Factions) -> None:
    if game.backroom.sifted:
        to = in_storm_order(game, left)
        game.stack.replace(Sharing(to, left.minus(to)))
    else:
        game.stack.finish()


@frame(inside=None)
class FirstPick(Choosing):
    @action(card=sifted)
    def keep_first_card(self, game: Game, by: Faction, card: Card) -> None:
        set_apart(game, card)
        receive(game, by, card)
        share_out(game, game.table.seated.minus(by))


@frame(inside=None)
class Sharing(Frame):
    to: Faction
    left: Factions

    @chance(card=sifted)
    def share(self, game: Game, card: Card) -> None:
        set_apart(game, card)
        receive(game, self.to, card)
        share_out(game, self.left)


@automatic
def filter_row(frame: FilterDue, game: Game) -> None:
    if Use.CANCEL_FILTER in game.denied:
        deal(game, frame.lots)
        return
    occupier = game.board.occupier[World.IX]
    game.auction.sifter = IXIANS if occupier is None else occupier  # HWC-8
    game.stack.replace(NextLot())
    game.stack.push(Filtering())
    game.stack.push(Sifting(frame.lots + 1))


def shuffle_on(game: Game) -> None:
    if game.backroom.sifted:
        game.stack.replace(Shuffling())
    else:
        game.stack.finish()


@frame(inside=NextLot)
class Filtering(Choosing):
    @action(card=sifted)
    def put_back(self, game: Game, by: Faction, card: Card, on_top: bool) -> None:
        set_apart(game, card)
        if on_top:
            game.deck.top.append(card)
        else:
            game.deck.bottom.append(card)
        shuffle_on(game)


@frame(inside=NextLot)
class Shuffling(Frame):
    @chance(card=sifted)
    def shuffle_in(self, game: Game, card: Card) -> None:
        set_apart(game, card)
        game.row.append(card)
        shuffle_on(game)
