"""What the rules leave open to a seat in the decision at hand, so that a client need not work it out."""

from dune_model.game.cards.kull import KullOffer
from dune_model.game.cards.truthtrance import Trance, can_keep
from dune_model.game.choices import Promise
from dune_model.game.components import Faction
from dune_model.game.discards import FreshDiscard
from dune_model.game.sights import aftermath, battle, bidding, economy, entry, traffic
from dune_model.game.sights.aftermath import Spoils
from dune_model.game.sights.battle import Arsenal
from dune_model.game.sights.bidding import Stock
from dune_model.game.sights.economy import Allowance
from dune_model.game.sights.entry import Schemes
from dune_model.game.sights.traffic import Passage
from dune_model.game.state import Game
from dune_model.spec import value


@value
class Leeway:
    allowance: Allowance = Allowance()
    stock: Stock = Stock()
    passage: Passage = Passage()
    schemes: Schemes = Schemes()
    arsenal: Arsenal = Arsenal()
    spoils: Spoils = Spoils()
    may_say_yes: bool = False
    may_say_no: bool = False
    #: Whether it can play Kull Wahad or Semuta Drug, when it is asked for one.
    may_react: bool = False


def may_say(game: Game, seat: Faction, yes: bool) -> bool:
    if not game.stack.top_is(Trance) or game.stack.top(Trance).query.target is not seat:
        return False
    return can_keep(game, Promise(game.stack.top(Trance).query, yes))


def may_react(game: Game, seat: Faction) -> bool:
    if game.stack.top_is(KullOffer):
        return game.stack.top(KullOffer).can_react(game, seat)
    return game.stack.top_is(FreshDiscard) and game.stack.top(FreshDiscard).can_react(game, seat)


def leeway(game: Game, seat: Faction) -> Leeway:
    return Leeway(
        economy.sight(game, seat),
        bidding.sight(game, seat),
        traffic.sight(game, seat),
        entry.sight(game, seat),
        battle.sight(game, seat),
        aftermath.sight(game, seat),
        may_say(game, seat, True),
        may_say(game, seat, False),
        may_react(game, seat),
    )
