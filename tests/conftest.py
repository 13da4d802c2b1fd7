import pytest

from dune_model.compiler.c.native import BuildError, find_compiler


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """The tests need only Python. Without a C compiler, those of the native back end are skipped."""
    try:
        return (yield)
    except BuildError:
        if find_compiler():
            raise
        pytest.skip("there is no C compiler")


@pytest.fixture
def quick_build(monkeypatch):
    """For a test that builds its own faulty Dune and searches little of it."""
    monkeypatch.setenv("CFLAGS", "-O0")
