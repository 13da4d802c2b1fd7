"""Why no count of spice overflows: whatever the bank can come to pay is on account beforehand."""

from dune_model.game.cards.draws import DrawingCard
from dune_model.game.cards.harvester import HarvesterWindow
from dune_model.game.components import (
    BENE_GESSERIT,
    EMPEROR,
    IXIANS,
    MOST_SEATS,
    MOST_SPICE,
    RICHESE,
    TLEILAXU,
    Card,
    Faction,
    Factions,
)
from dune_model.game.factions.ambassador_cards import IxiansBenefit, RichesesBenefit
from dune_model.game.factions.ambassador_forces import TleilaxusBenefit
from dune_model.game.factions.ambassadors import Embassy, EmbassyOffer, Posting
from dune_model.game.factions.harkonnen import Bonus, BonusDraw, DivertedBonus
from dune_model.game.factions.ixian_deal import Sifting
from dune_model.game.factions.ixian_lots import Replacement, ReplacementOffer
from dune_model.game.factions.missions import Copying, Mission
from dune_model.game.factions.richese_lots import Announcing, Picking
from dune_model.game.factions.strikes import Strike
from dune_model.game.factions.terror import EXTORTED, GRUMMANS_INCOME, GrummanOffer, Planting, PlantingOffer
from dune_model.game.factions.terror_cards import Robbery
from dune_model.game.factions.terror_forces import Stalking
from dune_model.game.factions.tleilaxu import TanksIncome
from dune_model.game.geography import BLOW_SIZE, INCOME
from dune_model.game.modules import TRIBUTE, Tech
from dune_model.game.phases import aftermath, setup
from dune_model.game.phases.bidding import BiddingOpens, Dealing
from dune_model.game.phases.charity import CHARITY, CharityIncome, Claiming, SureCharity
from dune_model.game.phases.collection import GIEDI_PRIME_BONUS, Collecting, SharedIncome, Splitting, Tribute
from dune_model.game.phases.lots import BlackMarket, CacheLotDue, Declaration, FilterDue, RowDue
from dune_model.game.phases.mentat_pause import Errand, MentatPause, Scheming
from dune_model.game.phases.revival import Reviving
from dune_model.game.phases.rewards import BattleIncome
from dune_model.game.phases.setup import DealingCards, SettingUp
from dune_model.game.phases.spice_blow import Blowing, Blown
from dune_model.game.phases.turn import Closing
from dune_model.game.records.bidding import Origin
from dune_model.game.records.desert import Pile
from dune_model.game.records.entry import AMBASSADORS_DRAWN, Terror, Terrors
from dune_model.game.roster import DISCS_OF, FORCES_EACH, STRENGTH
from dune_model.game.state import LAST_TURN, Game, Phase
from dune_model.invariants.lemmas.stages import STAGE, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, Summary, claim, value

SEATS, CARDS = len(Faction), len(Card)
#: More than the highest bid, and all that goes with it.
ROOM = 2000
#: The most that a leader's death pays.
A_LEADER = max(STRENGTH.values())
#: The most that a card brings on its way to the pile: a Ghola's leader, and Tleilaxu's spice. A token brings no more.
A_CARD = A_LEADER + 1
#: Harkonnen's bonus and the replacement for an ally of the Ixians.
A_LOT = 2 * A_CARD
A_ROW = (MOST_SEATS + 1) * (A_CARD + A_LOT)
A_DEAL = 2 * (SEATS + 1) * A_CARD
#: Doubled by Sandtrout, and again by a Harvester.
A_BLOW = 4 * max(BLOW_SIZE.values())
#: Inflated, and with a low homeworld's relief.
A_CLAIM = 2 * CHARITY + 1
CHOAMS_INCOME = (2 * SEATS + 1) * A_CLAIM
A_COLLECTION = 2 * sum(INCOME.values()) + sum(TRIBUTE.values())
A_STACKED_TERROR = GRUMMANS_INCOME + A_CARD
AFTER_COLLECTION = GIEDI_PRIME_BONUS + A_STACKED_TERROR
ERRANDS = len(Errand) * A_CARD
EMBASSIES = (AMBASSADORS_DRAWN + 1) * A_CARD
FREE_REVIVALS = SEATS * FORCES_EACH
DISCS_EACH = max(map(len, DISCS_OF.values()))
BOUNTIES = A_LEADER * DISCS_EACH * SEATS
#: The tokens whose effect brings spice, a card or a leader.
RICH_AMBASSADORS = Factions.of(EMPEROR, IXIANS, RICHESE, TLEILAXU, BENE_GESSERIT)
RICH_TERRORS = Terrors.of(Terror.ASSASSINATION, Terror.EXTORTION, Terror.ROBBERY)

