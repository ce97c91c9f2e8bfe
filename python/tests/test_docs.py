"""The Python examples of the README, the manual and the docstrings, run as they stand."""

import doctest
import importlib.metadata
import re
import shutil

import pytest

import kifu
from conftest import FIXTURES, PROJECT


@pytest.fixture(autouse=True)
def in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (PROJECT / page).read_text(), re.M | re.S)


def test_the_manual_shows_what_python_prints():
    session = "\n".join(blocks("docs/python.md", "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 40) == (0, True)


def test_the_readmes_example_runs(capsys):
    [example] = blocks("README.md", "python")
    exec(example, {})
    assert capsys.readouterr().out.startswith("Ben ['1MM")


def test_the_packages_docstring_is_true():
    results = doctest.testmod(kifu)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_package_carries_its_readme_and_the_projects_licences():
    distribution = importlib.metadata.distribution("kifu")
    assert "kifu.read(" in distribution.metadata["Description"]
    licences = {
        file.name: file.read_text() for file in distribution.files if "LICENSE" in file.name
    }
    assert licences == {file.name: file.read_text() for file in PROJECT.glob("LICENSE-*")}
