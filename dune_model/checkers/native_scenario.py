"""Handing a scenario's limits and goals to a native search, as scenario.h declares them."""

import ctypes
from pathlib import Path
from typing import Any

from dune_model.compiler.c.functions import offsets
from dune_model.compiler.c.memory import width
from dune_model.compiler.c.module import argument_sorts
from dune_model.compiler.c.native import Native, split_words
from dune_model.compiler.layout import encode
from dune_model.spec.scenario import Goal, Scope


def runtime(*files: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in files)


def structure(**fields: Any) -> Any:
    return type("Structure", (ctypes.Structure,), {"_fields_": list(fields.items())})


def set_limits(native: Native, scope: Scope) -> None:
    program, module, u64 = native.program, native.module, ctypes.c_uint64
    seats, count = program.model.rules.seats.members, module.argument_words
    kind = structure(seats=u64, most=ctypes.c_int64 * count, draws=u64 * module.set_words * count)
    all_limits = (kind * len(program.steps)).in_dll(native.library, "limits")
    ctypes.memset(all_limits, 0, ctypes.sizeof(all_limits))
    for code, limits in zip(program.steps, all_limits, strict=True):
        step = code.step
        if step.by_table:
            limits.seats = int(scope.allows(step.action, None))
        else:
            limits.seats = sum(seat.bit for seat in seats if scope.allows(step.action, seat))
        for parameter, at in zip(step.parameters, offsets(argument_sorts(code)), strict=False):
            limits.most[at] = scope.highest(parameter.name, 2**62)
            limits.draws[at][:] = split_words(scope.favoured(step, parameter), module.set_words)


def pack_goals(native: Native, goals: tuple[Goal, ...]) -> Any:
    program, memory, i32, u8 = native.program, native.memory, ctypes.c_int32, ctypes.c_uint8
    kind = structure(
        by=i32,
        when=i32,
        reached=i32,
        steps=u8 * (len(program.steps) + 1),
        mask=u8 * memory.size,
        value=u8 * memory.size,
    )
    packed = (kind * len(goals))()
    for goal, its in zip(goals, packed, strict=True):
        its.by, its.when = encode(goal.by), list(program.goals).index(goal.when) if goal.when else -1
        its.steps[:-1] = [goal.action in (None, code.step.action) for code in program.steps]
        for condition in goal.after:
            cell, place = program.layout.locate(condition)
            slot = memory.slots[cell.name]
            start, value = slot.offset + place * width(cell), slot.to_bytes(encode(condition.value))
            its.value[start : start + len(value)] = value
            its.mask[start : start + len(value)] = value if cell.sort > 0 else b"\xff" * len(value)
    return packed


def fired_steps(native: Native) -> set[str]:
    steps = native.program.steps
    flags = (ctypes.c_uint8 * len(steps)).in_dll(native.library, "fired")
    return {code.step.name for code, flag in zip(steps, flags, strict=True) if flag}