#: What the frames may have the bank pay, or put on account. Any phase may close with Ambassadors.
CREDIT = Summary(EMBASSIES)


def owing(below: int, more: int) -> int:
    """A proof does not know that the frames which it cannot see owe at least nothing."""
    return max(0, below) + more


def _owes(amount: int, frames: object) -> None:
    @CREDIT.case
    def case(below: int, frame: frames) -> int:  # type: ignore[valid-type]
        return owing(below, amount)


_owes(A_CARD, DrawingCard | Bonus | DivertedBonus | BonusDraw | ReplacementOffer | Replacement)
_owes(A_CARD, Copying | IxiansBenefit | RichesesBenefit | TleilaxusBenefit)
_owes(A_CARD, PlantingOffer | Planting | Stalking | Robbery)
_owes(A_STACKED_TERROR, GrummanOffer)
_owes(EMBASSIES, EmbassyOffer | Embassy)
_owes(A_LOT, BiddingOpens | BlackMarket)
_owes(A_CLAIM, SureCharity)
_owes(CHOAMS_INCOME, CharityIncome)
_owes(FREE_REVIVALS, Reviving)
_owes(ERRANDS, MentatPause)


@CREDIT.case
def _closing(below: int, frame: Closing) -> int:
    return EMBASSIES if frame.tokens_due else 0


@CREDIT.case
def _setting_up(below: int, frame: SettingUp) -> int:
    return owing(below, A_DEAL * (int(setup.Chore.CARDS in frame.due) + int(setup.Chore.SECOND_CARD in frame.due)))


@CREDIT.case
def _first_cards(below: int, frame: DealingCards) -> int:
    return owing(below, A_CARD * (1 + int(frame.gets_another) + 2 * len(frame.left)))


@CREDIT.case
def _blowing(below: int, frame: Blowing) -> int:
    return owing(below, 2 * A_BLOW if frame.pile is Pile.A else A_BLOW)


@CREDIT.case
def _blown(below: int, frame: Blown) -> int:
    return owing(below, A_BLOW if frame.pile is Pile.A else 0)


@CREDIT.case
def _amount(below: int, frame: HarvesterWindow | TanksIncome | SharedIncome | Tribute) -> int:
    return owing(below, frame.amount)


@CREDIT.case
def _claiming(below: int, frame: Claiming) -> int:
    return owing(below, A_CLAIM * (SEATS - len(frame.passed)))


@CREDIT.case
def _drawing_lots(below: int, frame: Dealing | Sifting) -> int:
    return owing(below, (A_CARD + A_LOT) * frame.left)


@CREDIT.case
def _posting(below: int, frame: Posting) -> int:
    return owing(below, EMBASSIES - A_CARD * (frame.price - 1))


@CREDIT.case
def _mission(below: int, frame: Mission) -> int:
    return owing(below, A_CARD * int(frame.ambassador in RICH_AMBASSADORS))


@CREDIT.case
def _strike(below: int, frame: Strike) -> int:
    return owing(below, A_CARD * int(frame.terror in RICH_TERRORS))


@CREDIT.case
def _collecting(below: int, frame: Collecting) -> int:
    return owing(below, A_COLLECTION * len(frame.left) + AFTER_COLLECTION)


@CREDIT.case
def _splitting(below: int, frame: Splitting) -> int:
    return owing(below, frame.gathered)


@CREDIT.case
def _scheming(below: int, frame: Scheming) -> int:
    return owing(below, A_CARD * len(frame.due))


@value
class Prospects:
    is_before_the_row: bool = False
    is_before_a_cache_lot: bool = False
    #: CHOAM has yet to get its part of a battle's support.
    income_due: bool = False
    twice: bool = False


PROSPECTS = Summary(Prospects())


@PROSPECTS.case
def _before_the_row(
    below: Prospects, frame: BiddingOpens | BlackMarket | Declaration | Announcing | RowDue | FilterDue
) -> Prospects:
    return Prospects(is_before_the_row=True)


@PROSPECTS.case
def _before_a_cache_lot(below: Prospects, frame: CacheLotDue | Picking) -> Prospects:
    return Prospects(is_before_a_cache_lot=True)


@PROSPECTS.case
def _aftermath(below: Prospects, frame: aftermath.Aftermath) -> Prospects:
    return Prospects(income_due=aftermath.Chore.INCOME in frame.left)


@PROSPECTS.case
def _income(below: Prospects, frame: BattleIncome) -> Prospects:
    return Prospects(below.is_before_the_row, below.is_before_a_cache_lot, True, below.twice or below.income_due)


