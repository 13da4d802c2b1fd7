"""The steps of the storm, the spice blow and the Nexus."""

from dune_model.game.alliances import Nexus
from dune_model.game.cards.harvester import HarvesterWindow
from dune_model.game.cards.jubba_cloak import CloakOffer
from dune_model.game.cards.thumper import ThumperWindow, Thumping
from dune_model.game.cards.weather import ShieldWallFell, StormWindow
from dune_model.game.components import CHOAM, FREMEN, IXIANS, Card, Faction, Factions
from dune_model.game.events import KaramaAttempted
from dune_model.game.factions.fremen import StormLosses, StormSeen
from dune_model.game.factions.mobile_stronghold import PlacingStronghold, StrongholdOffer
from dune_model.game.geography import (
    AREA,
    BEHIND_SHIELD_WALL,
    BLOWS_AT,
    HOMEWORLDS,
    IN_SECTOR,
    MOBILE_STRONGHOLD,
    NOWHERE,
    SECTORS,
    SHIELD_WALL,
    TERRITORY,
    TERRITORY_CARDS,
    UNSHELTERED,
    WORMS,
    Locations,
    SpiceCard,
    Territory,
    within_borders,
)
from dune_model.game.phases.spice_blow import Blowing, Blown, TurnedUp
from dune_model.game.phases.storm import DealingTech, Dialing, StormGathers, StormPasses, StormStrikes, TurningStormCard
from dune_model.game.phases.turn import PhaseOpens
from dune_model.game.phases.worms import (
    Ride,
    RideOffer,
    Rode,
    SummonOffer,
    Summons,
    Worm,
    WormOffer,
    WormPlacement,
    WormStruck,
)
from dune_model.game.records.desert import Pile
from dune_model.game.state import LAST_TURN, Game, Phase, ahead_of_storm
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Favour
from dune_model.invariants.steps.board_terms import forces_in, losses_of, opened, stronghold_is_mobile
from dune_model.invariants.steps.terms import choam_might_play, is_declared, is_offered, monitor
from dune_model.invariants.terms import cards_played, fighters_of, tokens_of, was_settled
from dune_model.spec import Log, claim

BESIDE_SHIELD_WALL = within_borders(SHIELD_WALL, 1)


def swept_by_storm(game: Game) -> Locations:
    """STO-5. The first storm is only put down."""
    distance = game.weather.distance
    swept = NOWHERE
    for ahead in range(SECTORS):
        if ahead == distance % SECTORS or (game.turn > 1 and 0 < ahead < distance):
            swept |= IN_SECTOR[(game.board.storm + ahead) % SECTORS]
    return swept


def in_the_open(game: Game) -> Locations:
    return UNSHELTERED if game.board.shield_wall_stands else UNSHELTERED | BEHIND_SHIELD_WALL


def storm_has_cards(game: Game) -> bool:
    """STO-3."""
    return game.table.advanced and FREMEN in game.table.seated


def check_distance(before: Game, after: Game, log: Log) -> None:
    """STO-1 to STO-4, SPC-1, SPC-2."""
    distance = after.weather.distance
    if before.stack.top_is(Dialing) and after.stack.top_is(Dialing):
        for by in before.stack.top(Dialing).left - after.stack.top(Dialing).left:
            claim(before.turn == 1 or 1 <= after.dials[by] <= 3, "a storm dial is not from 1 to 3")
    is_dialed = before.stack.top_is(Dialing) and not before.stack.top(Dialing).left
    if is_dialed:
        claim(distance == sum(before.dials[by] for by in before.weather.dialers), "the storm is not as dialed")
        claim(all(after.dials[by] == 0 for by in before.weather.dialers), "a storm dial was not turned back")
    if before.stack.top_is(TurningStormCard):
        claim(1 <= distance <= 6 and before.next_storm in (None, distance), "the storm is not as its card says")
        claim(after.next_storm is None, "a storm card stayed on the deck")
    if is_dialed or before.stack.top_is(TurningStormCard):
        claim(after.stack.top_is(StormWindow) == (before.turn > 1), "cards may change every storm but the first")
    if before.stack.top_is(StormWindow) and distance != before.weather.distance:
        claim(Card.WEATHER_CONTROL in cards_played(log), "the distance changed without Weather Control")
    for fell in log.of(ShieldWallFell):
        stands = fighters_of(before, fell.by)
        is_moored = MOBILE_STRONGHOLD in stands and before.board.mobile_stronghold in SHIELD_WALL
        claim(is_moored or bool(stands & BESIDE_SHIELD_WALL), "Family Atomics were used from afar")
        claim(not any(bool(tokens_of(after, one) & SHIELD_WALL) for one in Faction), "forces outlived the Shield Wall")


