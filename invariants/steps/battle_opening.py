"""Who fights whom, and what each is offered before the plans (BAT-1, BAT-2, BAT-3)."""

from dune_model.game.cards.before_plans import RESIDUAL_POISON, AggressorChanged, BattleCards, PoisonDraw, Poisoned
from dune_model.game.cards.sapho import SAPHO
from dune_model.game.components import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    ECAZ,
    EMPEROR,
    FREMEN,
    HEROES,
    IXIANS,
    MORITANI,
    NOBODY,
    Faction,
    Factions,
)
from dune_model.game.events import Discarded, PowerUsed
from dune_model.game.factions.atreides import Foresight, ForesightOffer, Foretelling, Prescience, PrescienceOffer
from dune_model.game.factions.choam_support import AllySupport, SupportOffer
from dune_model.game.factions.duke import AssigningDuke, DukeClaim
from dune_model.game.factions.leader_gap import LeaderGapOffer
from dune_model.game.factions.voice import Voice, VoiceOffer
from dune_model.game.forces import under_storm
from dune_model.game.geography import HOMEWORLDS, POLAR_SINK, REGION, STRONGHOLDS, Locations
from dune_model.game.homeworlds import is_high, natives, occupying_side
from dune_model.game.leaders import LeaderKilled
from dune_model.game.modules import NATIVE_OF, PLACE_OF, World
from dune_model.game.phases.aftermath import NextBattle
from dune_model.game.phases.battle import (
    BattleBegan,
    ChoosingBattle,
    ChoosingLead,
    Leaderless,
    NextAggressor,
    Planning,
    Preparing,
)
from dune_model.game.phases.battle_order import BattleOrder, BattlesReordered
from dune_model.game.phases.turn import Closing
from dune_model.game.roster import DUKE_VIDAL, Leader
from dune_model.game.state import Game, Phase, in_storm_order
from dune_model.game.survivors import survivors
from dune_model.game.uses import Use, Uses
from dune_model.game.windows import Advantage
from dune_model.invariants.steps.battle_terms import (
    fit_to_lead,
    foe_of,
    is_at_stake,
    may_turn_up,
    whose_dial,
    with_ally,
)
from dune_model.invariants.steps.terms import monitor
from dune_model.invariants.terms import fighters_of, free_cards, was_cancelled, was_settled
from dune_model.spec import Log, claim

#: BAT-3.
PREPARATIONS = (
    Use.CANCEL_SARDAUKAR,
    Use.CANCEL_FEDAYKIN,
    Use.CANCEL_FULL_STRENGTH,
    Use.CANCEL_CYBORG_STRENGTH,
    Use.CANCEL_KWISATZ_HADERACH,
    Use.CANCEL_ALLY_SUPPORT,
    Use.CANCEL_VOICE,
    Use.CANCEL_PRESCIENCE,
    Use.LEADER_GAP,
    Use.FORESIGHT,
)


def ready_at(game: Game, faction: Faction) -> Locations:
    """Where it can be made to fight (BAT-1, HOM-6)."""
    places = (fighters_of(game, faction) - under_storm(game.board)).minus(POLAR_SINK)
    for world in game.board.worlds:
        if NATIVE_OF[world] is faction and natives(game.board, world).size() > 0:
            places = places.plus(PLACE_OF[world])
    return places


def facing(game: Game, faction: Faction, enemies: Factions) -> Locations:
    theirs = Locations.none()
    for enemy in enemies:
        theirs |= ready_at(game, enemy)
    found = Locations.none()
    for place in ready_at(game, faction):
        if REGION[place][game.board.storm] & theirs:
            found = found.plus(place)
    return found


def belligerents(game: Game) -> Factions:
    found = NOBODY
    for faction in game.table.seated:
        if facing(game, faction, game.table.seated - with_ally(game, faction)):
            found = found.plus(faction)
    return found


def has_the_initiative(game: Game, faction: Faction, among: Factions) -> bool:
    """BAT-2, RCC-2."""
    if game.battle.goes_first in among:
        return faction is game.battle.goes_first
    last = game.battle.goes_last
    return faction is in_storm_order(game, among if last is None or among == Factions.of(last) else among.minus(last))


