"""What Ambassadors and Terror tokens share: one matter at a time, in its own phase, between the right factions."""

from dune_model.game.components import CHOAM, ECAZ, EMPEROR, MORITANI, NOBODY, TLEILAXU, Faction, Factions
from dune_model.game.factions.ambassadors import Embassy, EmbassyOffer, Posting
from dune_model.game.factions.early_revival import EarlyRevival, LeaderRequest, PriceNamed
from dune_model.game.factions.emperor import PaidRevival
from dune_model.game.factions.inflation import Inflating, InflationOffer
from dune_model.game.factions.missions import AmbassadorOffer, Copying
from dune_model.game.factions.proposals import EcazsProposal
from dune_model.game.factions.strikes import TerrorOffer, Truce, TruceDeclared
from dune_model.game.factions.terror import GrummanOffer, Planting, PlantingOffer
from dune_model.game.factions.terror_cards import Fallout, LosingCard, RobberDiscards, Robbery, SlipOffer
from dune_model.game.factions.terror_forces import SneakOffer
from dune_model.game.factions.tleilaxu import TanksIncome
from dune_model.game.homeworlds import may_ally
from dune_model.game.state import Game, Phase
from dune_model.invariants.exactly_once.terror import DrawLedger
from dune_model.invariants.lemmas.duties import BEGUN, Duties, Duty
from dune_model.invariants.matters import MATTER, Case, Cases
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

lemma = SPECIFICATION.lemma(Family.EXACTLY_ONCE)

#: What an entry into a stronghold can set off.
ENTRIES = Cases.of(Case.MEETING, Case.MISSION, Case.EXPOSURE, Case.THREAT, Case.STRIKE, Case.BLOW, Case.FALLOUT)
_IN_REVIVAL = Cases.of(Case.BARGAIN, Case.PATRONAGE, Case.DEPLOYMENT, Case.EMBASSY, Case.POSTING)
_WITH_ENTRIES = ENTRIES | Cases.of(Case.DRAWING_AMBASSADORS, Case.DRAWING_CARD)
CASES_IN = dict.fromkeys(Phase, Cases.none()) | {
    Phase.SETUP: Cases.of(Case.DRAWING_AMBASSADORS),
    Phase.SPICE_BLOW: _WITH_ENTRIES,
    Phase.BIDDING: Cases.of(Case.DRAWING_CARD),
    Phase.REVIVAL: _WITH_ENTRIES | _IN_REVIVAL,
    Phase.SHIPMENT: _WITH_ENTRIES,
    Phase.COLLECTION: Cases.of(Case.GRUMMAN),
    Phase.MENTAT_PAUSE: Cases.of(Case.INFLATION, Case.PLANTING, Case.EXTORTING),
}
PART_OF = dict.fromkeys(Case, Duties.none()) | {
    Case.INFLATION: Duties.of(Duty.TURNING_INFLATION),
    Case.EMBASSY: Duties.of(Duty.EMBASSY),
    Case.POSTING: Duties.of(Duty.EMBASSY),
    Case.PLANTING: Duties.of(Duty.TERROR),
    Case.GRUMMAN: Duties.of(Duty.TERROR),
}


@lemma
def matters_come_one_at_a_time(game: Game) -> None:
    """Nothing but any-time play comes in the middle of a token, a bargain or a draw."""
    claim(MATTER.of(game.stack).lawful, "one matter has come in the middle of another")


@lemma
def matters_keep_their_season(game: Game) -> None:
    """A token, a bargain or a draw comes only at its own point of its own phases."""
    case = MATTER.of(game.stack).case
    claim(case is Case.NONE or case in CASES_IN[game.phase], "a matter has come up in the wrong phase")
    claim(PART_OF[case] <= BEGUN.of(game.stack), "a matter has come up before its time")


@value
class Parties:
    """The factions that frames ask, pay or act for."""

    named: Factions = NOBODY
    lawful: bool = True

    def add(self, faction: Faction, expected: Faction) -> "Parties":
        return Parties(self.named.plus(faction), self.lawful and faction is expected)


