"""`cabinet publish` and `cabinet route`, against a real broker."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace

import pytest

from cabinet.cli.main import main
from cabinet.net.route.report import Report, ReportedAlert
from cabinet.net.route.survey import survey
from cabinet.network_status import BrokerState, read_broker_state
from cabinet.store.network_settings import NetworkSettings, save_network_settings
from tests.net.route.mosquitto import PASSWORD, USER, eventually, make_certificate

JAM = ReportedAlert("alert.coin.jam", "Coin acceptor", "Coin acceptor. It is jammed.")


@contextmanager
def publishing(data, *flags):
    command = [sys.executable, "-m", "cabinet", "publish", "--data", str(data), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def held(mosquitto, leaf):
    return next((payload for topic, payload in mosquitto.retained().items() if topic.endswith(leaf)), "")


def cents(mosquitto):
    return json.loads(held(mosquitto, "/report") or "{}").get("cents")


def insert_coin(cabinet):
    cabinet.tap("coin")
    cabinet.wait(30)


def test_totals_outlast_a_broker_restart_and_a_cut_cabinet_goes_offline(cabinet, start_broker, capsys):
    mosquitto = start_broker()
    cabinet.set(free_play=False, cabinet__name="Bar #1 + {{ 'x' }}/\"ô")
    insert_coin(cabinet)
    with publishing(cabinet.store.folder, "--broker", mosquitto.url) as process:
        eventually(lambda: cents(mosquitto) == 50)
        insert_coin(cabinet)
        eventually(lambda: cents(mosquitto) == 100)
        assert f"SUBSCRIBE from nightowl-{cabinet.store.identity.id}" not in mosquitto.log.read_text()
        assert f"PUBLISH from nightowl-{cabinet.store.identity.id}" in mosquitto.log.read_text()
        mosquitto.stop()
        insert_coin(cabinet)
        mosquitto.start()
        eventually(lambda: held(mosquitto, "/status") == "online" and cents(mosquitto) == 150)
        assert held(mosquitto, "-takings/config")
        process.kill()
        eventually(lambda: held(mosquitto, "/status") == "offline")
    assert main(["route", "--broker", mosquitto.url, "--json"]) == 0
    [line] = json.loads(capsys.readouterr().out)
    assert (line["cabinet"], line["online"], line["cents"]) == ("Bar #1 + {{ 'x' }}/\"ô", False, 150)


@pytest.mark.long
def test_the_unit_follows_the_menus_broker_and_ends_without_one(tmp_path, start_broker):
    mosquitto, data = start_broker(login=True, tls=True), tmp_path / "data"
    save_network_settings(data, NetworkSettings(broker=replace(mosquitto.broker, password="wrong hoot")))
    with publishing(data, "--while-on") as process:
        eventually(lambda: read_broker_state(data, True) is BrokerState.WRONG_LOGIN)
        save_network_settings(data, NetworkSettings(broker=mosquitto.broker))
        eventually(lambda: read_broker_state(data, True) is BrokerState.REPORTING)
        save_network_settings(data, NetworkSettings())
        log = process.communicate(timeout=60)[0]
    assert (process.returncode, held(mosquitto, "/status")) == (0, "offline")
    assert "refused the user or the password" in log
    assert "hoot" not in log


@pytest.mark.long
def test_a_cabinet_that_falls_silent_without_closing_its_socket_goes_offline(tmp_path, start_broker):
    mosquitto = start_broker()
    with publishing(tmp_path / "data", "--broker", mosquitto.url) as process:
        eventually(lambda: held(mosquitto, "/status") == "online")
        process.send_signal(signal.SIGSTOP)
        eventually(lambda: "exceeded timeout" in mosquitto.log.read_text(), seconds=120)
        assert held(mosquitto, "/status") == "offline"
        process.send_signal(signal.SIGCONT)
        eventually(lambda: held(mosquitto, "/status") == "online")


def test_a_password_works_over_tls_from_a_url_a_file_or_the_environment(start_broker, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("cabinet.net.route.survey.QUIET_SECONDS", 0)
    mosquitto = start_broker(login=True, tls=True)
    route, place = ["route", "--ca", str(mosquitto.certificate), "--broker"], f"127.0.0.1:{mosquitto.port}"
    (tmp_path / "password").write_text(f"\ufeff{PASSWORD}\r\n", encoding="utf-8")
    assert main([*route, f"mqtts://{USER}:{PASSWORD}@{place}"]) == 0
    assert main([*route, f"MQTTS://{USER}:hoot%20%40%2F%23%3Ahoot@{place}/"]) == 0
    assert main([*route, f"mqtts://{USER}@{place}", "--password-file", str(tmp_path / "password")]) == 0
    monkeypatch.setenv("CABINET_BROKER_PASSWORD", PASSWORD)
    assert main([*route, f"mqtts://{USER}@{place}"]) == 0
    assert capsys.readouterr() == (f"No cabinet reports to mqtts://{place}.\n" * 4, "")


def test_each_refusal_is_one_line_without_the_password(start_broker, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    mosquitto = start_broker(login=True, tls=True)
    login, port, ca = f"{USER}:sesame", mosquitto.port, ("--ca", str(mosquitto.certificate))
    other_ca = ("--ca", str(make_certificate(tmp_path)[0]))

    def refusal(command, url, *flags):
        assert main([command, "--data", str(tmp_path / "data"), "--broker", url, *flags]) == 2
        out, error = capsys.readouterr()
        assert (out, error.count("\n"), "sesame" in error) == ("", 1, False)
        return error

    for command in ("publish", "route"):
        assert "refused the user or the password" in refusal(command, f"mqtts://{login}@127.0.0.1:{port}", *ca)
        assert "not trusted" in refusal(command, f"mqtts://{login}@127.0.0.1:{port}", *other_ca)
    assert "not trusted" in refusal("route", f"mqtts://{login}@127.0.0.1:{port}")
    assert "mismatch" in refusal("route", f"mqtts://{login}@localhost:{port}", *ca)
    assert "cannot reach" in refusal("route", f"mqtt://{login}@127.0.0.1:{port}")
    assert "must start with mqtt" in refusal("route", f"http://{login}@127.0.0.1:{port}")
    assert "must be like" in refusal("route", f"mqtt://{login}")
    assert "must be like" in refusal("route", f"mqtt://{login}@127.0.0.1:99999")
    assert "no certificate" in refusal("route", f"mqtts://{login}@127.0.0.1:{port}", "--ca", str(mosquitto.log))
    mosquitto.stop()
    assert "cannot reach" in refusal("route", f"mqtts://{login}@127.0.0.1:{port}", *ca)
    monkeypatch.setattr("cabinet.cli.broker_flags.find_spec", lambda _: None)
    for command in ("publish", "route"):
        assert "needs the net extra" in refusal(command, mosquitto.url)


def test_a_hundred_cabinets_are_all_listed_with_faults_first(start_broker, publish):
    mosquitto = start_broker()
    reports = [
        Report(f"id-{n}", f"Owl {n:02}", "1", True, "EUR", 50 * n, alerts=(JAM,) * (n == 70)) for n in range(100)
    ]
    reports[90] = reports[90]._replace(running=False)
    states = [publish(mosquitto.broker, lambda report=report: report) for report in reports]
    eventually(lambda: all(BrokerState.REPORTING in told for told in states))
    cabinets = survey(mosquitto.broker).cabinets
    assert [cabinet.report.cabinet for cabinet in cabinets[:4]] == ["Owl 70", "Owl 90", "Owl 00", "Owl 01"]
    assert [cabinet.online for cabinet in cabinets] == [True] * 100
    assert sum(cabinet.report.cents for cabinet in cabinets) == 50 * 4950


def test_the_table_leaves_out_what_is_no_report_and_keeps_names_as_text(start_broker, capsys):
    mosquitto, now = start_broker(), int(time.time())
    good = Report("a", "Anchor", "1.0", True, "EUR", 123450, 900, 3, 2050, 30, at=now)
    fields = json.loads(good.to_json())
    wrong = [{"cents": "5"}, {"cents": -1}, {"cents": 1.5}, {"alerts": [3]}, {"alerts": {}}, {"cabinet": None}]
    junk = ["{", "[]", "null", b"\xff", "[" * 50_000, "9" * 9000, " " * 70_000 + good.to_json()]
    junk += [json.dumps(fields | change) for change in (*wrong, {"format": 2})]
    others = {
        "b": good._replace(cabinet="Bell\x1b[2J\n\ud800"),
        "c": good._replace(cabinet="Crown", alerts=(JAM,)),
        "d": good._replace(cabinet="Dove", at=now - 3 * 3600),
    }
    mosquitto.retain({f"nightowl/junk{n}/report": payload for n, payload in enumerate(junk)})
    mosquitto.retain({f"nightowl/{key}/report": report.to_json() for key, report in {"a": good, **others}.items()})
    mosquitto.retain({f"nightowl/{key}/status": "online" for key in ("a", "c", "d", "nobody")})
    assert main(["route", "--broker", mosquitto.url]) == 0
    out, error = capsys.readouterr()
    assert out.splitlines() == [
        "Cabinet     Cash box   Takings  Plays  Version  State",
        "Crown         €20.50  €1234.50    900  1.0      Coin acceptor",
        "Bell [2J      €20.50  €1234.50    900  1.0      Offline",
        "Dove          €20.50  €1234.50    900  1.0      No report for 3 h",
        "Anchor        €20.50  €1234.50    900  1.0      OK",
        "Total         €82.00  €4938.00   3600",
    ]
    assert error.endswith(f": {len(junk)}\n")
