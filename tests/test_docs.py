"""The shell examples in the docs run against a real server. Doctest runs the Python ones."""

import doctest
import re
import subprocess

import pytest

from harness.server import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(block, id=f"{page.name}-{number}")
    for page in PAGES
    for number, block in enumerate(re.findall(r"(?s)```console\n(.*?)```", page.read_text()))
]


def test_there_are_examples():
    assert EXAMPLES


@pytest.mark.parametrize("example", EXAMPLES)
def test_shell_example_prints_what_it_shows(example, server, tmp_path):
    for step in re.split(r"(?m)^\$ ", example)[1:]:
        command, _, shown = step.partition("\n")
        command = command.replace("http://127.0.0.1:2048/", server.url)
        printed = subprocess.check_output(command, shell=True, cwd=tmp_path, text=True)
        assert doctest.OutputChecker().check_output(
            shown.strip(), printed.strip(), doctest.ELLIPSIS
        ), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
