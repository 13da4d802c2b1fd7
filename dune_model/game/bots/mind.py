"""What every decision of a bot starts from: who it is, how good it is, and its luck."""

from dune_model.game.components import BENE_GESSERIT, KARAMAS, WORTHLESS, Cards, Faction, Factions
from dune_model.game.geography import Location, Locations
from dune_model.game.state import Board, Table
from dune_model.game.views import View
from dune_model.spec import value

LEVELS = ("novice", "regular", "veteran", "master")
NOVICE, REGULAR, VETERAN, MASTER = range(len(LEVELS))
#: How often in a hundred each level acts on a whim, in place of its judgement.
_WHIMS = (80, 35, 12, 0)
_FACES = 1024


@value
class Mind:
    seat: Faction
    level: int
    luck: int
    turn: int
    advanced: bool
    #: Everybody but itself and its ally.
    rivals: Factions
    spice: int
    means: int
    #: The cards that it is free to play, and of those the ones that it can play as a Karama.
    cards: Cards
    karamas: Cards
    #: The real Karamas, for as long as it has its special power.
    specials: Cards
    #: It has made a promise, and spends nothing that it might need to keep it.
    is_bound: bool

    def roll(self, die: int, count: int) -> int:
        """A number below `count`. The dice of one decision are told apart by their numbers."""
        seed = (self.luck + 40_503_997 * die) % 2_147_483_647
        return seed * seed // 4_194_304 % _FACES * count // _FACES

    def chance(self, die: int, percent: int) -> bool:
        return self.roll(die, 100) < percent

    def has_whim(self) -> bool:
        return self.chance(0, _WHIMS[self.level])

    def any_place(self, die: int, among: Locations) -> Location:
        left = among
        for _ in range(self.roll(die, len(among))):
            left = left.minus(left.first())
        return left.first()

    def any_faction(self, die: int, among: Factions) -> Faction:
        left = among
        for _ in range(self.roll(die, len(among))):
            left = left.minus(left.first())
        return left.first()


def mind_of(view: View, table: Table, board: Board, seat: Faction, level: int, luck: int, is_bound: bool) -> Mind:
    cards = view.hand - view.reserved
    karamas = cards & (KARAMAS | WORTHLESS if seat is BENE_GESSERIT and table.advanced else KARAMAS)
    if is_bound or seat in view.karama_blocked:
        karamas = Cards.none()
    specials = karamas & KARAMAS if table.advanced and seat not in view.special_karama_used else Cards.none()
    ally = board.ally[seat]
    rivals = table.seated.minus(seat) if ally is None else table.seated.minus(seat).minus(ally)
    spice = view.spice
    own = 0 if spice is None else spice
    return Mind(
        seat, level, luck, view.turn, table.advanced, rivals, own, view.screen.means, cards, karamas, specials, is_bound
    )
