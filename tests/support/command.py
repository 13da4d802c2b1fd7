"""For tests of the command line."""

import pytest

from dune_model.compiler.c.native import find_compiler

native = pytest.mark.skipif(not find_compiler(), reason="there is no C compiler")
