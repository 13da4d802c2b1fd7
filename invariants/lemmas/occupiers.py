"""What the occupiers of Caladan, Ix and Giedi Prime take from an auction. None comes or goes while it lasts."""

from dune_model.game.components import HARKONNEN, IXIANS
from dune_model.game.factions.harkonnen import BonusDraw
from dune_model.game.homeworlds import occupying_side
from dune_model.game.modules import PLACE_OF, World
from dune_model.game.state import Game, Phase
from dune_model.game.uses import Use
from dune_model.invariants.exactly_once.bidding import bonus_takers
from dune_model.invariants.lemmas.agenda import AGENDA, Matter
from dune_model.invariants.lemmas.auction_ledgers import is_face_down
from dune_model.invariants.lemmas.row import BEFORE_BIDDING
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)
WATCHED = (World.CALADAN, World.IX)


@lemma
def occupiers_stay_until_bidding_ends(game: Game) -> None:
    """From the start of a turn, the occupier of Caladan or Ix stands on it, so no revival can end that (HOM-7)."""
    if game.phase is Phase.BIDDING or game.phase in BEFORE_BIDDING:
        for world in WATCHED:
            occupier = game.board.occupier[world]
            if occupier is not None:
                army = game.board.armies[occupier]
                claim(PLACE_OF[world] in army.regular.held() | army.elite.held(), "an occupier has left too soon")


@lemma
def caladans_occupier_has_its_look(game: Game) -> None:
    """A look is pending only for an occupier, who gets one at each face-down lot (HWC-1)."""
    is_pending = Matter.LOOK in AGENDA.of(game.stack).matters
    if game.board.occupier[World.CALADAN] is None:
        claim(not is_pending, "a look has no occupier")
    elif is_face_down(game):
        claim(is_pending or game.auction.onlooker is not None, "an occupier has no look")


@lemma
def the_filter_has_its_owner(game: Game) -> None:
    """The occupier of Ix filters the row, or else the Ixians do, unless a Karama has stopped them (HWC-8)."""
    if Matter.FILTERING in AGENDA.of(game.stack).matters:
        occupier = game.board.occupier[World.IX]
        claim(game.auction.sifter is (IXIANS if occupier is None else occupier), "the wrong faction filters")
        claim(Use.CANCEL_FILTER not in game.denied, "a cancelled filter goes ahead")


@lemma
def a_bonus_has_its_taker(game: Game) -> None:
    """It is Harkonnen's while Giedi Prime is free, and otherwise goes to the occupier's side (HAR-2, HWC-7)."""
    matters = AGENDA.of(game.stack).matters
    occupier = game.board.occupier[World.GIEDI_PRIME]
    if Matter.BONUS in matters:
        claim(occupier is None and HARKONNEN in game.table.seated & game.expecting, "Harkonnen is owed no bonus")
    if Matter.DIVERTED_BONUS in matters:
        side = occupying_side(game.board, World.GIEDI_PRIME)
        claim(occupier is not None and side <= bonus_takers(game), "a bonus is offered to a faction that is owed none")
    if game.stack.top_is(BonusDraw):
        claim(game.stack.top(BonusDraw).to in bonus_takers(game), "a bonus is drawn for a faction that is owed none")
