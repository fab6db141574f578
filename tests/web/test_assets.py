import gzip
import re
import shutil

import brotli
import pytest
from sqlalchemy import event

from game.serving.assets import Assets
from harness.bundle import check_bundle
from harness.server import ROOT
from tests.playing import post


def test_static_files_are_compressed_kept_for_good_and_never_touch_the_store(client, database):
    post(client, "/new")
    addresses = re.findall(r'"(/static/[^"]+)"', client.get("/").text)
    assert any(address.endswith("/board.js") for address in addresses)
    database.close()
    checkouts = []
    event.listen(database.engine, "checkout", lambda *_: checkouts.append(1))
    for address in addresses:
        plain = client.get(address)
        for accepted, unpack in (("gzip", gzip.decompress), ("gzip, br", brotli.decompress)):
            packed = client.get(address, headers={"Accept-Encoding": accepted})
            compressed = "Content-Encoding" in packed.headers
            assert compressed or len(plain.data) < 1000
            assert (unpack(packed.data) if compressed else packed.data) == plain.data
        assert "immutable" in packed.headers["Cache-Control"]
        assert "Set-Cookie" not in packed.headers
    client.get("/static/missing")
    assert not checkouts
    client.get("/state")
    assert checkouts


@pytest.mark.parametrize("name", ["dist/screens.js", "dist/screens.css", "locales/en.json"])
def test_page_of_another_version_is_refused_code_and_words(app, client, name):
    assert client.get(f"/{app.extensions['assets'].address(name)}").status_code == 200
    assert client.get(f"/static/0ld/{name}").json["error"] == "not_found"


def test_icon_of_another_version_is_served_but_not_kept(client):
    icon = client.get("/static/0ld/icons/icon-512.png")
    assert (icon.status_code, icon.headers["Cache-Control"]) == (200, "no-store")


@pytest.mark.parametrize("name", ["js/main.js", "css/base.css", "dist/sources.sha256"])
def test_sources_are_not_served(app, client, name):
    assert (ROOT / "static" / name).is_file()
    assert client.get(f"/static/{app.extensions['assets'].version}/{name}").status_code == 404


def test_changing_one_file_changes_every_address(tmp_path):
    shutil.copytree(ROOT / "static/dist/worker", tmp_path / "dist/worker")
    (tmp_path / "dist/board.js").write_text('import("./screens.js");')
    addresses = set()
    for value in (1, 2):
        (tmp_path / "dist/screens.js").write_text(f"export const a = {value};")
        addresses.add(Assets(tmp_path, {}, None).address("dist/board.js"))
    assert len(addresses) == 2


def test_bundle_is_built_from_the_present_sources():
    check_bundle()


@pytest.mark.parametrize("source", ["js/play/game.js", "css/theme.css"])
def test_edited_source_makes_the_bundle_stale(tmp_path, source):
    static = shutil.copytree(ROOT / "static", tmp_path / "static")
    with (static / source).open("a") as file:
        file.write("/* edited */")
    with pytest.raises(RuntimeError, match="npm run build"):
        check_bundle(static)
