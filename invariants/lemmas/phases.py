"""The stack is lawful, and says what the flat fields say."""

from dune_model.game.cards.truthtrance import Trance
from dune_model.game.choices import Query, Topic
from dune_model.game.components import GUILD, Faction
from dune_model.game.state import MOST_PROMISES, Game, Phase
from dune_model.game.uses import SPECIAL, Use, Uses
from dune_model.invariants.lemmas.fields import MOVING, REVIVING, SENSIBLE, TIMING
from dune_model.invariants.lemmas.stack import PENDING, POWER_OF, SHIPMENT, SPICE_BLOW, Stage, Stages, run_of
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.PROGRESS)
BETWEEN_PHASES = Stages.of(Stage.ENDED, Stage.OPENING)
_OWN_STAGES = {
    Phase.SETUP: Stages.of(Stage.SETUP),
    Phase.STORM: Stages.of(Stage.STORM_DUE, Stage.STORM_PASSES, Stage.CLOSING),
    Phase.SPICE_BLOW: SPICE_BLOW,
    Phase.CHARITY: Stages.of(Stage.CLOSING),
    Phase.BIDDING: run_of(Stage.DEALING, Stage.DELIVERY),
    Phase.REVIVAL: Stages.of(Stage.REVIVING),
    Phase.SHIPMENT: SHIPMENT,
    Phase.BATTLE: run_of(Stage.BETWEEN_BATTLES, Stage.BATTLE_ENDS),
    Phase.COLLECTION: Stages.of(Stage.COLLECTING),
    Phase.MENTAT_PAUSE: Stages.of(Stage.MENTAT_PAUSE),
}
STAGES_OF = {phase: _OWN_STAGES[phase] | BETWEEN_PHASES for phase in Phase}
ON_AUCTION, MOVERS_TURN = run_of(Stage.BIDDING, Stage.DELIVERY), run_of(Stage.SHIPPING, Stage.MOVING)


@lemma
def frames_are_lawful(game: Game) -> None:
    """Each frame sits where a rule puts it, in its own phase."""
    pending = PENDING.of(game.stack)
    claim(pending.lawful, "a frame sits where no rule puts it")
    claim(SENSIBLE.of(game.stack), "an intent could not have been declared")
    claim((pending.stage is Stage.ENDED) == (game.paused or bool(game.winners)), "the stack and the game end apart")
    claim(pending.stage in STAGES_OF[game.phase], "a frame belongs to another phase")
    claim(game.kull_declared == (Use.CANCEL_KULL in pending.abilities), "a declared Kull has no frame")
    is_countered = Use.CANCEL_KULL in pending.played or pending.counter_cancelled
    claim(game.kull_declared or not is_countered, "a Kull is countered that was not declared")
    claim(Use.EXCHANGE not in pending.abilities or game.phase is Phase.BIDDING, "an exchange is out of its phase")
    claim(Use.SUMMON not in pending.abilities or game.phase is Phase.SPICE_BLOW, "a summons is out of its phase")
    for use in SPECIAL:
        claim(use not in pending.played or POWER_OF[use] in game.special_karama_used, "a special Karama is not marked")


@lemma
def frames_match_the_auction(game: Game) -> None:
    """There is a lot just while it is bid for, paid for or delivered."""
    auction = game.auction
    stage = PENDING.of(game.stack).stage
    if stage in ON_AUCTION:
        claim(game.lot is not None and auction.opener is not None, "an auction has no lot")
        claim(stage is Stage.BIDDING or auction.leader is not None, "a sale has no buyer")
    else:
        claim(game.lot is None and auction.leader is None, "a lot is up between auctions")
        claim(not auction.defaulted and not auction.peeked, "the last lot has left a mark")
        claim(stage in (Stage.DEALING, Stage.BETWEEN_LOTS) or not game.row, "a row is left over")


@lemma
def frames_match_the_traffic(game: Game) -> None:
    """There is a mover just during its turn, and a fee or a rate card only until it has shipped."""
    traffic = game.traffic
    stage = PENDING.of(game.stack).stage
    claim(traffic.mover is (MOVING.of(game.stack).mover if stage in MOVERS_TURN else None), "the mover has no turn")
    claim(traffic.fee == 0 or stage is Stage.IN_TRANSIT, "a fee is due on no shipment")
    claim((traffic.rate_card is None) == (traffic.rate_by is None), "a rate card has no owner")
    claim(traffic.rate_card is None or stage in (Stage.SHIPPING, Stage.IN_TRANSIT), "a rate card is left over")


@lemma
def turns_go_to_those_who_are_due(game: Game) -> None:
    """Revivers are seated, the Guild chooses only while it and another have yet to go, and a long march is a move."""
    pending = PENDING.of(game.stack)
    seated = game.table.seated
    turn = REVIVING.of(game.stack)
    claim(pending.stage is not Stage.REVIVING or turn.left.plus(turn.reviver) <= seated, "a reviver is not seated")
    left = seated - game.traffic.done
    if TIMING.of(game.stack):
        claim(GUILD in left and bool(left.minus(GUILD)), "the Guild has no choice of when to go")
    claim(Use.CANCEL_RANGE not in pending.abilities or MOVING.of(game.stack).moves > 0, "a march is one move too many")


@lemma
def nothing_is_left_over(game: Game) -> None:
    """Worms, pledges and the Emperor's patronage last no longer than their occasions."""
    pending = PENDING.of(game.stack)
    blow = game.blow
    if pending.stage not in SPICE_BLOW:
        claim(not blow.aside and not blow.nexus_due, "a worm is left over")
        claim(blow.rides.total() == 0 and not blow.rides.held(), "a ride is left over")
    is_patron = bool(pending.abilities & Uses.of(Use.CANCEL_GIFT, Use.CANCEL_PAID_REVIVAL))
    claim(is_patron or game.patronage == 0, "the Emperor has set spice aside for nothing")
    is_idle = pending.stage in BETWEEN_PHASES or pending.stage is Stage.MENTAT_PAUSE
    claim(not (is_idle and game.promises), "a promise has outlived its phase")
    may_pledge = not is_idle and game.phase in (Phase.BIDDING, Phase.SHIPMENT)
    for faction in Faction:
        claim(game.pledged[faction] == 0 or (may_pledge and faction in game.table.seated), "a pledge is left over")


def is_whole(query: Query) -> bool:
    if query.topic is Topic.WILL_PLAY:
        return query.kind is not None
    if query.topic is Topic.WILL_LEAD_WITH:
        return query.leader is not None
    return query.topic is not Topic.WILL_SHIP_TO or query.territory is not None


@lemma
def promises_name_their_subjects(game: Game) -> None:
    """A promise, or the question that asks for one, says what it is about."""
    for promise in game.promises:
        claim(is_whole(promise.query), "a promise is about nothing")
    if PENDING.of(game.stack).undisturbed and game.stack.top_is(Trance):
        claim(is_whole(game.stack.top(Trance).query), "a question is about nothing")
        claim(len(game.promises) < MOST_PROMISES, "there is no room for the promise")


@lemma
def alliances_are_pairs(game: Game) -> None:
    """An ally is another faction, whose ally is this one."""
    for faction in Faction:
        ally = game.board.ally[faction]
        claim(ally is None or (ally is not faction and game.board.ally[ally] is faction), "an alliance is not a pair")
