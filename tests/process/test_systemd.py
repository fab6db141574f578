"""The units in deploy/."""

import configparser
import subprocess
import sys
from pathlib import Path

import pytest

from harness.client import Client
from harness.server import ROOT, Server, environment

UNITS = ["twenty48.service", "twenty48-backup.service", "twenty48-backup.timer"]


def installed(folder, name):
    """The unit, with its program and its folders where this test has them."""
    text = (ROOT / "deploy" / name).read_text().replace("/var/lib", str(folder))
    return text.replace("/opt/twenty48/bin", str(Path(sys.executable).parent))


def complaints(folder, old="", new=""):
    """systemd only warns of a line that it ignores, so its exit status is not enough."""
    for name in UNITS:
        (folder / name).write_text(installed(folder, name).replace(old, new))
    command = ["systemd-analyze", "verify", *(folder / name for name in UNITS)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    ours = [line for line in result.stderr.splitlines() if "twenty48" in line]
    return ours or result.returncode


@pytest.mark.services
def test_systemd_accepts_every_line(tmp_path):
    assert not complaints(tmp_path)


@pytest.mark.services
@pytest.mark.parametrize(
    ("old", "new"),
    [("ProtectHome", "ProtectHouse"), ("03:30", "nightly"), ("twenty48 backup", "twenty49 backup")],
)
def test_mistake_in_a_unit_is_found(tmp_path, old, new):
    assert complaints(tmp_path, old, new)


@pytest.mark.slow
def test_backup_unit_copies_what_the_server_unit_stores(tmp_path):
    def command_and_settings(name):
        unit = configparser.ConfigParser()
        unit.read_string(installed(tmp_path, name))
        return unit["Service"]["ExecStart"].split(), dict(
            [unit["Service"]["Environment"].split("=")]
        )

    serve, settings = command_and_settings("twenty48.service")
    with Server(tmp_path, serve, GAME_WORKERS="1", **settings) as server:
        with Client(server.port) as player:
            game_id = player.post("/new").json["id"]
        backup, settings = command_and_settings("twenty48-backup.service")
        subprocess.run(backup, env=environment(**settings), check=True)
    (copy,) = (tmp_path / "twenty48-backups").iterdir()
    assert game_id.encode() in copy.read_bytes()
