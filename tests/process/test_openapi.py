import subprocess
import sys
from pathlib import Path

from harness.client import Client
from harness.server import Server

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,unsupported_method"
)


def test_description_has_every_route(app, client):
    described = client.get("/openapi.json").json["paths"]
    routes = {rule.rule.replace("<", "{").replace(">", "}") for rule in app.url_map.iter_rules()}
    assert described.keys() == routes


def test_server_keeps_to_its_description(tmp_path, database_url):
    server = Server(tmp_path, DATABASE_URL=database_url, GAME_RATE_LIMIT="off", GAME_WORKERS="1")
    with server, Client(server.port) as player:
        player.post("/new")
        command = [Path(sys.executable).with_name("schemathesis"), "run", "--seed", "2048"]
        command += ["--checks", CHECKS, "--max-examples", "20", "--generation-database", "none"]
        command += ["--phases", "coverage,fuzzing", "--header", f"Cookie: {player.cookie}"]
        run = subprocess.run(
            [*command, f"{server.url}openapi.json"], cwd=tmp_path, capture_output=True, text=True
        )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Traceback" not in server.log
