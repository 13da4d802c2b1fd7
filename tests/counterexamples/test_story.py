from pathlib import Path

from dune_model.counterexamples.fixture import BUNDLED, read_fixture
from dune_model.findings import replay_fixture
from dune_model.game.cards import kull


def story(name):
    return replay_fixture(read_fixture(BUNDLED / f"{name}.json")).result.story


def test_a_leak_names_the_secret_the_difference_and_the_line():
    lines = story("ruling-auto-pass")
    assert lines[0] == "A spectator can tell whether CHOAM holds Shield or Kull Wahad, by who is waited for."
    assert lines[-3].split() == ["waiting", "for", "nobody", "CHOAM", "<-", "differs"]
    file, _, number = lines[-1].removeprefix("Decided at ").rstrip(".").partition(":")
    assert file == "game/cards/kull.py"
    assert "KULL_WAHAD in unreserved" in Path(kull.__file__).read_text().splitlines()[int(number) - 1]


def test_a_double_payment_shows_both():
    payments = [line.strip() for line in story("resumed-purchase-pays-again") if " pays " in line]
    assert payments == ["> CHOAM pays the bank 1 (lot)", "> CHOAM pays Emperor 1 (lot)"]
