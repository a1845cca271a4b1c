"""A bare `pytest` runs the unit tests, and the checks of `fourfold test` on every notebook."""

import os

import pytest

pytest_plugins = ["fourfold.regression.plugin"]


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Share the whole suite among the cores. A few named tests are quicker without that."""
    whole_suite = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    if not config.pluginmanager.hasplugin("xdist") or hasattr(config, "workerinput"):
        return
    if whole_suite and config.option.numprocesses is None:
        config.option.numprocesses = "auto"
        config.option.maxprocesses = config.option.maxprocesses or 4
    if config.option.numprocesses:
        config.option.dist = "loadfile"  # a notebook runs once, for all of its tests
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # the cores are taken already
