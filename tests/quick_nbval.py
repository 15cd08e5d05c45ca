"""nbval as `start.py test` loads it. Outside the full run, a worker's lessons share one kernel.

A new kernel and its imports take three seconds, which is as long as most lessons do.
"""

import os
import sys
from functools import cache

import pytest

# nbval imports jsonschema, which spends two seconds on this grammar. Notebooks do not need it.
sys.modules["rfc3987_syntax"] = None
pytest_plugins = ["nbval.plugin"]

FORGET = """
import gc, ipywidgets
gc.set_threshold(50_000, 20, 20)  # as in conftest.py
ipywidgets.Widget.close_all()
gc.freeze()
%reset -f
"""


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    from nbval import plugin

    def new_kernel(*arguments, kind=plugin.RunningKernel, **options):
        """Another process can take a port between its choice and the kernel's start."""
        try:
            return kind(*arguments, **options)
        except RuntimeError:  # no lesson has run in it, so this hides no fault of a lesson's
            return kind(*arguments, **options)

    @cache
    def start(*arguments, **options):
        kernel = new_kernel(*arguments, **options)
        session.config.add_cleanup(kernel.stop)
        kernel.stop = lambda: None  # nbval calls this after each lesson
        return kernel

    def emptied(*arguments, **options):
        if not start(*arguments, **options).is_alive():
            start.cache_clear()
        kernel = start(*arguments, **options)
        kernel.await_reply(kernel.execute_cell_input(FORGET, allow_stdin=False))
        return kernel

    plugin.RunningKernel = new_kernel if os.environ.get("MAZELAB_FULL_TESTS") else emptied