def check_warnings(before: Game, after: Game) -> None:
    """FRE-8, WOR-3."""
    deadly = swept_by_storm(before) & in_the_open(before)
    is_halving = before.table.advanced and bool(tokens_of(before, FREMEN) & deadly)
    may_cloak = choam_might_play(before, Card.JUBBA_CLOAK) and bool(tokens_of(before, CHOAM) & deadly)
    claim(opened(before, after) == int(is_halving) + int(may_cloak), "a storm's victims had the wrong warnings")
    if may_cloak:
        claim(after.stack.top_is(CloakOffer) and is_offered(after, CHOAM), "CHOAM was not offered Jubba Cloak")
        claim(after.stack.top(CloakOffer).threatened == tokens_of(before, CHOAM) & deadly, "the wrong places to cloak")
    elif is_halving:
        claim(is_declared(after, FREMEN, Use.CANCEL_STORM_SAFETY), "the Fremen's storm safety had no window")


def check_sweep(before: Game, after: Game) -> None:
    """STO-5, STO-7, FRE-8, AMB-4."""
    swept = swept_by_storm(before)
    deadly = swept & in_the_open(before)
    claim(after.board.storm == (before.board.storm + before.weather.distance) % SECTORS, "the storm went astray")
    claim(after.weather.distance == 0, "the storm has further to go")
    claim(after.first_player is ahead_of_storm(after), "the first player is not the next ahead of the storm")
    claim(after.board.spice.held() == before.board.spice.held() - swept, "the storm took the wrong spice")
    claim(not after.intrigue.embassies() & deadly, "an Ambassador outlasted the storm")
    is_halving = before.table.advanced and Use.CANCEL_STORM_SAFETY not in before.denied
    for faction in before.table.seated:
        fatal = deadly - before.weather.cloaked if faction is CHOAM else deadly
        if faction is FREMEN and is_halving:
            fatal = NOWHERE
            claim(after.stack.top(StormPasses).left == tokens_of(before, FREMEN) & deadly, "Fremen escaped the storm")
        claim(tokens_of(after, faction) == tokens_of(before, faction) - fatal, "the storm killed the wrong forces")


def check_passing(before: Game, after: Game, log: Log) -> None:
    """FRE-6, FRE-8, STO-1."""
    left = before.stack.top(StormPasses).left
    if left:
        check_half_is_lost(after, log, forces_in(before, FREMEN, Locations.of(left.first())))
        return
    may_peek = storm_has_cards(before) and before.turn < LAST_TURN
    must_place = before.turn == 1 and IXIANS in before.table.seated and before.board.mobile_stronghold is None
    is_dealing = after.stack.top_is(DealingTech) or after.stack.parent_is(DealingTech)
    claim(after.stack.top_is(PlacingStronghold) == must_place, "the mobile stronghold follows the first storm")
    claim(before.table.tech_tokens or not is_dealing, "tech tokens were dealt in a game without them")
    claim(opened(before, after) == int(may_peek) + int(must_place) + int(is_dealing), "Fremen see the next storm")
    if may_peek and not must_place and not is_dealing:
        claim(is_declared(after, FREMEN, Use.CANCEL_STORM_PEEK), "the look at the storm card had no window")


