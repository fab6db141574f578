import gzip
import re

import brotli
from sqlalchemy import event

from game.serving.assets import Assets
from tests.playing import post


def test_static_files_are_compressed_kept_for_good_and_never_touch_the_store(client, database):
    post(client, "/new")
    addresses = re.findall(r'"(/static/[^"]+)"', client.get("/").text)
    assert any(address.endswith("/connection.js") for address in addresses)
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


def test_old_version_is_served_but_not_kept(client):
    assert client.get("/static/0ld/js/main.js").headers["Cache-Control"] == "no-store"


def test_changing_an_imported_module_changes_every_address(tmp_path):
    (tmp_path / "main.js").write_text('import { a } from "./a.js";')
    addresses = set()
    for value in (1, 2):
        (tmp_path / "a.js").write_text(f"export const a = {value};")
        addresses.add(Assets(tmp_path, None).address("main.js"))
    assert len(addresses) == 2


def test_style_sheets_of_the_first_screen_come_as_one(client):
    (address,) = re.findall(r'"(/static/[^"]+\.css)"', client.get("/").text)
    sheet = client.get(address).text
    assert ".tile" in sheet
    assert "@import" not in sheet
