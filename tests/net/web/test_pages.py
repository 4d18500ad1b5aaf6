"""What the server shows, and what it refuses."""

import json
import re
import shutil
import socket
from contextlib import ExitStack
from ipaddress import IPv4Address
from pathlib import Path

import pytest

from cabinet.net.web import feed, limits
from cabinet.net.web.address import Interface, best_host, interfaces, public_address
from cabinet.packs.shelf import add_pack
from cabinet.store.db.snapshot import Span
from cabinet.texts import ENGLISH, catalogue
from tests.installed import GAMES
from tests.net.web.serving import PATIENCE_SECONDS, client_of, eventually, names_on_the_boards, web_thread
from tests.scenes.signing import end_game, start_event, store_score

ROOT = Path(__file__).parents[3]


def page_with(phone, words, path="/"):
    return eventually(lambda: words in (page := phone.get(path).text) and page)


def connect(phone):
    return socket.create_connection(("127.0.0.1", phone.base_url.port), PATIENCE_SECONDS)


def test_the_api_lists_a_names_best_and_forgets_a_deleted_name(cabinet, phone):
    store = cabinet.store
    rude = store_score(store, 700, "BOO")
    for points in (500, 900):
        store_score(store, points, "ANA")
    entries = [{"name": "ANA", "score": 900}, {"name": "BOO", "score": 700}]
    eventually(lambda: phone.get("/api/boards").json() == [{"game": "matching", "board": "4x4", "entries": entries}])
    store.wait_for(store.scores.delete, rude)
    eventually(lambda: names_on_the_boards(phone) == ["ANA"])
    assert "BOO" not in phone.get("/").text + phone.get("/tv").text


def test_an_event_has_its_own_boards_words_and_language_and_all_of_it_stays_text(cabinet, phone):
    store = cabinet.store
    store_score(store, 900, "BAR")
    event = start_event(store, title="<script>{{7*7}}", subtitle='"&<', language="sk", games=("matching",))
    store_score(store, 500, "<img src=x>")
    page = page_with(phone, "&lt;IMG SRC=X&gt;", "/tv")
    assert '<html lang="sk"' in page
    assert "&lt;script&gt;{{7*7}}" in page
    assert ("<IMG" in page, ">BAR<" in page, page.count("<section")) == (False, False, 1)
    store.wait_for(store.events.freeze, event, True)
    store_score(store, 800, "LATE")
    assert "LATE" not in page_with(phone, catalogue("sk")["board.final"])


@pytest.mark.long
def test_a_pack_gives_the_pages_its_look_and_every_file_is_the_cabinets_own(cabinet, phone):
    add_pack(cabinet.store.folder, ROOT / "docs/example_pack", GAMES)
    page = page_with(phone, "logo.png", "/tv")
    links = set(re.findall(r'(?:src|href)="([^"]+)"', page))
    for sheet in [link for link in links if link.endswith(".css")]:
        links |= {f"{sheet.rpartition('/')[0]}/{name}" for name in re.findall(r"url\((.+?)\)", phone.get(sheet).text)}
    assert {"backdrop.jpg", "bold.woff", "address.svg"} <= {link.rpartition("/")[2] for link in links}
    assert [link for link in links if not link.startswith("/files/") or phone.get(link).status_code != 200] == []
    assert "default-src 'self'" in phone.get("/").headers["content-security-policy"]