def check_order(before: Game, after: Game, log: Log) -> None:
    battle = after.battle
    if before.stack.top_is(NextBattle):
        if belligerents(before):
            is_asked = (
                after.stack.top_is(BattleOrder) if may_turn_up(before, SAPHO) else after.stack.top_is(NextAggressor)
            )
            claim(is_asked, "a battle was left unfought, or Juice of Sapho had the wrong moment")
        else:
            claim(
                after.stack.top_is(Closing) or after.phase is not Phase.BATTLE or after.paused, "a battle has no foes"
            )
            is_rested = all(battle.fought[leader] is None for leader in Leader)
            claim(is_rested and battle.kwisatz_haderach_fought is None, "a leader is tied down beyond the phase")
            claim(battle.goes_first is None and battle.goes_last is None, "Juice of Sapho outlasted the phase")
    if before.stack.top_is(NextAggressor):
        claim(after.stack.top_is(ChoosingBattle), "nobody was asked for the next battle")
        chooser = after.stack.top(ChoosingBattle).aggressor
        claim(has_the_initiative(before, chooser, belligerents(before)), "a faction chooses a battle out of turn")
    for moved in log.of(BattlesReordered):
        claim(SAPHO in free_cards(before, moved.by), "the order changed with no Juice of Sapho to play")
        claim((battle.goes_first is moved.by) == moved.first, "Juice of Sapho put the wrong faction first")
        claim(moved.first or battle.goes_last is moved.by, "Juice of Sapho did not put its player last")
        stays = before.battle.goes_first is moved.by or battle.goes_first is before.battle.goes_first
        claim(moved.first or stays, "going last cost another faction its first place")
    if before.stack.top_is(ChoosingBattle) and after.stack.top_is(ChoosingLead):
        lead = after.stack.top(ChoosingLead)
        pair = with_ally(before, ECAZ)
        area = REGION[lead.at][before.board.storm]
        claim(len(pair) == 2 and lead.foe not in pair, "Ecaz picks a lead with no ally, or against its own side")
        claim(all(bool(ready_at(before, one) & area) for one in pair.plus(lead.foe)), "a lead is picked for absentees")
        claim(before.stack.top(ChoosingBattle).aggressor in pair.plus(lead.foe), "the aggressor is not in its battle")


def is_entitled(game: Game, use: Use) -> bool:
    """Whether a battle that has just begun has a moment for this ability."""
    battle = game.battle
    if use is Use.FORESIGHT:
        return True
    if use is Use.CANCEL_VOICE:  # BEN-3, HWC-2
        is_in_it = bool(with_ally(game, BENE_GESSERIT) & battle.sides)
        return is_in_it and foe_of(game, BENE_GESSERIT) not in occupying_side(game.board, World.WALLACH_IX)
    if use is Use.CANCEL_PRESCIENCE:  # ATR-3, ATR-4
        return bool(with_ally(game, ATREIDES) & battle.sides)
    if use is Use.CANCEL_CYBORG_STRENGTH:
        return battle.forces[IXIANS].elite > 0
    if not game.table.advanced or use in game.denied:
        return False
    if use is Use.CANCEL_SARDAUKAR:  # EMP-4
        meets_fremen = is_at_stake(game, FREMEN) and game.board.ally[EMPEROR] is not FREMEN
        return battle.forces[EMPEROR].elite > 0 and not meets_fremen
    if use is Use.CANCEL_FEDAYKIN:
        return battle.forces[FREMEN].elite > 0
    if use is Use.CANCEL_FULL_STRENGTH:
        return is_at_stake(game, FREMEN)
    if use is Use.CANCEL_ALLY_SUPPORT:
        return game.board.ally[CHOAM] in battle.sides
    return (ECAZ if use is Use.LEADER_GAP else ATREIDES) in battle.sides


def check_entitlements(game: Game, due: Uses) -> None:
    for use in PREPARATIONS:
        claim((use in due) == is_entitled(game, use), "an ability has no moment in this battle, or an undue one")


