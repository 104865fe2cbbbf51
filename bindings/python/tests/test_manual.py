"""The code in the manual and in the docstrings, and what the package says of itself."""

import doctest
import importlib.metadata
import re
import tomllib
from pathlib import Path

import pytest

import reihe

PACKAGE = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["PYPI.md", "../../docs/python.md"])
def test_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (PACKAGE / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, {})


@pytest.mark.parametrize("module", [reihe, reihe.batch, reihe.explorer, reihe.guided])
def test_docstrings_are_true(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_the_wheel_has_its_own_description_the_licences_and_the_version_of_the_crate():
    wheel = importlib.metadata.distribution("reihe")
    assert wheel.metadata["Description"].startswith("# reihe for Python")
    assert "Permission is hereby granted" in wheel.read_text("licenses/LICENSE-MIT")
    assert "Apache License" in wheel.read_text("licenses/LICENSE-APACHE")
    crate = tomllib.loads((PACKAGE / "../../Cargo.toml").read_text("utf-8"))
    assert wheel.version == reihe.__version__ == crate["workspace"]["package"]["version"]
