"""What a seat or a spectator is shown, beside the public parts that rules.py names. It has no frame (KULL-17)."""

from dune_model.game.choices import NO_PLAN, Plan
from dune_model.game.cohort import cohort
from dune_model.game.components import ATREIDES, BENE_GESSERIT, EMPEROR, FREMEN, Card, Cards, Faction, Factions, Spice
from dune_model.game.forces import side_of
from dune_model.game.geography import SpiceCard
from dune_model.game.hands import unreserved
from dune_model.game.leeway import Leeway, leeway
from dune_model.game.payments import means, pledged_to, spare_spice
from dune_model.game.prompts import prompt
from dune_model.game.questions import Prompt
from dune_model.game.roster import Leaders
from dune_model.game.sights.attempts import Attempt, pending_attempt
from dune_model.game.sights.bidding import lot_seen_by
from dune_model.game.state import Game, Phase, Prediction, StormCard
from dune_model.game.uses import Uses
from dune_model.game.windows import may_interrupt
from dune_model.spec import Fixed, Frame, value


@value
class Screen:
    """What lies behind one faction's shield."""

    pledged: int = 0
    pledged_to_it: int = 0
    patronage: int = 0
    #: The most that it can put to a bid or a fee, and the most that it is free to give away.
    means: int = 0
    spare_spice: int = 0
    traitors: Leaders = Leaders.none()
    leaders: Leaders = Leaders.none()
    dead_leaders: Leaders = Leaders.none()
    cohort: Leaders = Leaders.none()
    plan: Plan = NO_PLAN
    told: Plan = NO_PLAN
    foreseen: Plan = NO_PLAN
    prediction: Prediction = Prediction()
    kwisatz_losses: int = 0
    no_field: int = 0
    next_storm: StormCard | None = None
    next_spice: SpiceCard | None = None


@value
class View:
    turn: int
    phase: Phase
    first_player: Faction
    winners: Factions
    spice: Spice | None
    hand: Cards
    reserved: Cards
    hand_sizes: Fixed[Faction, int]  # zero outside Bidding
    deck_size: int
    discard_size: int
    row_size: int
    lot: Card | None
    attempt: Attempt
    #: A block expires with this phase.
    karama_blocked: Factions
    barred_worthless: Cards
    special_karama_used: Factions
    denied: Uses
    #: Whether any-time actions are open, and whether no window or offer is.
    may_interrupt: bool
    is_calm: bool
    screen: Screen
    prompt: Prompt
    leeway: Leeway


def view(game: Game, seat: Faction | None) -> View:
    counts_are_public = game.phase is Phase.BIDDING
    return View(
        turn=game.turn,
        phase=game.phase,
        first_player=game.first_player,
        winners=game.winners,
        spice=None if seat is None else game.spice[seat],
        hand=Cards.none() if seat is None else game.hands[seat],
        reserved=Cards.none() if seat is None else game.hands[seat] - unreserved(game, seat),
        hand_sizes=Fixed({faction: len(game.hands[faction]) if counts_are_public else 0 for faction in Faction}),
        deck_size=len(game.deck.top) + len(game.deck.middle) + len(game.deck.bottom),
        discard_size=len(game.discard),
        row_size=len(game.row),
        lot=lot_seen_by(game, seat),
        attempt=pending_attempt(game),
        karama_blocked=game.karama_blocked,
        barred_worthless=game.barred_worthless,
        special_karama_used=game.special_karama_used,
        denied=game.denied,
        may_interrupt=may_interrupt(game),
        is_calm=not game.stack.parent_is(Frame),
        screen=Screen() if seat is None else screen(game, seat),
        prompt=prompt(game, seat),
        leeway=Leeway() if seat is None else leeway(game, seat),
    )


def screen(game: Game, seat: Faction) -> Screen:
    return Screen(
        pledged=game.pledged[seat],
        pledged_to_it=pledged_to(game, seat),
        patronage=game.patronage if seat in side_of(game.board, EMPEROR) else 0,
        means=means(game, seat),
        spare_spice=spare_spice(game, seat),
        traitors=game.traitors[seat],
        leaders=game.courts[seat].pool,
        dead_leaders=game.courts[seat].dead,
        cohort=cohort(game, seat) if game.phase is Phase.REVIVAL else Leaders.none(),
        plan=game.plans[seat],
        told=game.told if seat in game.battle.sides.plus(ATREIDES) else NO_PLAN,
        foreseen=game.foreseen if seat is ATREIDES else NO_PLAN,
        prediction=game.prediction if seat is BENE_GESSERIT else Prediction(),
        kwisatz_losses=game.kwisatz_losses if seat is ATREIDES else 0,
        no_field=game.no_field if seat is Faction.RICHESE else 0,
        next_storm=game.next_storm if seat is FREMEN else None,
        next_spice=game.next_spice if seat is ATREIDES else None,
    )
