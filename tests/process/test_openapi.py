import subprocess
import sys
from pathlib import Path

import pytest

from harness.client import Client
from harness.server import Server
from tests.playing import ROUND

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,unsupported_method"
)


def test_description_has_every_route(app, client):
    described = client.get("/openapi.json").json["paths"]
    routes = {rule.rule.replace("<", "{").replace(">", "}") for rule in app.url_map.iter_rules()}
    assert described.keys() == routes


@pytest.mark.slow
def test_server_keeps_to_its_description(tmp_path, database_url):
    server = Server(tmp_path, DATABASE_URL=database_url, GAME_RATE_LIMIT="off", GAME_WORKERS="1")
    with server, Client(server.port) as player:
        player.post("/new", size=3)
        finished = player.post("/moves", dirs=ROUND * 64).json["id"]
        token = player.post(f"/games/{finished}/share").json["url"].rpartition("/")[2]
        player.post("/new")
        # Real ids get past the 404s. /forget gets a player of its own, or it would end the rest.
        (tmp_path / "schemathesis.toml").write_text(
            f"""parameters = {{ "path.id" = "{finished}", "path.token" = "{token}" }}
            headers = {{ Cookie = "{player.cookie}" }}
            [[operations]]
            include-path = "/forget"
            headers = {{ Cookie = "twenty48=nobody" }}"""
        )
        command = [Path(sys.executable).with_name("schemathesis"), "run", "--seed", "2048"]
        command += ["--checks", CHECKS, "--max-examples", "20", "--generation-database", "none"]
        command += ["--phases", "coverage,fuzzing"]
        run = subprocess.run(
            [*command, f"{server.url}openapi.json"], cwd=tmp_path, capture_output=True, text=True
        )
        assert player.get("/state").json["rev"] > 10
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Traceback" not in server.log
