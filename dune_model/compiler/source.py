"""Finding a function's syntax tree, and what its free names stand for."""

import ast
import builtins
import linecache
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from dune_model.compiler.values import Unsupported
from dune_model.spec.steps import Function


def statements_in(block: list[ast.stmt]) -> Iterator[ast.AST]:
    """At any depth. Most of a tree is expressions, which `ast.walk` would visit too."""
    left: list[ast.AST] = list(block)
    while left:
        yield (node := left.pop())
        for inner in ("body", "orelse", "finalbody", "handlers", "cases"):
            left += getattr(node, inner, ())


@lru_cache(maxsize=512)
def _definitions(source: str) -> dict[int, ast.FunctionDef]:
    return {
        min([node.lineno, *(one.lineno for one in node.decorator_list)]): node
        for node in statements_in(ast.parse(source).body)
        if isinstance(node, ast.FunctionDef)
    }


def definition(function: Function) -> ast.FunctionDef:
    # A module that was patched in memory carries its own text.
    source = function.__globals__.get("__source__")
    source = source or "".join(linecache.getlines(function.__code__.co_filename, function.__globals__))
    found = _definitions(source).get(function.__code__.co_firstlineno)
    if found is None or found.name != function.__code__.co_name:
        raise Unsupported(f"the source of {function.__name__} cannot be read: write it with `def`, in a file")
    return found


def free_name(function: Function, name: str) -> Any:
    code = function.__code__
    if name in code.co_freevars and function.__closure__:
        return function.__closure__[code.co_freevars.index(name)].cell_contents
    for space in (function.__globals__, vars(builtins)):
        if name in space:
            return space[name]
    raise Unsupported(f"{name!r} is not defined")
