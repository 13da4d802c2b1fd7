"""What each turn brings once: the deal, the storm and spice blows."""

from typing import Annotated

from dune_model.game.cards.harvester import BlowDoubled, HarvesterWindow, NewSpice
from dune_model.game.cards.jubba_cloak import Cloak
from dune_model.game.cards.thumper import Thumped, ThumperWindow, Thumping
from dune_model.game.components import CHOAM, FREMEN, HARKONNEN, TLEILAXU, Card, Faction
from dune_model.game.geography import (
    AROUND,
    BLOW_SIZE,
    BLOWS_AT,
    IN_SECTOR,
    NOWHERE,
    SANDTROUT,
    TERRITORY_CARDS,
    UNSHELTERED,
    WORMS,
    SpiceCards,
)
from dune_model.game.modules import Techs
from dune_model.game.phases.spice_blow import Blowing, Blown, TurnedUp
from dune_model.game.phases.storm import StormMoved, StormPasses, TechDealt
from dune_model.game.phases.turn import Closing, PhaseEnds
from dune_model.game.phases.worms import Ride, RideOffer, Rode, WormStruck
from dune_model.game.records.desert import Pile
from dune_model.game.roster import STARTING_FORCES
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.spice import monitor
from dune_model.invariants.terms import SPECIFICATION, cards_played, in_deck, phase_ends, tokens_of
from dune_model.spec import Family, Log, Range, claim, state

TRAITORS_HELD = dict.fromkeys(Faction, 1) | {HARKONNEN: 4, TLEILAXU: 3}


@monitor
def set_up_deals_once(before: Game, after: Game) -> None:
    """Each faction starts with its forces, a card and a traitor. Harkonnen and Tleilaxu have more (SET-3, SET-5)."""
    if before.phase is Phase.SETUP and phase_ends(before, after):
        for faction in after.table.seated:
            cards = 2 if faction is HARKONNEN else 1
            held = len(after.hands[faction])
            army = after.board.armies[faction]
            claim(held == cards or (held < cards and not in_deck(after)), "a faction starts with the wrong hand")
            claim(len(after.traitors[faction]) == TRAITORS_HELD[faction], "a faction has the wrong traitors")
            claim(army.regular.total() + army.elite.total() == STARTING_FORCES[faction], "a faction's forces are amiss")


@monitor
def tech_tokens_dealt_once(before: Game, after: Game, log: Log) -> None:
    """After the first storm, each token with no owner goes to a faction that has none (TEC-1)."""
    for dealt in log.of(TechDealt):
        claim(before.turn == 1 and before.phase is Phase.STORM, "a tech token was dealt late")
        claim(not before.board.tech[dealt.to], "a faction was dealt a second tech token")
        claim(not any(dealt.token in before.board.tech[one] for one in Faction), "a tech token was dealt twice")
    if before.table.tech_tokens and before.turn == 1 and before.phase is Phase.STORM and phase_ends(before, after):
        is_all_out = sum(len(after.board.tech[one]) for one in Faction) == len(Techs.all())
        claim(is_all_out or all(bool(after.board.tech[one]) for one in after.table.seated), "a token was never dealt")


@monitor
def cloak_shelters_once(before: Game, after: Game, log: Log) -> None:
    """Jubba Cloak shelters CHOAM in one territory from one storm, which kills all others in the open (WOR-3, STO-5)."""
    cloaked = after.weather.cloaked
    if cloaked and cloaked != before.weather.cloaked:
        is_played = before.stack.top_is(Cloak) and before.stack.top(Cloak).paid
        claim(is_played and cloaked == AROUND[cloaked.first()], "CHOAM is sheltered without cause, or too widely")
    for moved in log.of(StormMoved):
        claim(not cloaked, "Jubba Cloak outlasted its storm")
        for faction in after.table.seated.minus(FREMEN):
            sheltered = before.weather.cloaked if faction is CHOAM else NOWHERE
            claim(
                not tokens_of(after, faction) & IN_SECTOR[moved.to] & UNSHELTERED - sheltered, "the storm missed some"
            )
            claim(not tokens_of(before, faction) & sheltered - tokens_of(after, faction), "Jubba Cloak did not shelter")


