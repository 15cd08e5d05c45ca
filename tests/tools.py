import os

import pytest


def unavailable(reason):
    """Skip a test that lacks a tool, except in CI, which must run them all."""
    if os.environ.get("MAZELAB_FULL_TESTS"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)
