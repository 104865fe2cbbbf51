"""The code in the manual and in the docstrings."""

import doctest
import re
from pathlib import Path

import pytest

import reihe

PACKAGE = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["README.md", "../../docs/python.md"])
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
