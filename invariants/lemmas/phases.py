"""The stack is lawful, and says what the flat fields say."""

from dune_model.game.components import Faction
from dune_model.game.state import MOST_PROMISES, Game, Phase
from dune_model.invariants.decisions import DECISION, About, decision_is_on_top, is_whole
from dune_model.invariants.lemmas.stack import ENTRANTS_ARE_RIVALS, HOME
from dune_model.invariants.lemmas.stages import STAGE, STAGES_OF, Stage
from dune_model.invariants.terms import SPECIFICATION
from dune_model.spec import Family, claim

lemma = SPECIFICATION.lemma(Family.PROGRESS)


@lemma
def frames_are_in_their_phase(game: Game) -> None:
    """The bottom frame belongs to the phase, and the others to that frame."""
    stage = STAGE.of(game.stack)
    claim(stage in STAGES_OF[game.phase], "a frame belongs to another phase")
    claim(stage in HOME.of(game.stack), "a frame sits where no rule puts it")


@lemma
def the_stack_ends_with_the_game(game: Game) -> None:
    """There is a bottom frame for as long as play goes on."""
    has_ended = STAGE.of(game.stack) is Stage.ENDED
    claim(has_ended == (game.paused or bool(game.winners)), "the stack and the game end apart")
    claim(has_ended != bool(game.stack), "the stack has no bottom frame")


@lemma
def nothing_covers_an_open_batch(game: Game) -> None:
    """No frame sits on one that counts on cards which it has not reserved."""
    decision = DECISION.of(game.stack)
    claim(not decision.twice, "a decision that allows no interruption is interrupted")
    if decision.about is not About.NOTHING:
        claim(decision_is_on_top(game), "a decision that allows no interruption is interrupted")


@lemma
def pledges_keep_to_their_phases(game: Game) -> None:
    """Only a seated faction pledges spice, and only for a bid, a shipment or a battle (ALL-4, CHO-9)."""
    may_pledge = game.phase in (Phase.BIDDING, Phase.SHIPMENT, Phase.BATTLE)
    for faction in Faction:
        claim(game.pledged[faction] == 0 or (may_pledge and faction in game.table.seated), "a pledge is left over")


@lemma
def promises_name_their_subjects(game: Game) -> None:
    """A promise, or the question that asks for one, says what it is about."""
    for promise in game.promises:
        claim(is_whole(promise.query), "a promise is about nothing")
    decision = DECISION.of(game.stack)
    if decision.about is About.QUESTION:
        claim(decision.is_whole, "a question is about nothing")
        claim(len(game.promises) < MOST_PROMISES, "there is no room for the promise")


@lemma
def sandtrout_comes_with_the_ix_cards(game: Game) -> None:
    """It waits for a worm only in a game that has it."""
    claim(game.table.ix_cards or not game.blow.sandtrout_waits, "Sandtrout is not in this game")


@lemma
def nobody_sets_off_its_own_token(game: Game) -> None:
    """So an alliance that a token brings about is between two factions."""
    claim(ENTRANTS_ARE_RIVALS.of(game.stack), "a faction has set off its own token")


@lemma
def alliances_are_pairs(game: Game) -> None:
    """An ally is another faction, whose ally is this one."""
    for faction in Faction:
        ally = game.board.ally[faction]
        claim(ally is None or (ally is not faction and game.board.ally[ally] is faction), "an alliance is not a pair")
