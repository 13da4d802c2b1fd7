from support.table import SPECTATOR, Table, rules

MIRROR, BURNER, SEMUTA = "richese-mirror-weapon", "richese-stone-burner", "richese-semuta-drug"
FULL = ["shield-1", "shield-2", "shield-3", "shield-4"]


def announced(factions="richese guild fremen", *, first=True, **setup):
    table = Table(factions, **{"lots": 6, "card_sets": ["base"]} | setup)
    return table.skip_to("announce-lot").play("richese", "announce-lot", first=first)


def cache_lot(method, factions="richese guild fremen", **setup):
    table = announced(factions, **setup).play("richese", "pick-lot", card=MIRROR)
    return table.play("richese", "choose-method", method=method)


def on_offer(method, factions="richese guild fremen", card="lasgun", hands=None, **setup):
    table = Table(factions, hands={"richese": [card]} | (hands or {}), **{"lots": 6} | setup)
    return table.play("richese", "offer-card", card=card, method=method)


def row_length(table):
    return table.skip_to("bid").view(None).row_size + 1


@rules("RIC-1", "RIC-2", "RIC-3", "BID-3", "SEE-20")
def test_once_around_gives_each_one_turn_and_pays_richese():
    table = cache_lot("once-around", "richese guild emperor")
    assert table.view(None).lot.id == MIRROR
    table.play("guild", "bid", amount=1).play("emperor", "bid", amount=2).passes("richese")
    assert (table.hand("emperor"), table.spice("emperor"), table.spice("richese")) == ({MIRROR}, 8, 7)
    assert row_length(table) == 2


@rules("RIC-2", "RIC-3", "EMP-1")
def test_richese_picks_the_direction_bids_last_and_pays_the_emperor():
    table = cache_lot("once-around-back", "richese guild emperor")
    table.passes("emperor").play("guild", "bid", amount=1).play("richese", "bid", amount=2).stands("income")
    assert (table.hand("richese"), table.spice("richese"), table.spice("emperor")) == ({MIRROR}, 3, 12)


@rules("RIC-2", "KAR-5")
def test_no_karama_buys_or_backs_a_cache_lot():
    table = cache_lot("once-around", hands={"guild": ["karama-1"]})
    assert table.refusal("guild", "bid", amount=6) == "cannot-fund"
    assert table.refusal("guild", "buy-with-karama", card="karama-1") == "no-such-use"


@rules("RIC-2")
def test_an_unwanted_lot_is_kept_if_it_fits_or_else_removed():
    kept = cache_lot("once-around").passes("guild fremen richese").play("richese", "keep-lot")
    assert (kept.hand("richese"), kept.spice("richese")) == ({MIRROR}, 5)
    full = cache_lot("once-around", hands={"richese": FULL}).passes("guild fremen")
    assert full.refusal("richese", "keep-lot") == "hand-full"
    assert [card.id for card in full.play("richese", "remove-lot").game.out_of_game] == [MIRROR]


@rules("RIC-4", "SEE-21", "INF-16")
def test_sealed_bids_stay_secret_and_a_tie_goes_by_storm_order():
    low, high = (cache_lot("silent", storm=5).play("guild", "seal-bid", amount=amount) for amount in (0, 2))
    assert low.told_apart_by(high) == {"guild"}
    assert high.refusal("fremen", "seal-bid", amount=4) == "cannot-fund"
    assert high.refusal("guild", "bribe", faction="fremen", spice=1) == "cannot-interrupt"
    high.play("richese", "seal-bid", amount=1).play("fremen", "seal-bid", amount=2)
    assert (high.hand("fremen"), high.spice("guild"), high.spice("richese")) == ({MIRROR}, 5, 7)


@rules("RIC-1", "BID-8")
def test_a_last_lot_runs_after_the_row_goes_back():
    table = announced(first=False)
    assert row_length(table) == 2
    table.passes("richese guild fremen")
    assert (table.asked, len(table.game.deck.top)) == ("pick-lot", 2)


@rules("RIC-1")
def test_a_cancelled_cache_lot_leaves_the_row_whole():
    table = Table("richese guild fremen", lots=6, hands={"guild": ["karama-1"]}).cancel("guild", "cache-lot")
    assert (row_length(table), table.view("richese").leeway.stock.cache_size) == (3, 10)