def check_beginning(before: Game, after: Game, began: BattleBegan) -> None:
    battle = after.battle
    sides = Factions.of(began.aggressor, began.defender)
    is_noted = battle.aggressor is began.aggressor and battle.defender is began.defender and battle.at is began.at
    claim(is_noted and battle.sides == sides, "the battle in hand is not the one that was announced")
    claim(began.defender not in with_ally(before, began.aggressor), "a faction attacks its own side")
    claim(after.weather.dialers == sides, "the last two to use the wheels were not noted for the storm")
    for faction in after.table.seated:
        if is_at_stake(after, faction):
            claim(battle.forces[faction] == survivors(after, faction), "the forces in a battle were miscounted")
    claim(battle.sardaukar_are_free == is_high(before.board, World.SALUSA_SECUNDUS), "Salusa was misread (HWC-4)")
    is_occupied = before.board.occupier[World.SALUSA_SECUNDUS] is not None
    claim(
        (Use.CANCEL_SARDAUKAR in after.denied) == is_occupied, "Sardaukar lose their worth just if Salusa is occupied"
    )
    has_cards = may_turn_up(before, SAPHO) or may_turn_up(before, RESIDUAL_POISON)
    pair = with_ally(before, ECAZ)
    if before.stack.top_is(ChoosingLead):  # ECA-3
        claim(before.stack.top(ChoosingLead).foe in sides, "Ecaz's side fights the wrong foe")
        claim(battle.beside in pair - sides and bool(pair & sides), "Ecaz and its ally do not fight side by side")
        claim(has_the_initiative(before, began.aggressor, sides), "the later faction is the aggressor")
        claim(is_declared(after, ECAZ, Use.CANCEL_OCCUPY), "no Karama could part Ecaz from its ally")
        claim(after.stack.parent_is(BattleCards) == has_cards, "the cards that open a battle had the wrong moment")
    else:
        claim(began.aggressor is before.stack.top(ChoosingBattle).aggressor, "the chooser is not the aggressor")
        claim(all(bool(ready_at(before, side) & battle.field) for side in sides), "a combatant is not in the field")
        are_both_there = all(bool(fighters_of(before, one) & battle.field - HOMEWORLDS) for one in pair)
        claim(not (len(pair) == 2 and bool(pair & sides) and are_both_there), "Ecaz's side had no say in its lead")
        claim(after.stack.top_is(BattleCards) == has_cards, "the cards that open a battle had the wrong moment")
    if after.stack.top_is(Preparing):
        check_entitlements(after, after.stack.top(Preparing).due)
    elif after.stack.parent_is(Preparing):
        check_entitlements(after, after.stack.parent(Preparing).due)


def is_declared(game: Game, owner: Faction, use: Use) -> bool:
    if not game.stack.top_is(Advantage):
        return False
    return game.stack.top(Advantage).owner is owner and game.stack.top(Advantage).purpose is use


def has_its_moment(before: Game, after: Game, use: Use) -> bool:
    if use is Use.CANCEL_VOICE:
        return after.stack.top_is(VoiceOffer) and after.stack.top(VoiceOffer).holder is BENE_GESSERIT
    if use is Use.CANCEL_PRESCIENCE:
        return after.stack.top_is(PrescienceOffer) and after.stack.top(PrescienceOffer).holder is ATREIDES
    if use is Use.FORESIGHT:
        return after.stack.top_is(ForesightOffer) and after.stack.top(ForesightOffer).owner is ATREIDES
    if use is Use.LEADER_GAP:
        return after.stack.top_is(LeaderGapOffer) and after.stack.top(LeaderGapOffer).owner is ECAZ
    if use is Use.CANCEL_KWISATZ_HADERACH:
        return is_declared(after, ATREIDES, use)
    if use is Use.CANCEL_ALLY_SUPPORT:  # CHO-9. Fremen at full strength take no support.
        ally = before.board.ally[CHOAM]
        is_free = ally is None or (whose_dial(before, ally) is FREMEN and Use.CANCEL_FULL_STRENGTH not in before.denied)
        return after.stack.top_is(SupportOffer) != is_free
    owner = EMPEROR if use is Use.CANCEL_SARDAUKAR else IXIANS if use is Use.CANCEL_CYBORG_STRENGTH else FREMEN
    return is_declared(after, owner, use) == any(whose_dial(before, side) is owner for side in before.battle.sides)


def check_preparation(before: Game, after: Game, log: Log) -> None:
    due = before.stack.top(Preparing).due
    for use in PREPARATIONS:
        if use in due:
            claim(has_its_moment(before, after, use), "an ability was not offered in its turn before the plans")
            return
    claim(after.stack.top_is(Planning), "the plans were never asked for")
    for side in before.battle.sides:  # BAT-5
        has_none = not fit_to_lead(before, side) and not before.hands[side] & HEROES
        claim(any(one.by is side for one in log.of(Leaderless)) == has_none, "a lack of leaders was misreported")


def check_opening_cards(before: Game, after: Game, log: Log) -> None:
    """RCC-2, RCC-5."""
    for changed in log.of(AggressorChanged):
        claim(changed.by is before.battle.defender, "Juice of Sapho made an aggressor of one that did not defend")
        claim(SAPHO in free_cards(before, changed.by), "the aggressor changed with no Juice of Sapho to play")
        is_turned = after.battle.aggressor is changed.by and after.battle.defender is before.battle.aggressor
        claim(is_turned, "aggressor and defender did not change places")
    if after.stack.top_is(Poisoned) or after.stack.parent_is(Poisoned):
        victim = (
            after.stack.top(Poisoned).victim if after.stack.top_is(Poisoned) else after.stack.parent(Poisoned).victim
        )
        player = foe_of(before, victim)
        is_played = any(one.by is player and RESIDUAL_POISON in one.shown for one in log.of(Discarded))
        claim(is_played and RESIDUAL_POISON in free_cards(before, player), "the victim's foe played no Residual Poison")