PARTIES = Summary(Parties())


def _held_by(faction: Faction, offers: object) -> None:
    @PARTIES.case
    def case(below: Parties, frame: offers) -> Parties:  # type: ignore[valid-type]
        return below.add(frame.holder, faction)  # type: ignore[attr-defined]


def _owned_by(faction: Faction, abilities: object) -> None:
    @PARTIES.case
    def case(below: Parties, frame: abilities) -> Parties:  # type: ignore[valid-type]
        return below.add(frame.owner, faction)  # type: ignore[attr-defined]


_held_by(CHOAM, InflationOffer)
_held_by(TLEILAXU, LeaderRequest)
_held_by(ECAZ, EmbassyOffer | Posting | AmbassadorOffer | Copying)
_held_by(MORITANI, PlantingOffer | GrummanOffer | TerrorOffer | SneakOffer)
_owned_by(CHOAM, Inflating)
_owned_by(TLEILAXU, EarlyRevival | TanksIncome)
_owned_by(ECAZ, Embassy)
_owned_by(MORITANI, Planting | TruceDeclared)


@PARTIES.case
def _patron(below: Parties, frame: PaidRevival) -> Parties:
    return below.add(frame.owner, EMPEROR).add(frame.ally, frame.ally)


@PARTIES.case
def _price(below: Parties, frame: PriceNamed) -> Parties:
    return Parties(below.named.plus(TLEILAXU), below.lawful)


@PARTIES.case
def _proposal(below: Parties, frame: EcazsProposal) -> Parties:
    return below.add(frame.suitor, ECAZ)


@PARTIES.case
def _truce(below: Parties, frame: Truce) -> Parties:
    return below.add(frame.suitor, MORITANI)


@PARTIES.case
def _slip(below: Parties, frame: SlipOffer) -> Parties:
    named = below.named | Factions.of(MORITANI, frame.entrant)
    return Parties(named, below.lawful and frame.holder is MORITANI and frame.entrant is not MORITANI)


@PARTIES.case
def _robber(below: Parties, frame: Robbery | RobberDiscards) -> Parties:
    return Parties(below.named.plus(MORITANI), below.lawful)


@PARTIES.case
def _victim(below: Parties, frame: Fallout | LosingCard) -> Parties:
    return Parties(below.named.plus(frame.victim), below.lawful)


@lemma
def tokens_serve_their_owners(game: Game) -> None:
    """Each token and revival term is offered to the faction whose ability it is."""
    claim(PARTIES.of(game.stack).lawful, "a faction has been offered another's ability")


@lemma
def parties_are_seated(game: Game) -> None:
    """Whoever a token or a revival term asks, serves or strikes is at the table."""
    matter = MATTER.of(game.stack)
    seated = game.table.seated
    claim(PARTIES.of(game.stack).named <= seated, "an absent faction is asked, paid or struck")
    if matter.case is not Case.NONE:
        claim(matter.entrant is None or matter.entrant in seated, "an absent faction has set off a token")
        claim(matter.beneficiary is None or matter.beneficiary in seated, "an absent faction is served")


@lemma
def suitors_may_ally(game: Game) -> None:
    """An alliance that a token offers is one that the homeworlds allow (HOM-5)."""
    matter = MATTER.of(game.stack)
    suitor = matter.suitor
    entrant = matter.entrant
    if matter.case is not Case.NONE and suitor is not None and entrant is not None:
        claim(may_ally(game.board, suitor, entrant), "a faction is offered an alliance with its invader")


@lemma
def draw_ledger_is_right(game: Game, draws: DrawLedger) -> None:
    """Outside Bidding a token's card is due while its draw is on the stack."""
    is_drawing = MATTER.of(game.stack).case is Case.DRAWING_CARD
    claim(draws.is_due == (is_drawing and game.phase not in (Phase.SETUP, Phase.BIDDING)), "a draw is miscounted")
