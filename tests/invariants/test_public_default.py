"""What a winner gives away by defaulting, found by taking parts out of what the policy lets it attest."""

import attrs
import pytest

from dune_model.invariants.dune import MODEL
from dune_model.invariants.secrecy.bidding import can_pay, cannot_settle
from dune_model.invariants.terms import can_play_karama
from dune_model.spec.pairing import Pairing
from dune_model.spec.properties import OPTIONS
from dune_model.spec.scenario import Scope
from support.table import Table, rules


def winner(spice, other_card):
    """Guild has bid 1, and then spent a Karama in plain view."""
    setup = {"spice": {"guild": spice}, "hands": {"guild": ["karama-1", other_card]}}
    table = Table("guild emperor fremen", alliances=[["emperor", "fremen"]], **setup).draw("hajr")
    table.play("guild", "bid", amount=1).skip_to("pay").play("emperor", "give-spice", spice=1)
    return table.cancel("guild", "gift").game


def nothing():
    return True


def holds_a_karama(game, by):
    return can_play_karama(game, by)


@rules("KULL-14", "SEE-34")
@pytest.mark.parametrize(
    ("attested", "unaccounted"),
    [(nothing, {"spice", "karama"}), (can_pay, {"karama"}), (holds_a_karama, {"spice"}), (cannot_settle, set())],
)
def test_a_default_shows_too_little_spice_and_no_karama(attested, unaccounted):
    pairing, spectator = Pairing(MODEL), MODEL.rules.seats.none()
    step = next(step for step in pairing.steps if step.name == "payment.default")
    policy = pairing.steps[step]
    pairing.steps[step] = attrs.evolve(policy, attests=attrs.evolve(policy.attests, function=attested))
    defaulter, leaked = winner(0, "shield-1"), set()
    for secret, other in {"spice": winner(1, "shield-1"), "karama": winner(0, "karama-2")}.items():
        assert pairing.knowledge(defaulter, spectator) == pairing.knowledge(other, spectator)
        if any(pairing.leaks(defaulter, other, spectator, Scope({"amount": 1, "spice": 1}), OPTIONS)):
            leaked.add(secret)
    assert leaked == unaccounted
