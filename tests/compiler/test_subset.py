"""Code outside the rule language is refused with its file, line and repair."""

import pytest

from dune_model.compiler.program import compile_model
from dune_model.spec.errors import ModelError
from support.models import load_source
from support.programs import FOOTER, HEADER, HELPERS

STEP = "@action\ndef step(frame: Plain, game: Game, by: Seat) -> None:\n"
GUARD = "require(game.flag, No.FIRST)"


def compiled(tmp_path, body, more=""):
    source = HEADER + HELPERS + more + "\n" + STEP + "".join(f"    {line}\n" for line in body.split("\n")) + FOOTER
    with pytest.raises(ModelError) as refused:
        compile_model(load_source(tmp_path, source).MODEL)
    return source.splitlines(), str(refused.value)


@pytest.mark.parametrize(
    ("body", "repair"),
    [
        ("while game.flag:  # here\n    pass", "range(bound)"),
        (f"game.small = 1\n{GUARD}  # here", "above the first change"),
        (f"if game.flag:\n    take(game)\n{GUARD}  # here", "above the first change"),
        (f"for seat in Seat:  # here\n    {GUARD}\n    game.small = 1", "later round"),
        (f"for seat in Seat:\n    if game.flag:\n        take(game)\n        break\n{GUARD}  # here", "first change"),
        ("game.seat = game.maybe  # here", "known()"),
        ("one = game.maybe\nif one is not None:\n    one = game.maybe\n    game.seat = one  # here", "known()"),
        ("if game.small:  # here\n    pass", "compare it"),
        ("game.seats = game.seats or Seats.all()  # here", "expected bool"),
        ("game.small = 7 // game.small  # here", "positive constant"),
        ("game.small = game.small << 1  # here", "not in the rule language"),
        ("game.small = 1.5  # here", "not in the rule language"),
        ("game.small = len([1, 2])  # here", "not in the rule language"),
        ("print(1)  # here", "not in the rule language"),
        ("game.flag = game.seat == game.wide  # here", "never equal"),
        ("game.flag = game.small is game.large  # here", "use =="),
        ("if game.flag:\n    count = 1\ngame.small = count  # here", "every path"),
        ("for seat in Seat:\n    pass\ngame.seat = seat  # here", "every path"),
        ("frame.seat = by  # here", "evolve()"),
        ("game.pair.number = 1  # here", "evolve()"),
        ("game.boxes[0] = game.boxes[1]  # here", "not a value"),
        ("box = game.boxes[0]\nbox = game.boxes[1]  # here", "set once"),
        ("game.small = game.grid[by][take(game)]  # here", "line of its own"),
        ("for said in game.log.of(Said):  # here\n    pass", "monitors"),
        ("assert game.flag  # here", "claim()"),
    ],
)
def test_it_names_the_line_and_the_repair(tmp_path, body, repair):
    lines, message = compiled(tmp_path, body)
    line = next(number for number, text in enumerate(lines, 1) if text.endswith("# here"))
    assert message.startswith(f"made_for_a_test.py:{line}: ")
    assert repair in message


@pytest.mark.parametrize(
    ("helper", "cause"),
    [
        ("def it(game: Game) -> int:\n    return it(game)", "calls itself"),
        ("def it(game: Game) -> int:\n    if game.flag:\n        return 1", "add a return"),
        ("def it(game: Game):\n    return 1", "return annotation"),
        ("it = lambda game: 1", "`def`"),
        (
            "COUNT = Summary(Pair(0))\n@COUNT.case\ndef add(so_far: Pair, frame: Base) -> Pair:\n"
            "    return Pair(so_far.number + 1)\ndef it(game: Game) -> int:\n    return COUNT.of(game.stack).number",
            "can fail",
        ),
    ],
)
def test_helpers_are_held_to_the_subset(tmp_path, helper, cause):
    assert cause in compiled(tmp_path, "game.small = it(game)", helper)[1]


def test_only_a_step_may_change_the_game(tmp_path):
    sly = "@frame(inside=None)\nclass Sly(Frame):\n    def waits_for(self, game: Game) -> Seats:\n"
    assert (
        "only a step may change" in compiled(tmp_path, "pass", sly + "        take(game)\n        return game.seats")[1]
    )


def test_a_stored_number_needs_bounds(tmp_path):
    assert "needs bounds" in compiled(tmp_path, "pass", "@frame(inside=None)\nclass Loose(Frame):\n    count: int")[1]