def spice_in_play(game: Game) -> int:
    return game.board.spice.total() + sum(game.spice[faction] + game.board.escrow[faction] for faction in Faction)


def in_cards(game: Game) -> int:
    auction = game.auction
    prospects = PROSPECTS.of(game.stack)
    is_cache_lot = auction.origin is Origin.CACHE or prospects.is_before_a_cache_lot
    comes_first = auction.origin is Origin.BLACK_MARKET or (is_cache_lot and not auction.cache_lot_is_last)
    lots = int(game.lot is not None) + len(game.row) + len(game.backroom.sifted) + len(game.backroom.cache)
    row = A_ROW if prospects.is_before_the_row or comes_first else 0
    return row + A_LOT * lots + A_CARD * (2 * CARDS - len(game.discard) - len(game.deck.middle))


def in_tokens(game: Game) -> int:
    tokens = sum(int(game.intrigue.posts[ambassador] is not None) for ambassador in RICH_AMBASSADORS)
    tokens += sum(int(game.plots.lairs[terror] is not None) for terror in RICH_TERRORS)
    return A_CARD * tokens + EXTORTED * int(game.intrigue.extortion_due)


def in_bonuses(game: Game) -> int:
    """TLX-4, HWC-7."""
    free_revivals = FREE_REVIVALS - sum(game.commerce.revived_free[faction] for faction in Faction)
    return free_revivals + GIEDI_PRIME_BONUS * int(not game.blow.giedi_prime_paid)


def in_battles(game: Game) -> int:
    """Leaders count only in Battle, since Tleilaxu can revive any number of them."""
    battle = game.battle
    support = battle.shown[battle.aggressor].support + battle.shown[battle.defender].support
    dead = sum(len(game.courts[faction].dead & DISCS_OF[faction]) for faction in Faction)
    bounties = BOUNTIES - A_LEADER * dead if game.phase is Phase.BATTLE else 0
    return bounties + (support if PROSPECTS.of(game.stack).income_due and not battle.callers else 0)


#: What each phase puts on account as it opens.
OPENS_WITH = dict.fromkeys(Phase, 0) | {
    Phase.SETUP: 2 * A_DEAL,
    Phase.SPICE_BLOW: 2 * A_BLOW,
    Phase.CHARITY: SEATS * A_CLAIM + CHOAMS_INCOME,
    Phase.BIDDING: A_LOT + A_ROW,
    Phase.REVIVAL: FREE_REVIVALS,
    Phase.COLLECTION: SEATS * A_COLLECTION + AFTER_COLLECTION,
    Phase.MENTAT_PAUSE: ERRANDS,
}
#: All that it takes to pass into each phase from the one before.
COSTS = {
    phase: SEATS * len(Tech) + EMBASSIES + OPENS_WITH[phase] + (BOUNTIES if phase is Phase.BATTLE else 0)
    for phase in list(Phase)[1:]
}
A_TURN = sum(COSTS.values())
REST_OF_TURN = {phase: sum(COSTS[later] for later in list(Phase)[phase.index + 1 :]) for phase in Phase}


def in_phases(game: Game) -> int:
    opening = OPENS_WITH[game.phase] if STAGE.of(game.stack) is Stage.OPENING else 0
    return opening + REST_OF_TURN[game.phase] + A_TURN * (LAST_TURN - game.turn)


def wealth(game: Game) -> int:
    """No step raises it."""
    on_account = owing(CREDIT.of(game.stack), 0) + in_cards(game) + in_tokens(game) + in_bonuses(game)
    return spice_in_play(game) + on_account + in_battles(game) + in_phases(game)


@SPECIFICATION.lemma(Family.CONSERVATION)
def the_bank_pays_only_so_much(game: Game) -> None:
    """The spice in play, with all that the bank can still come to pay, fits in one count."""
    claim(not PROSPECTS.of(game.stack).twice, "CHOAM has two incomes from one battle")
    claim(wealth(game) <= MOST_SPICE - ROOM, "the game can come to hold too much spice")


@SPECIFICATION.lemma(Family.CONSERVATION, follows=True)
def spice_has_room_to_grow(game: Game) -> None:
    """No count comes near enough to its cap for one payment to pass it."""
    claim(spice_in_play(game) <= MOST_SPICE - ROOM, "there is too much spice in play")
    claim(game.board.spice.total() <= MOST_SPICE - ROOM, "there is too much spice on the board")
    for faction in Faction:
        claim(game.spice[faction] <= MOST_SPICE - ROOM, "a faction has too much spice")
