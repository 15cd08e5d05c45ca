from importlib.util import find_spec

import pytest

from tests.tools import unavailable


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    if not find_spec("playwright"):
        unavailable("browser tests need Playwright: pip install -r requirements-dev.txt")
    from tests.browser.jupyterlab import CHROMIUM, jupyterlab

    if not CHROMIUM:
        unavailable("browser tests need chromium on PATH, or its path in MAZELAB_CHROMIUM")
    with jupyterlab(tmp_path_factory.mktemp("notebooks"), tmp_path_factory.mktemp("home")) as lab:
        yield lab
        assert not lab.outside, "the widgets must work offline"
