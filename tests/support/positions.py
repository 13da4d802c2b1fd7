"""Real positions, with their ledgers, from games that the native simulator plays."""

from dune_model.checkers.playout import MOST_TRANSITIONS


def before_new_steps(simulator, sitting, seen):
    """For each step of this game that is not in `seen`: the position before its first move, the step and the move."""
    played = simulator.play(sitting).transitions
    steps = [simulator.rules.steps[move.step] for move in simulator._moves[:played]]
    for at, step in enumerate(steps):
        if step not in seen:
            seen.add(step)
            move, simulator.game.most = simulator.native.to_move(simulator._moves[at]), at
            simulator.play(sitting)
            simulator.game.most = MOST_TRANSITIONS
            yield simulator.position(), step, move
