"""The measure that falls along automatic steps and responses (docs/progress.md)."""

from dune_model.invariants.measure.order import automatic_steps_end, responses_end

__all__ = ["automatic_steps_end", "responses_end"]