@state
class NatureLedger:
    storm_moved: bool = False
    blows: Annotated[int, Range(0, 2)] = 0
    worms: Annotated[int, Range(0, 40)] = 0
    #: Whether Sandtrout waits for a worm, and whether it took the very last one.
    trout: bool = False
    doubles: bool = False
    #: What a Harvester could still add.
    fresh: NewSpice = 0
    thumper_due: bool = False

    @classmethod
    def at(cls, game: Game) -> "NatureLedger":
        frames = game.stack.items
        bottom = frames[0] if frames else None
        blows = int(isinstance(bottom, Blown)) + int(isinstance(bottom, Blowing | Blown) and bottom.pile is Pile.B)
        if game.phase is Phase.SPICE_BLOW and isinstance(bottom, Closing):
            blows = 2 if game.table.advanced else 1
        return cls(
            game.phase is Phase.STORM and isinstance(bottom, StormPasses | PhaseEnds | Closing),
            blows,
            game.blow.rides.total() + sum(isinstance(frame, RideOffer | Ride) for frame in frames),
            game.blow.sandtrout_waits,
            game.blow.doubles_next,
            sum(frame.amount for frame in frames if isinstance(frame, HarvesterWindow)),
            any(isinstance(frame, Thumping) for frame in frames),
        )


def count_worm(before: Game, after: Game, ledger: NatureLedger) -> None:
    if ledger.trout:
        claim(after.blow.nexus_due == before.blow.nexus_due, "the worm after Sandtrout brought a Nexus")
    elif before.turn > 1:
        claim(after.blow.nexus_due, "a worm brought no Nexus")
    ledger.doubles = ledger.trout
    ledger.trout = False


def spice_due(before: Game, after: Game, log: Log, ledger: NatureLedger) -> int:
    """What this step's spice card or Harvester puts on the board."""
    placed = 0
    for turned in log.of(TurnedUp):
        if turned.card in TERRITORY_CARDS:
            claim(ledger.blows < (2 if before.table.advanced else 1), "there was one spice blow too many")
            ledger.blows += 1
            if BLOWS_AT[turned.card] not in IN_SECTOR[before.board.storm]:
                placed += 2 * BLOW_SIZE[turned.card] if ledger.doubles else BLOW_SIZE[turned.card]
        ledger.doubles = False
        ledger.fresh = placed if Card.IX_HARVESTER in before.table.cards else 0
        if turned.card in WORMS:
            count_worm(before, after, ledger)
        elif turned.card is SANDTROUT and before.turn > 1:
            ledger.trout = True
            claim(all(after.board.ally[one] is None for one in Faction), "an alliance outlasted Sandtrout")
    for doubled in log.of(BlowDoubled):
        claim(Card.IX_HARVESTER in cards_played(log), "a blow was doubled without a Harvester")
        placed += min(ledger.fresh, before.board.spice[doubled.at])
        ledger.fresh = 0
    return placed


@monitor
def storm_and_spice_come_once(before: Game, after: Game, log: Log, ledger: NatureLedger) -> None:
    """The storm moves once a turn, and each blow, Harvester, Thumper and worm has its effect once."""
    for _ in log.of(StormMoved):
        claim(before.phase is Phase.STORM and not ledger.storm_moved, "the storm moved twice")
        ledger.storm_moved = True
    claim(after.board.storm == before.board.storm or any(True for _ in log.of(StormMoved)), "the storm drifted")
    placed = spice_due(before, after, log, ledger)
    claim(max(0, after.board.spice.total() - before.board.spice.total()) == placed, "spice appeared without a blow")
    if any(True for _ in log.of(Thumped)):
        claim(ledger.thumper_due and ledger.blows == 0, "a Thumper's worm came twice, or late")
        ledger.thumper_due = False
        count_worm(before, after, ledger)
    if before.stack.top_is(ThumperWindow) and Card.IX_THUMPER in cards_played(log):
        ledger.thumper_due = True
    ledger.worms = min(ledger.worms + sum(1 for _ in log.of(WormStruck)), 40)
    for _ in log.of(Rode):
        claim(ledger.worms > 0, "Fremen rode without a worm")
        ledger.worms -= 1
    if phase_ends(before, after):
        blows_due = 2 if before.table.advanced else 1
        claim(ledger.storm_moved == (before.phase is Phase.STORM), "the storm never moved")
        claim(ledger.blows == (blows_due if before.phase is Phase.SPICE_BLOW else 0), "a spice blow was lost")
        claim(not ledger.thumper_due, "a Thumper's worm never came")
        ledger.storm_moved = False
        ledger.blows = 0
        ledger.worms = 0
        ledger.fresh = 0


@SPECIFICATION.always(Family.CONSERVATION)
def spice_cards_in_one_place(game: Game) -> None:
    """Each spice card is in the deck, discarded or set aside."""
    blow = game.blow
    claim(
        not (blow.deck & blow.discards | blow.deck & blow.aside | blow.discards & blow.aside),
        "a spice card is in two places",
    )
    is_out = blow.sandtrout_waits or not game.table.ix_cards
    expected = SpiceCards.all().minus(SANDTROUT) if is_out else SpiceCards.all()
    claim(blow.deck | blow.discards | blow.aside == expected, "a spice card has vanished, or one is too many")
    claim(game.next_spice is None or game.next_spice in blow.deck, "the top spice card is not in the deck")
