"""The Spice Collection phase. Factions that share a pile take from it in storm order, but for Ecaz and its ally."""

from dune_model.game.components import ECAZ, FREMEN, HARKONNEN, IXIANS, NOBODY, RICHESE, Faction, Factions, Spice
from dune_model.game.factions.terror import offer_grumman
from dune_model.game.forces import controlled, ecaz_pair, occupied
from dune_model.game.geography import AIRFIELDS, INCOME, NOWHERE, Location, Locations
from dune_model.game.homeworlds import is_high
from dune_model.game.modules import TRIBUTE, World
from dune_model.game.payments import BANK, Charge, pay
from dune_model.game.phases.turn import PhaseEnds, end_phase
from dune_model.game.refusals import Refusal
from dune_model.game.state import Board, Game, in_storm_order
from dune_model.game.uses import Use
from dune_model.game.victory import shared_strongholds
from dune_model.game.windows import Ability, Window
from dune_model.spec import Event, Frame, Span, action, automatic, frame, known, require, value

GIEDI_PRIME_BONUS = 2


@value
class GatheredTogether(Event):
    at: Location
    amount: Spice

    def __str__(self) -> str:
        return f"Ecaz and its ally gather {self.amount} spice in {self.at}"


def gain(game: Game, by: Faction, amount: int, charge: Charge) -> None:
    """An occupier takes every second spice of the Fremen as it arrives, so none of it can be spent first (HWC-5)."""
    if amount > 0:
        pay(game, BANK, by, amount, charge)
        occupier = game.board.occupier[World.SOUTHERN_HEMISPHERE]
        if by is FREMEN and occupier is not None:
            unshared = amount + int(game.blow.fremen_gain_is_odd)
            game.blow.fremen_gain_is_odd = unshared % 2 == 1
            if unshared > 1:
                pay(game, FREMEN, occupier, unshared // 2, Charge.PLUNDER)


def reap(game: Game, by: Faction, amount: int, charge: Charge) -> None:
    """A gain from the desert or a homeworld (HWC-7)."""
    gain(game, by, amount, charge)
    if amount > 0 and by is HARKONNEN and is_high(game.board, World.GIEDI_PRIME) and not game.blow.giedi_prime_paid:
        game.blow.giedi_prime_paid = True
        pay(game, BANK, by, GIEDI_PRIME_BONUS, Charge.GIEDI_PRIME)


def capacity(board: Board, by: Faction, at: Location) -> int:
    """COL-1. A Cyborg always takes 3 (IXI-3), and a No-Field counts as one force (RIC-5)."""
    army = board.armies[by]
    forces = army.regular[at] + army.elite[at] + int(by is RICHESE and at is board.no_field)
    if controlled(board, by) & AIRFIELDS:
        return 3 * forces
    return 2 * forces + (army.elite[at] if by is IXIANS else 0)


def take_spice(board: Board, at: Location, most: int) -> int:
    """COL-2."""
    taken = min(board.spice[at], most)
    board.spice[at] -= taken
    return taken


def income_of(game: Game, strongholds: Locations) -> int:
    """COL-3."""
    return sum(INCOME[stronghold] for stronghold in strongholds) if game.table.advanced else 0


@frame(inside=())
class Collecting(Frame):
    left: Factions

    @automatic
    def collect(self, game: Game) -> None:
        board = game.board
        if not self.left:
            close_collection(game)
            return
        by = in_storm_order(game, self.left)
        game.stack.replace(Collecting(self.left.minus(by)))
        ally = board.ally[by]
        together = NOWHERE
        if ally is not None and by in ecaz_pair(board):
            together = occupied(board, by) & occupied(board, ally)
        lying = board.spice.total()
        joint_piles = together & board.spice.held()
        for at in (occupied(board, by) - together) & board.spice.held():
            take_spice(board, at, capacity(board, by, at))
        reap(game, by, lying - board.spice.total(), Charge.HARVEST)
        shared = shared_strongholds(board) if by is ECAZ else NOWHERE
        gain(game, by, income_of(game, controlled(board, by) - shared), Charge.STRONGHOLDS)
        tribute = sum(TRIBUTE[world] for world in board.worlds if board.occupier[world] is by)
        if tribute > 0:
            game.stack.push(Tribute(NOBODY, by, tribute))
        if income_of(game, shared) > 0:
            game.stack.push(SharedIncome(NOBODY, ECAZ, False, income_of(game, shared)))
        if ally in self.left and joint_piles:
            game.stack.push(Gathering(joint_piles))


def close_collection(game: Game) -> None:
    game.blow.giedi_prime_paid = False
    game.blow.fremen_gain_is_odd = False
    if World.GRUMMAN in game.board.worlds:
        game.stack.replace(PhaseEnds())
        offer_grumman(game)
    else:
        end_phase(game)


@frame(inside=Collecting)
class Tribute(Window):
    """HOM-7. The bank pays only once the occupier has said how much of it is for its ally."""

    occupier: Faction
    amount: Spice

    def might_react(self, game: Game) -> Factions:
        return NOBODY if game.board.ally[self.occupier] is None else Factions.of(self.occupier)

    def shares(self) -> Span:
        return Span(1, self.amount)

    def conclude(self, game: Game) -> None:
        reap(game, self.occupier, self.amount, Charge.TRIBUTE)

    @action(spice=shares)
    def share_tribute(self, game: Game, by: Faction, spice: Spice) -> None:
        game.stack.finish()
        reap(game, by, self.amount - spice, Charge.TRIBUTE)
        gain(game, known(game.board.ally[by]), spice, Charge.TRIBUTE)


@frame(inside=(Collecting, Tribute))
class SharedIncome(Ability):
    """ECA-6."""

    amount: Spice

    def use(self) -> Use:
        return Use.CANCEL_SHARED_INCOME

    def settle(self, game: Game) -> None:
        gain(game, ECAZ, self.amount, Charge.SHARED_INCOME)


@frame(inside=(Collecting, Tribute, SharedIncome))
class Gathering(Frame):
    """ECA-6. Ecaz and its ally take the piles at which they both stand, and split each by itself."""

    left: Locations

    @automatic
    def gather(self, game: Game) -> None:
        board = game.board
        if not self.left:
            game.stack.finish()
            return
        at = self.left.first()
        ally = known(board.ally[ECAZ])
        gathered = take_spice(board, at, capacity(board, ECAZ, at) + capacity(board, ally, at))
        game.log.announce(GatheredTogether(at, gathered))
        game.stack.replace(Gathering(self.left.minus(at)))
        game.stack.push(Splitting(NOBODY, ally, gathered, None))


@frame(inside=Gathering)
class Splitting(Window):
    """ECA-6. Ecaz may propose one split. Unless its ally accepts that, the split is even."""

    ally: Faction
    gathered: Spice
    #: What Ecaz has offered its ally.
    proposed: Spice | None

    def might_react(self, game: Game) -> Factions:
        return Factions.of(ECAZ if self.proposed is None else self.ally)

    def shares(self) -> Span:
        return Span(0, self.gathered) if self.proposed is None else Span(1, 0)

    def split(self, game: Game, for_ally: int) -> None:
        reap(game, self.ally, for_ally, Charge.SPLIT)
        reap(game, ECAZ, self.gathered - for_ally, Charge.SPLIT)

    def conclude(self, game: Game) -> None:
        self.split(game, (self.gathered + 1) // 2)

    @action(spice=shares)
    def propose_split(self, game: Game, by: Faction, spice: Spice) -> None:
        game.stack.replace(Splitting(NOBODY, self.ally, self.gathered, spice))

    @action
    def accept_split(self, game: Game, by: Faction) -> None:
        require(self.proposed is not None, Refusal.WRONG_MOMENT)
        game.stack.finish()
        self.split(game, known(self.proposed))
