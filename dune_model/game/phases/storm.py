"""The Storm phase: find the distance, let cards change it, and sweep the board (STO-4)."""

from dune_model.game.cards.jubba_cloak import offer_jubba_cloak
from dune_model.game.cards.weather import StormWindow
from dune_model.game.components import CHOAM, FREMEN, IXIANS, NOBODY, Cards, Faction, Factions
from dune_model.game.factions.ambassadors import recall_ambassadors
from dune_model.game.factions.fremen import StormPeek, lose_half
from dune_model.game.factions.mobile_stronghold import offer_stronghold_move, place_mobile_stronghold
from dune_model.game.forces import clear_spice, group_in, present, wipe_out
from dune_model.game.geography import BEHIND_SHIELD_WALL, IN_SECTOR, NOWHERE, SECTORS, UNSHELTERED, Locations, Sector
from dune_model.game.modules import Tech, Techs
from dune_model.game.phases.desert_moments import AfterStorm, BeforeStorm, StormLooms
from dune_model.game.phases.turn import PhaseEnds
from dune_model.game.state import LAST_TURN, Board, Dial, Game, StormCard, ahead_of_storm, in_storm_order
from dune_model.game.uses import Use
from dune_model.game.windows import declare
from dune_model.spec import Event, Frame, Span, action, automatic, chance, frame, value


@value
class DialShown(Event):
    by: Faction
    dial: Dial

    def __str__(self) -> str:
        return f"{self.by} dialed {self.dial}"


@value
class StormMoved(Event):
    to: Sector

    def __str__(self) -> str:
        return f"the storm moves to sector {self.to}"


def uses_storm_deck(game: Game) -> bool:
    """STO-3."""
    return game.table.advanced and FREMEN in game.table.seated


def open_storm(game: Game) -> None:
    game.dossier.audited = Cards.none()  # AUDIT-8
    if game.turn > 1 and uses_storm_deck(game):
        game.stack.replace(TurningStormCard())
    else:
        game.stack.replace(Dialing(game.weather.dialers))
    if game.turn > 1 and IXIANS in game.table.seated:
        offer_stronghold_move(game)


@frame(inside=())
class Dialing(BeforeStorm):
    """STO-1, STO-2."""

    left: Factions

    def waits_for(self, game: Game) -> Factions:
        return self.left

    def wheel(self, game: Game) -> Span:
        return Span(0, 20) if game.turn == 1 else Span(1, 3)

    @action(dial=wheel)
    def dial_storm(self, game: Game, by: Faction, dial: Dial) -> None:
        game.dials[by] = dial
        game.stack.replace(Dialing(self.left.minus(by)))

    @automatic
    def show_dials(self, game: Game) -> None:
        distance = 0
        for faction in game.weather.dialers:
            game.log.announce(DialShown(faction, game.dials[faction]))
            distance += game.dials[faction]
            game.dials[faction] = 0
        set_distance(game, distance)


@frame(inside=())
class TurningStormCard(BeforeStorm):
    def top_card(self, game: Game) -> Span:
        seen = game.next_storm
        return Span(1, 6) if seen is None else Span(seen, seen)

    @chance(storm_card=top_card)
    def turn_storm_card(self, game: Game, storm_card: StormCard) -> None:
        game.next_storm = None
        set_distance(game, storm_card)


def set_distance(game: Game, distance: int) -> None:
    game.weather.distance = distance
    game.stack.replace(StormGathers())
    if game.turn > 1:
        game.stack.push(StormWindow(NOBODY))


def path(game: Game) -> Locations:
    """STO-5. The first storm, and one that does not move, hit only where they land."""
    swept = IN_SECTOR[(game.board.storm + game.weather.distance) % SECTORS]
    if game.turn > 1:
        for step in range(1, min(game.weather.distance, SECTORS)):
            swept |= IN_SECTOR[(game.board.storm + step) % SECTORS]
    return swept


def exposed(board: Board) -> Locations:
    return UNSHELTERED if board.shield_wall_stands else UNSHELTERED | BEHIND_SHIELD_WALL


def deadly_path(game: Game) -> Locations:
    return path(game) & exposed(game.board)


@frame(inside=())
class StormGathers(StormLooms):
    @automatic
    def resume(self, game: Game) -> None:
        game.stack.replace(StormStrikes())
        if game.table.advanced and present(game.board, FREMEN) & deadly_path(game):
            declare(game, FREMEN, Use.CANCEL_STORM_SAFETY)
        offer_jubba_cloak(game, present(game.board, CHOAM) & deadly_path(game))


@frame(inside=())
class StormStrikes(Frame):
    @automatic
    def sweep(self, game: Game) -> None:
        board = game.board
        swept = path(game)
        deadly = swept & exposed(board)
        board.storm = (board.storm + game.weather.distance) % SECTORS
        game.weather.distance = 0
        game.first_player = ahead_of_storm(game)
        game.log.announce(StormMoved(board.storm))
        clear_spice(board, swept)
        is_halved = game.table.advanced and Use.CANCEL_STORM_SAFETY not in game.denied
        wipe_out(game, game.table.seated - (Factions.of(CHOAM, FREMEN) if is_halved else Factions.of(CHOAM)), deadly)
        wipe_out(game, Factions.of(CHOAM), deadly - game.weather.cloaked)
        game.weather.cloaked = NOWHERE
        recall_ambassadors(game, deadly)
        game.stack.replace(StormPasses(present(board, FREMEN) & deadly if is_halved else NOWHERE))


@frame(inside=())
class StormPasses(Frame):
    #: Where Fremen have yet to lose half.
    left: Locations

    @automatic
    def resume(self, game: Game) -> None:
        if self.left:
            at = self.left.first()
            game.stack.replace(StormPasses(self.left.minus(at)))
            lose_half(game, at, group_in(game.board, FREMEN, Locations.of(at)))
            return
        game.stack.replace(PhaseEnds())
        if uses_storm_deck(game) and game.turn < LAST_TURN:
            game.stack.push(StormPeek(NOBODY, FREMEN, False))
        if game.turn == 1:  # STO-1. The last to be pushed comes first.
            deal_tech(game)
            if IXIANS in game.table.seated:
                place_mobile_stronghold(game)


@value
class TechDealt(Event):
    to: Faction
    token: Tech

    def __str__(self) -> str:
        return f"{self.to} gets {self.token}"


def unowned_tech(game: Game) -> Techs:
    tokens = Techs.all()
    for faction in game.table.seated:
        tokens -= game.board.tech[faction]
    return tokens


def deal_tech(game: Game) -> None:
    """TEC-1. A token stays out of play once every faction has one."""
    if game.table.tech_tokens and unowned_tech(game):
        lacking = NOBODY
        for faction in game.table.seated:
            if not game.board.tech[faction]:
                lacking = lacking.plus(faction)
        if lacking:
            game.stack.push(DealingTech(in_storm_order(game, lacking)))


@frame(inside=(PhaseEnds, StormPeek))
class DealingTech(AfterStorm):
    to: Faction

    @chance(token=unowned_tech)
    def deal_token(self, game: Game, token: Tech) -> None:
        game.board.tech[self.to] = Techs.of(token)
        game.log.announce(TechDealt(self.to, token))
        game.stack.finish()
        deal_tech(game)