@rules("RIC-6", "INF-14", "ATR-1", "HAR-2")
def test_a_black_market_sale_shortens_the_row_and_moves_the_opener_on():
    table = on_offer("ordinary", "richese harkonnen atreides").stands("black-market").stands("peek")
    assert {seat for seat in ("richese", "harkonnen", "atreides") if table.view(seat).lot} == {"richese", "atreides"}
    table.play("harkonnen", "bid", amount=2).passes("atreides").stands("bonus").draw("hajr")
    assert (table.hand("harkonnen"), table.spice("richese")) == ({"lasgun", "hajr"}, 7)
    table.skip_to("announce-lot").play("richese", "announce-lot", first=False)
    assert (row_length(table), table.waiting) == (1, {"atreides"})


@rules("RIC-6")
def test_richese_keeps_a_card_that_is_unsold_or_stopped():
    unsold = on_offer("once-around").stands("black-market").passes("guild fremen")
    stopped = on_offer("silent", hands={"guild": ["karama-1"]}).cancel("guild", "black-market")
    stopped.skip_to("cancel-cache-lot")
    assert unsold.hand("richese") == stopped.hand("richese") == {"lasgun"}
    assert Table("richese guild", game="basic", hands={"richese": ["lasgun"]}).asked == "cancel-cache-lot"


@rules("SEMUTA-10")
def test_semuta_on_offer_cannot_be_used_and_its_window_looks_the_same():
    def window(card, other):
        hands = {"guild": ["karama-1"], "fremen": [other]}
        return on_offer("silent", card=card, hands=hands).cancel("guild", "black-market")

    offered, elsewhere = window(SEMUTA, BURNER), window(BURNER, SEMUTA)
    assert (offered.asked, offered.waiting) == ("semuta", {"richese", "fremen"})
    assert offered.refusal("richese", "play-semuta") == "not-playable"
    assert not offered.told_apart_by(elsewhere) & {"guild", SPECTATOR}


def purchase(factions, wanted=BURNER, hands=None, **setup):
    table = Table(factions, hands={"richese": ["karama-1", *FULL[:3]]} | (hands or {}), **setup)
    return table.play("richese", "buy-from-cache", card="karama-1", wanted=wanted)


@rules("RIC-9", "INF-13")
def test_the_special_karama_buys_an_unseen_card_into_a_full_hand():
    table, other = (purchase("richese emperor", wanted).passes("emperor") for wanted in (BURNER, MIRROR))
    assert (table.hand("richese"), table.spice("richese"), table.spice("emperor")) == ({BURNER, *FULL[:3]}, 2, 13)
    assert table.told_apart_by(other) == {"richese"}
    poor = Table("richese guild", hands={"richese": ["karama-1"]}, spice={"richese": 2})
    assert poor.refusal("richese", "buy-from-cache", card="karama-1", wanted=BURNER) == "no-such-use"


@rules("RIC-9", "KULL-1", "KULL-4")
def test_kull_stops_the_purchase_before_anything_is_paid():
    table = purchase("richese choam", hands={"choam": ["ix-kull-wahad"]})
    table.play("choam", "declare-kull").skip_to("black-market")
    assert (table.spice("richese"), "karama-1" in table.hand("richese")) == (5, True)
    assert not table.game.special_karama_used


@rules("RIC-9", "KULL-6")
def test_a_purchase_that_can_no_longer_be_paid_for_costs_nothing():
    table = purchase("richese choam").play("richese", "bribe", faction="choam", spice=3).passes("choam")
    assert (table.asked, table.spice("richese"), "karama-1" in table.hand("richese")) == ("black-market", 2, True)


@rules("RIC-2", "RIC-8", "GEN-6")
def test_richese_can_give_a_card_away_to_make_room_for_an_unwanted_lot():
    hands = {"richese": [*FULL[:3], BURNER]}
    table = cache_lot("once-around", hands=hands, alliances=[["richese", "guild"]]).passes("guild fremen")
    table.play("richese", "give-card", card=BURNER).play("richese", "keep-lot")
    assert (table.hand("richese"), table.hand("guild")) == ({*FULL[:3], MIRROR}, {BURNER})
