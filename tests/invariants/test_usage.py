"""What `play` counts as a use."""

from itertools import pairwise

from support.table import Table


def counted(table):
    steps = pairwise(stop.position.game for stop in table.walk.stops)
    return {(census, one.id) for step in steps for census, one in table.walk.judge.count(*step)}


def attempt(choam):
    table = Table("guild choam", hands={"choam": [choam], "guild": ["karama-1"]}).draw("lasgun")
    return table.play("guild", "buy-with-karama", card="karama-1")


def test_a_karama_that_goes_through_is_used_with_its_purpose():
    used = counted(attempt("shield-1").passes("choam"))
    assert used == {("cards", "karama-1"), ("karama-uses", "purchase"), ("abilities", "purchase")}


def test_a_karama_that_kull_stops_is_not_used_and_kull_is():
    used = counted(attempt("ix-kull-wahad").play("choam", "declare-kull").passes("guild"))
    assert used == {("cards", "ix-kull-wahad"), ("abilities", "cancel-kull")}


def test_a_card_that_is_sold_is_not_used():
    table = Table("guild choam", hands={"choam": ["kulon"]}, phase="collection", card_sets=["base"])
    table.skip_to("market").play("choam", "sell", card="kulon").passes("guild")
    assert table.is_discarded("kulon") and counted(table) == {("abilities", "cancel-sale")}