def check_abilities(before: Game, after: Game, log: Log) -> None:
    """What stands takes effect, on the side that it is aimed at."""
    battle = after.battle
    if was_settled(log, Use.CANCEL_VOICE):
        voice = before.stack.top(Voice)
        claim(battle.voiced is foe_of(before, BENE_GESSERIT), "the Voice does not bind the opponent")
        claim(battle.voice is voice.kind and battle.must_play == voice.must_play, "the Voice gave another command")
    if was_settled(log, Use.CANCEL_PRESCIENCE):
        claim(after.stack.top_is(Foretelling), "Prescience stood, and nobody has to answer")
        question = after.stack.top(Foretelling)
        claim(question.teller is foe_of(before, ATREIDES), "Prescience is put to the wrong side")
        claim(question.element is before.stack.top(Prescience).element, "Prescience asks another question")
    if before.stack.top_is(SupportOffer) and after.stack.top_is(AllySupport):
        claim(after.pledged[CHOAM] > 0, "CHOAM funds its ally with nothing")
    if was_cancelled(log, Use.CANCEL_ALLY_SUPPORT):
        claim(after.pledged[CHOAM] == 0, "CHOAM's support outlived a Karama")
    for power in log.of(PowerUsed):
        if power.use is Use.FORESIGHT:
            claim(battle.seals_first is before.stack.top(Foresight).target, "the plan to be foreseen is not first")
        claim(power.use is not Use.LEADER_GAP or battle.adds_leader_gap, "Ecaz's special Karama did nothing")


@monitor
def battles_open_in_order(before: Game, after: Game, log: Log) -> None:
    """Every battle is fought, by the right aggressor, and each ability has its moment and its effect (BAT-3)."""
    if before.phase is not Phase.BATTLE or before.battle.is_revealed:
        return
    if not before.battle.sides:
        check_order(before, after, log)
        for began in log.of(BattleBegan):
            check_beginning(before, after, began)
    elif before.stack.top_is(Preparing):
        check_preparation(before, after, log)
    elif before.stack.top_is(BattleCards):
        check_opening_cards(before, after, log)
    elif before.stack.top_is(Poisoned):
        has_target = bool(fit_to_lead(before, before.stack.top(Poisoned).victim))
        claim(after.stack.top_is(PoisonDraw) == has_target, "Residual Poison is wasted just when no leader can fight")
    elif before.stack.top_is(PoisonDraw):
        exposed = fit_to_lead(before, before.stack.top(PoisonDraw).victim)
        claim(any(death.leader in exposed for death in log.of(LeaderKilled)), "Residual Poison missed its victim")
    else:
        check_abilities(before, after, log)


@monitor
def duke_goes_where_he_is_due(before: Game, after: Game) -> None:
    """As Shipment closes, a free Duke Vidal is for Ecaz's occupier, or else an embattled Moritani (DUK-3, HWC-12)."""
    if before.phase is not Phase.SHIPMENT:
        return
    board = before.board
    if before.stack.top_is(AssigningDuke) and after.stack.top_is(Closing):
        claim(
            after.board.duke in with_ally(before, before.stack.top(AssigningDuke).occupier), "the Duke was not assigned"
        )
    if before.stack.top_is(Closing) and before.stack.top(Closing).tokens_due:
        is_free = DUKE_VIDAL not in board.fallen and not board.duke_is_captive
        occupier = board.occupier[World.ECAZ]
        enemies = before.table.seated - with_ally(before, MORITANI)
        fronts = facing(before, MORITANI, enemies) - facing(before, MORITANI, enemies & Factions.of(ECAZ))
        is_earned = occupier is None and board.duke is not MORITANI and len(fronts & STRONGHOLDS) >= 2
        claim(after.stack.top_is(DukeClaim) == (is_free and is_earned), "Moritani's claim on the Duke was misjudged")
        is_shared = occupier is not None and board.ally[occupier] is not None
        claim(after.stack.top_is(AssigningDuke) == (is_free and is_shared), "the occupier's say was misjudged")
        is_taken = is_free and occupier is not None and not is_shared
        claim(after.board.duke is (occupier if is_taken else board.duke), "the Duke is with the wrong faction")
