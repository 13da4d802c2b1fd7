"""The Truthtrance questions that a bot asks while another seat decides. Those before its own plan are in battles.py."""

from dune_model.game.bots.mind import Mind
from dune_model.game.bots.orders import NOTHING, Do, Order
from dune_model.game.bots.plans import opponent
from dune_model.game.choices import Kind
from dune_model.game.components import BENE_GESSERIT, TRUTHTRANCES, Card
from dune_model.game.geography import STRONGHOLDS, TERRITORY
from dune_model.game.questions import Question
from dune_model.game.records.battle import Battle
from dune_model.game.records.traffic import Traffic
from dune_model.game.roster import LEADERS_OF
from dune_model.game.state import Phase
from dune_model.game.views import View


def about_shipment(me: Mind, card: Card, traffic: Traffic) -> Order:
    waiting = me.rivals - traffic.shipped
    if not waiting or not me.chance(4, 15):
        return NOTHING
    faction = me.any_faction(5, waiting)
    if me.chance(7, 30):
        return Order(Do.ASK_WILL_SHIP_TO, card=card, faction=faction, territory=TERRITORY[me.any_place(6, STRONGHOLDS)])
    return Order(Do.ASK_WILL_SHIP, card=card, faction=faction, least=1 + me.roll(6, 4))


def about_secrets(me: Mind, card: Card) -> Order:
    faction = me.any_faction(5, me.rivals)
    if faction is BENE_GESSERIT and me.chance(6, 50):
        return Order(Do.ASK_PREDICTED_FACTION, card=card, faction=me.seat)
    if faction is BENE_GESSERIT:
        return Order(Do.ASK_PREDICTED_TURN, card=card, turn=me.turn)
    if me.chance(6, 30):
        return Order(Do.ASK_CARD, card=card, faction=faction, named=Card.LASGUN)
    if me.chance(7, 50):
        return Order(Do.ASK_KIND, card=card, faction=faction, kind=Kind.POISON_WEAPON)
    return Order(Do.ASK_SPICE, card=card, faction=faction, least=1 + me.roll(8, 10))


def ask(me: Mind, view: View, traffic: Traffic, battle: Battle) -> Order:
    cards = me.cards & TRUTHTRANCES
    if not cards or not me.rivals:
        return NOTHING
    if view.phase is Phase.SHIPMENT:
        return about_shipment(me, cards.first(), traffic)
    if view.prompt.question is Question.PLAN and me.seat in battle.sides and opponent(me, battle) not in battle.sealed:
        other = opponent(me, battle)
        return Order(Do.ASK_WILL_LEAD_WITH, card=cards.first(), faction=other, suspect=LEADERS_OF[other].first())
    return about_secrets(me, cards.first()) if me.has_whim() and me.chance(4, 5) else NOTHING
