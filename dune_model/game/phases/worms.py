"""What a worm eats, and how Fremen place, summon and ride one."""

from dune_model.game.cards.special import Opportunity, SpecialKarama, attempt_special, karamas_for
from dune_model.game.components import ECAZ, FREMEN, NOBODY, Card, Cards, Faction, Factions
from dune_model.game.forces import (
    clear_spice,
    closed_to,
    group_in,
    lift,
    occupied_by_any,
    present,
    put,
    settle_board,
    side_of,
    territories_of,
    wipe_out,
)
from dune_model.game.geography import (
    AREA,
    HOMEWORLDS,
    IN_SECTOR,
    POLAR_SINK,
    SAND,
    SANDTROUT,
    Location,
    Locations,
    Territories,
    Territory,
)
from dune_model.game.phases.desert_moments import AfterBlow, BeforeBlow
from dune_model.game.phases.entry import enter
from dune_model.game.records.desert import Pile
from dune_model.game.refusals import Refusal
from dune_model.game.roster import Elite, Forces, Group
from dune_model.game.state import Board, Game
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Ability, Offer, declare, offer_favour
from dune_model.spec import Event, Frame, Span, action, anytime, automatic, frame, require, value


@value
class WormStruck(Event):
    territory: Territory

    def __str__(self) -> str:
        return f"a worm strikes {self.territory}"


@value
class Rode(Event):
    to: Location
    group: Group

    def __str__(self) -> str:
        return f"{self.group} Fremen ride to {self.to}"


def devour(game: Game, territory: Territory, spared: Factions) -> None:
    game.log.announce(WormStruck(territory))
    clear_spice(game.board, AREA[territory])
    wipe_out(game, game.table.seated - spared, AREA[territory] - HOMEWORLDS)
    if present(game.board, FREMEN) & AREA[territory]:
        game.blow.rides[territory] += 1


def worm_appears(game: Game, pile: Pile) -> None:
    """SPI-3, SPI-4, SPI-9."""
    blow = game.blow
    target = blow.latest[pile]
    if blow.sandtrout_waits:
        blow.sandtrout_waits = False
        blow.doubles_next = True
        blow.discards = blow.discards.plus(SANDTROUT)
    elif not blow.worm_came:
        blow.worm_came = True
        blow.nexus_due = True
        if target is not None:
            raise_worm(game, target)
    elif game.table.advanced and FREMEN in game.table.seated:
        game.stack.push(WormOffer(FREMEN))


def raise_worm(game: Game, territory: Territory) -> None:
    """FRE-3, FRE-5."""
    due = Uses.none()
    for faction in side_of(game.board, FREMEN):
        if present(game.board, faction) & AREA[territory]:
            due = due.plus(Use.CANCEL_WORM_SAFETY if faction is FREMEN else Use.CANCEL_ALLY_SAFETY)
    game.stack.push(Worm(territory, due))


@frame(inside=BeforeBlow)
class Worm(Frame):
    territory: Territory
    due: Uses

    @automatic
    def resume(self, game: Game) -> None:
        if self.due:
            game.stack.replace(Worm(self.territory, self.due.minus(self.due.first())))
            if Use.CANCEL_WORM_SAFETY in self.due:
                declare(game, FREMEN, Use.CANCEL_WORM_SAFETY)
            else:
                offer_favour(game, FREMEN, Use.CANCEL_ALLY_SAFETY)
            return
        spared = Factions.of(FREMEN) if Use.CANCEL_ALLY_SAFETY in game.denied else side_of(game.board, FREMEN)
        if Use.CANCEL_WORM_SAFETY in game.denied:
            spared = spared.minus(FREMEN)
        game.denied = Uses.none()
        game.stack.finish()
        devour(game, self.territory, spared)


def sand() -> Territories:
    return SAND


@frame(inside=BeforeBlow)
class WormOffer(Offer):
    """FRE-7."""

    @action(territory=sand)
    def place_worm(self, game: Game, by: Faction, territory: Territory) -> None:
        game.stack.replace(WormPlacement(NOBODY, FREMEN, False, territory))


@frame(inside=BeforeBlow)
class WormPlacement(Ability):
    territory: Territory

    def use(self) -> Use:
        return Use.CANCEL_WORM_PLACEMENT

    def settle(self, game: Game) -> None:
        raise_worm(game, self.territory)


def riders_stand(board: Board, territory: Territory) -> Locations:
    return (present(board, FREMEN) & AREA[territory]) - IN_SECTOR[board.storm] - HOMEWORLDS


def ride_ends(board: Board) -> Locations:
    """ALL-3, ECA-2."""
    ally = side_of(board, FREMEN) - Factions.of(FREMEN, ECAZ)
    return Locations.all() - closed_to(board, FREMEN) - territories_of(occupied_by_any(board, ally)).minus(POLAR_SINK)


def offer_ride(game: Game, territory: Territory) -> None:
    if riders_stand(game.board, territory):
        game.stack.push(RideOffer(FREMEN, territory))


@frame(inside=AfterBlow)
class RideOffer(Offer):
    """FRE-3."""

    territory: Territory

    def ends(self, game: Game) -> Locations:
        return ride_ends(game.board)

    def regular_riders(self, game: Game) -> Span:
        return Span(0, group_in(game.board, FREMEN, riders_stand(game.board, self.territory)).regular)

    def elite_riders(self, game: Game) -> Span:
        return Span(0, group_in(game.board, FREMEN, riders_stand(game.board, self.territory)).elite)

    @action(to=ends, regular=regular_riders, elite=elite_riders)
    def ride(self, game: Game, by: Faction, to: Location, regular: Forces, elite: Elite) -> None:
        require(regular + elite > 0, Refusal.NOTHING_CHOSEN)
        game.stack.replace(Ride(NOBODY, FREMEN, False, self.territory, to, Group(regular, elite)))


@frame(inside=AfterBlow)
class Ride(Ability):
    territory: Territory
    to: Location
    group: Group

    def use(self) -> Use:
        return Use.CANCEL_RIDE

    def settle(self, game: Game) -> None:
        stand = riders_stand(game.board, self.territory)
        if stand:
            riders = lift(game.board, FREMEN, stand.first(), stand, self.group)
            put(game.board, FREMEN, self.to, riders)
            settle_board(game.board)
            game.log.announce(Rode(self.to, riders))
            enter(game, FREMEN, self.to, riders.size())


@frame(inside=AfterBlow)
class SummonOffer(Opportunity):
    """A blow may wait for nobody else, and a summons needs a pause to be made in."""


@frame(inside=None)
class Summons(SpecialKarama):
    """FRE-11. It eats at once, so no window opens on whom it spares."""

    territory: Territory
    spares_ally: bool

    def use(self) -> Use:
        return Use.SUMMON

    def carry_out(self, game: Game) -> None:
        game.blow.nexus_due = True
        devour(game, self.territory, side_of(game.board, FREMEN) if self.spares_ally else Factions.of(FREMEN))


def fremens_karamas(game: Game, by: Faction) -> Cards:
    return karamas_for(game, by, FREMEN) if game.blow.is_under_way and game.turn > 1 else Cards.none()


@anytime(card=fremens_karamas, territory=sand)
def summon_worm(game: Game, by: Faction, card: Card, territory: Territory, spares_ally: bool) -> None:
    require(not spares_ally or game.board.ally[by] is not None, Refusal.NO_ALLY)
    attempt_special(game, Summons(FREMEN, False, territory, spares_ally), by, card)
