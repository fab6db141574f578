"""The shell examples in the docs run against a real server. Doctest runs the Python ones."""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig

import pytest

from harness.server import ROOT, environment

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(
        block,
        id=f"{page.name}-{number}",
        marks=[pytest.mark.services] if "curl" in block else [pytest.mark.slow],
    )
    for page in PAGES
    for number, block in enumerate(re.findall(r"(?s)```console\n(.*?)```", page.read_text("utf-8")))
]
#: The last column of the arena's table differs from run to run.
TIME_A_MOVE = re.compile(r"(?m) +\d+\.\d{3}$")


def test_there_are_examples():
    assert EXAMPLES


@pytest.mark.parametrize("example", EXAMPLES)
def test_shell_example_prints_what_it_shows(example, server, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    settings = environment(PATH=sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    for step in re.split(r"(?m)^\$ ", example)[1:]:
        command, _, shown = step.partition("\n")
        command = command.replace("http://127.0.0.1:2048/", server.url)
        printed = subprocess.check_output(
            command, shell=True, cwd=tmp_path, env=settings, text=True
        )
        shown, printed = (TIME_A_MOVE.sub("", text).strip() for text in (shown, printed))
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_bots_shown_are_the_files_in_examples():
    shown = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"))
    below_docstrings = [
        file.read_text("utf-8").split('"""\n\n')[1] for file in ROOT.glob("examples/*.py")
    ]
    assert sorted(shown) == sorted(below_docstrings)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