def check_half_is_lost(after: Game, log: Log, struck: int) -> None:
    """FRE-8. They choose only where it matters which half."""
    if after.stack.top_is(StormLosses):
        group = after.stack.top(StormLosses).group
        claim(group.size() == struck and group.regular > 0 and group.elite > 0, "Fremen have no losses to choose")
    else:
        claim(losses_of(log, FREMEN) == (struck + 1) // 2, "the storm did not kill half of the Fremen")


@monitor
def storm_runs_its_course(before: Game, after: Game, log: Log) -> None:
    """The storm goes as far as dials and cards say, warns who can shelter, and takes what lies in its path (STO-4)."""
    if before.stack.top_is(StormLosses) and opened(before, after) < 0:
        struck = before.stack.top(StormLosses).group.size()
        claim(losses_of(log, FREMEN) == (struck + 1) // 2, "Fremen did not choose half as their losses")
    if before.phase is not Phase.STORM:
        return
    check_distance(before, after, log)
    if before.stack.top_is(PhaseOpens):
        may_travel = before.turn > 1 and stronghold_is_mobile(before)
        is_card = after.stack.top_is(TurningStormCard) or after.stack.parent_is(TurningStormCard)
        claim(after.stack.top_is(StrongholdOffer) == may_travel, "the mobile stronghold may move before the storm")
        claim(is_card == (before.turn > 1 and storm_has_cards(before)), "the storm is found in the wrong way")
        claim(not after.dossier.audited, "an audit outlived its turn")
    elif before.stack.top_is(StormGathers):
        check_warnings(before, after)
    elif before.stack.top_is(StormStrikes):
        check_sweep(before, after)
    elif before.stack.top_is(StormPasses):
        check_passing(before, after, log)
    for seen in log.of(StormSeen):
        claim(after.next_storm == seen.sectors, "Fremen saw a storm card that is not the next")


def check_worm_rises(after: Game, territory: Territory) -> None:
    """FRE-3, FRE-5."""
    claim(after.stack.top_is(Worm) and after.stack.top(Worm).territory is territory, "a worm did not rise where due")
    ally = after.board.ally[FREMEN]
    due = Uses.of(Use.CANCEL_WORM_SAFETY) if tokens_of(after, FREMEN) & AREA[territory] else Uses.none()
    if ally is not None and bool(tokens_of(after, ally) & AREA[territory]):
        due = due.plus(Use.CANCEL_ALLY_SAFETY)
    claim(after.stack.top(Worm).due == due, "the wrong factions may be saved from a worm")


def check_worm_is_called(before: Game, after: Game, pile: Pile) -> None:
    """SPI-3 to SPI-5, SPI-9, FRE-7."""
    is_real = before.turn > 1 and not before.blow.sandtrout_waits
    target = before.blow.latest[pile]
    if is_real and not before.blow.worm_came and target is not None:
        check_worm_rises(after, target)
    else:
        claim(not after.stack.top_is(Worm), "a worm rose with nowhere to strike")
    may_place = is_real and before.blow.worm_came and before.table.advanced and FREMEN in before.table.seated
    claim(after.stack.top_is(WormOffer) == may_place, "Fremen place a blow's later worms, and no others")
    claim(after.blow.worm_came == (before.blow.worm_came or is_real), "a blow's worms are miscounted")
    claim(before.turn > 1 or not after.blow.nexus_due, "the first turn has a Nexus")
    claim(before.turn == 1 or not after.blow.sandtrout_waits, "Sandtrout outlasted a worm")


def check_spice_card(before: Game, after: Game, card: SpiceCard) -> None:
    """SPI-1, SPI-8, SPC-5, FRE-11."""
    pile = before.stack.top(Blowing).pile
    claim(after.next_spice is None and card not in after.blow.deck, "a spice card stayed on the deck")
    if card in TERRITORY_CARDS:
        may_summon = after.stack.top_is(SummonOffer) or after.stack.parent_is(SummonOffer)
        claim(after.blow.latest[pile] is TERRITORY[BLOWS_AT[card]], "the next worm would miss the latest blow")
        claim(may_summon == (before.turn > 1), "Fremen may summon a worm after each blow from turn 2")
        claim(after.stack.top_is(HarvesterWindow) == (Card.IX_HARVESTER in before.table.cards), "Harvester's moment")
    elif card in WORMS:
        check_worm_is_called(before, after, pile)


def check_meal(before: Game, after: Game, log: Log, territory: Territory, spared: Factions) -> None:
    """SPI-3, FRE-3."""
    area = AREA[territory]
    claim(any(struck.territory is territory for struck in log.of(WormStruck)), "a worm never struck")
    claim(after.board.spice.held() == before.board.spice.held() - area, "a worm ate the wrong spice")
    for faction in before.table.seated:
        eaten = NOWHERE if faction in spared else area - HOMEWORLDS
        claim(tokens_of(after, faction) == tokens_of(before, faction) - eaten, "a worm ate the wrong forces")
    rides = int(bool(tokens_of(after, FREMEN) & area))
    claim(after.blow.rides[territory] == before.blow.rides[territory] + rides, "a worm carries the Fremen it spares")


def fremen_and_ally(game: Game, *, with_ally: bool) -> Factions:
    ally = game.board.ally[FREMEN]
    return Factions.of(FREMEN, ally) if with_ally and ally is not None else Factions.of(FREMEN)


def check_worm(before: Game, after: Game, log: Log) -> None:
    """FRE-3, FRE-5."""
    worm = before.stack.top(Worm)
    if Use.CANCEL_WORM_SAFETY in worm.due:
        claim(is_declared(after, FREMEN, Use.CANCEL_WORM_SAFETY), "the Fremen's worm safety had no window")
    elif worm.due:
        claim(after.stack.top_is(Favour) and is_offered(after, FREMEN), "Fremen were not asked to save their ally")
    else:
        spared = fremen_and_ally(before, with_ally=Use.CANCEL_ALLY_SAFETY not in before.denied)
        if Use.CANCEL_WORM_SAFETY in before.denied:
            spared = spared.minus(FREMEN)
        check_meal(before, after, log, worm.territory, spared)
        claim(not after.denied, "a Karama against one worm holds for the next")


def can_mount(game: Game, territory: Territory) -> bool:
    return bool((tokens_of(game, FREMEN) & AREA[territory]) - IN_SECTOR[game.board.storm] - HOMEWORLDS)


def check_blow_ends(before: Game, after: Game) -> None:
    """SPI-7: first the Nexus, and then one ride for each worm."""
    rides = before.blow.rides.held()
    claim(after.stack.top_is(Nexus) == before.blow.nexus_due and not after.blow.nexus_due, "a worm brings one Nexus")
    if before.blow.nexus_due:
        return
    if rides:
        claim(after.blow.rides.total() == before.blow.rides.total() - 1, "a worm does not carry Fremen once")
        claim(after.stack.top_is(RideOffer) == can_mount(before, rides.first()), "Fremen may ride, out of the storm")
    else:
        claim(not after.blow.worm_came, "a worm counts towards the next blow")
        if not after.stack.top_is(Blowing):
            claim(not after.blow.is_under_way and not after.blow.aside, "the blow outlasted its phase")


def check_nexus(before: Game, after: Game) -> None:
    """ALL-1."""
    was = before.stack.top(Nexus)
    now = after.stack.top(Nexus)
    allied = was.newly_allied
    has_moved = False
    for by in before.table.seated:
        for other in after.blow.offers[by] - before.blow.offers[by]:
            is_mutual = by in before.blow.offers[other]
            claim((after.board.ally[by] is other) == is_mutual, "an alliance takes the offers of both, and no more")
            claim(by in was.might_react(before) - was.passed, "a faction made an offer out of turn")
            has_moved = True
        ally = after.board.ally[by]
        if ally is not before.board.ally[by]:
            has_moved = True
            if ally is not None:
                claim(ally in after.blow.offers[by], "a faction was allied without its consent")
                allied = allied.plus(by)
    claim(now.newly_allied == allied, "a new alliance can be left in the Nexus that made it")
    claim(not now.passed if has_moved else was.passed <= now.passed, "a Nexus asks again after each move, only")


@monitor
def worms_run_their_course(before: Game, after: Game, log: Log) -> None:
    """Each spice card and worm brings the choices, the losses, the Nexus and the ride that it should (SPI-7)."""
    if before.phase is not Phase.SPICE_BLOW:
        return
    stack = before.stack
    for turned in log.of(TurnedUp):
        check_spice_card(before, after, turned.card)
    if stack.top_is(PhaseOpens):
        claim(after.blow.is_under_way, "the blow has not begun")
        claim(after.stack.top_is(ThumperWindow) == (Card.IX_THUMPER in before.table.cards), "Thumper's moment")
    elif stack.top_is(Thumping):
        check_worm_is_called(before, after, Pile.A)
    elif stack.top_is(Worm):
        check_worm(before, after, log)
    elif stack.top_is(Blown):
        check_blow_ends(before, after)
    elif stack.top_is(Nexus) and after.stack.top_is(Nexus):
        check_nexus(before, after)
    elif stack.top_is(WormPlacement) and was_settled(log, Use.CANCEL_WORM_PLACEMENT):
        check_worm_rises(after, stack.top(WormPlacement).territory)
    elif stack.top_is(RideOffer) and after.stack.top_is(Ride):
        claim(after.stack.top(Ride).group.size() > 0, "nobody rides")
    elif stack.top_is(Ride) and was_settled(log, Use.CANCEL_RIDE):
        claim(any(True for _ in log.of(Rode)) == can_mount(before, stack.top(Ride).territory), "a ride was lost")
    elif stack.top_is(Summons) and stack.top(Summons).played:
        summons = stack.top(Summons)
        check_meal(before, after, log, summons.territory, fremen_and_ally(before, with_ally=summons.spares_ally))
        claim(after.blow.nexus_due, "a summoned worm brought no Nexus")
    if after.stack.parent_is(Summons) and any(one.use is Use.SUMMON for one in log.of(KaramaAttempted)):
        has_ally = before.board.ally[FREMEN] is not None
        claim(has_ally or not after.stack.parent(Summons).spares_ally, "Fremen spare an ally that they lack")