@pytest.mark.long
def test_a_follower_gets_the_whole_boards_and_then_only_what_changed(cabinet, phone):
    with phone.stream("GET", "/events") as stream:
        messages = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data: {"))
        assert None not in dict(next(messages)["parts"]).values()
        store_score(cabinet.store, 4321, "ANA")
        parts = next(message for message in messages if ">ANA<" in str(message))["parts"]
    assert not [html for _, html in parts if html and "game-matching" not in html]


def test_nothing_else_can_be_read_or_changed(cabinet, phone):
    for path in ("/", "/tv", "/api/boards", "/events"):
        assert {phone.request(method, path).status_code for method in ("POST", "PUT", "DELETE")} == {405}
    for path in ("/api/settings", "/cabinet.db", "/files/x/..%2f..%2fcabinet.db", "/files/x/base.html", "/claim/%00"):
        assert phone.get(path).status_code == 404


def test_a_body_that_is_too_large_or_no_form_is_refused_and_the_token_survives(cabinet, phone):
    end_game(cabinet, 900)
    path, form = cabinet["claim"], {"content-type": "application/x-www-form-urlencoded"}
    assert phone.post(path, data={"name": "A" * 9000}).status_code == 413
    assert phone.post(path, content=iter([b"name=", b"A" * 9000]), headers=form).status_code == 413
    assert phone.post(path, json={"name": "ZOE"}).status_code == 415
    assert phone.post(path, content=b"name=%ff", headers=form).status_code == 400
    assert phone.post(path, data={"name": "ZOE"}).status_code == 200


@pytest.mark.long
def test_wrong_tokens_are_slowed_down_without_holding_back_a_good_one(cabinet, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CLAIMS", (2, 0))
    monkeypatch.setattr(limits, "REQUESTS", (5, 0))
    end_game(cabinet, 900)
    with web_thread(cabinet.store.folder) as phone:  # which makes one request itself
        assert [phone.get("/claim/WRONG").status_code for _ in range(3)] == [404, 404, 429]
        assert phone.post(cabinet["claim"], data={"name": "ZOE"}).status_code == 200
        refusal = phone.get("/")
    assert (refusal.status_code, refusal.headers["retry-after"], "Too many" in refusal.text) == (429, "5", True)


def test_a_rate_limit_refills_and_keeps_addresses_apart():
    now = [0.0]
    limit = limits.RateLimit(2, 1, lambda: now[0])
    assert [limit.allows(address) for address in "aaab"] == [True, True, False, True]
    now[0] = 1
    assert [limit.allows("a"), limit.allows("a")] == [True, False]


@pytest.mark.long
def test_followers_past_the_limit_are_told_so_until_one_leaves(phone, monkeypatch):
    def status():
        with phone.stream("GET", "/events") as stream:
            return stream.status_code

    monkeypatch.setattr(feed, "MAX_FOLLOWERS", 1)
    with phone.stream("GET", "/events"):
        assert (status(), phone.get("/").status_code) == (503, 200)
    eventually(lambda: status() == 200)


@pytest.mark.long
def test_connections_that_say_nothing_give_way_and_are_dropped(phone, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 3)
    with ExitStack() as opened:
        silent = [opened.enter_context(connect(phone)) for _ in range(5)]
        assert silent[0].recv(100).startswith(b"HTTP/1.1 503")
        assert silent[1].recv(100).startswith(b"HTTP/1.1 503")
        assert opened.enter_context(client_of(phone.base_url)).get("/").status_code == 200
    monkeypatch.setattr(limits, "MAX_WAIT_SECONDS", 0.2)
    with connect(phone) as idle:
        assert idle.recv(100) == b""


@pytest.mark.long
def test_the_server_follows_a_restore_and_a_rebuilt_store(switch_on, cabinet, phone, tmp_path):
    store = cabinet.store
    entry = store_score(store, 900, "ANA")
    store.wait_for(store.back_up, tmp_path / "backup")
    store.wait_for(store.scores.delete, entry)
    store_score(store, 500, "BOB")
    eventually(lambda: names_on_the_boards(phone) == ["BOB"])
    store.wait_for(store.restore, tmp_path / "backup")
    eventually(lambda: "ANA" in names_on_the_boards(phone))
    store.close()
    (store.folder / "cabinet.db").write_bytes(b"spoilt" * 1000)
    assert phone.get("/").status_code == 200
    store = switch_on().store
    store_score(store, 950, "EVA")
    assert [line.name for line in store.scores.lines("matching", "4x4", Span.ALL_TIME)][:2] == ["EVA", "ANA"]
    eventually(lambda: names_on_the_boards(phone)[:2] == ["EVA", "ANA"])


@pytest.mark.long
def test_a_server_makes_no_store_and_serves_one_of_the_first_release(tmp_path):
    with web_thread(tmp_path / "new") as phone:
        assert "No scores yet" in phone.get("/tv").text
    assert not (tmp_path / "new/cabinet.db").exists()
    shutil.copy(ROOT / "tests/store/fixtures/store-1.db", tmp_path / "new/cabinet.db")
    with web_thread(tmp_path / "new") as phone:
        assert names_on_the_boards(phone)


@pytest.mark.parametrize(
    ("found", "best"),
    [
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3", "docker0": "172.17.0.1"}, ""),
        ({"eth1": "10.0.0.2", "eth0": "192.168.1.5"}, "192.168.1.5"),
        ({"eth0": "192.168.1.5", "wlan0": "192.168.7.9"}, "192.168.7.9"),
        ({"eth0": "192.168.1.5", "wlan0": "192.168.7.9", "wlan1": "10.42.0.1"}, "10.42.0.1"),
    ],
)
def test_the_address_is_the_one_that_guests_can_reach(found, best):
    assert best_host([Interface(name, IPv4Address(own), name == "eth0") for name, own in found.items()]) == best


def test_addresses_are_read_from_the_kernel_and_worded_for_a_browser():
    assert IPv4Address("127.0.0.1") in [interface.address for interface in interfaces()]
    assert [public_address("10.42.0.1", 80), public_address("::1", 81)] == ["http://10.42.0.1", "http://[::1]:81"]


def test_the_pages_use_every_web_text_and_no_other():
    source = "".join(
        path.read_text("utf-8") for path in (ROOT / "cabinet/net/web").rglob("*.[ph][yt]*") if path.suffix != ".pyc"
    )
    used = set(re.findall(r'"(web\.[\w.]+)"', source))
    used |= {
        f"web.refused.{reason}"
        for line in re.findall(r"Refused\(.*", source)
        for reason in re.findall(r'"(\w+)"', line)
    }
    assert used == {key for key in catalogue(ENGLISH) if key.startswith("web.")}
