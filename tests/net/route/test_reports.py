"""What a report holds, and what Home Assistant is told to make of it."""

import json
import re

from jinja2 import StrictUndefined, Template

from cabinet.cli.main import main
from cabinet.net.route.discovery import discovery_messages
from cabinet.net.route.report import Report, ReportedAlert
from cabinet.net.route.reporter import Reporter
from cabinet.run_files import CABINET_UNIT, RunFile
from tests.service.at_the_menu import record_play

SECOND = 60


def keys(report):
    return [alert.key for alert in report.alerts]


def test_a_stuck_switch_reaches_the_report_and_the_command_until_it_is_freed(cabinet, capsys, monkeypatch):
    data, writes, write = cabinet.store.folder, [], RunFile.write
    monkeypatch.setattr(RunFile, "write", lambda file, content: (writes.append(content), write(file, content)))
    reporter = Reporter(data, None)
    cabinet.set(language="sk").hold("left")
    cabinet.wait(32 * SECOND)
    assert keys(reporter.report()) == ["alert.stuck.left"]
    assert main(["alerts", "--data", str(data), "--json"]) == 0
    [alert] = json.loads(capsys.readouterr().out)
    assert "stuck" in alert["text"].lower()
    cabinet.release("left")
    cabinet.wait(6 * SECOND)
    assert (keys(reporter.report()), len(writes)) == ([], 1)


def test_what_a_stopped_cabinet_left_does_not_count(tmp_path):
    RunFile(tmp_path, CABINET_UNIT).write([["alert.stuck.a", "Stuck", "", ""]])
    report = Reporter(tmp_path, None).report()
    assert (report.running, report.alerts) == (False, ())


def test_no_name_of_a_guest_or_an_event_and_no_detail_is_sent(cabinet, tmp_path):
    record_play(cabinet, "maze", 500, name="ZUZANA")
    cabinet.store.alerts.add("alert.store.takings_unsure", when="Zuzana's wedding")
    cabinet.store.settle()
    (tmp_path / "wiring.toml").write_text("zuzana = 1")
    report = Reporter(cabinet.store.folder, tmp_path / "wiring.toml").report()
    assert (keys(report), report.plays) == (["alert.wiring_fault", "alert.store.takings_unsure"], 1)
    assert "zuzana" not in (report.to_json() + str(discovery_messages(report))).lower()


def test_reporting_changes_nothing_and_refunds_no_game_in_play(cabinet):
    def stored():
        files = (path for path in data.rglob("*") if path.is_file() and not path.name.endswith("-shm"))
        return {path: path.read_bytes() for path in files}

    data = cabinet.store.folder
    reporter = Reporter(data, None)
    cabinet.set(free_play=False).tap("coin")
    cabinet.wait(30)
    cabinet.start("logic")
    before = stored()
    report = reporter.report()
    assert (report.cents, report.running) == (50, True)
    assert stored() == before


def test_a_store_that_goes_missing_keeps_its_last_totals_and_is_not_made_again(tmp_path):
    reporter = Reporter(tmp_path, None)
    before = reporter.report()
    (tmp_path / "cabinet.db").unlink()
    after = reporter.report()
    assert (after._replace(alerts=()), keys(after)) == (before, ["alert.route.unreadable"])
    assert not (tmp_path / "cabinet.db").exists()


def test_home_assistants_templates_give_each_sensor_its_value():
    alerts = (ReportedAlert("alert.hot", "Too hot", "Too hot. Clear the vents."),) * 40
    report = Report("3fa9-07c2-b51e", "{{ 1/0 }} #+/", "1.0", True, "EUR", 123450, 9, 2, 250, 3)

    def values(report, template="value_template"):
        sent = json.loads(report.to_json())
        return {
            config["name"]: Template(config[template], undefined=StrictUndefined).render(value_json=sent)
            for config in configs.values()
            if template in config
        }

    configs = {topic: json.loads(payload) for topic, payload in discovery_messages(report).items()}
    for topic, config in configs.items():
        assert (
            re.fullmatch(r"homeassistant/(?:binary_)?sensor/([a-zA-Z0-9_-]+)/config", topic)[1] == config["unique_id"]
        )
        assert (config["device"]["name"], "command_topic" in config) == (report.cabinet, False)
    well = {"Game": "ON", "Problem": "OFF", "Alerts": "All well", "Takings": "1234.5", "Cash box": "2.5", "Plays": "9"}
    assert values(report) == well
    ill = report._replace(alerts=alerts, running=False)
    assert values(ill) == well | {"Game": "OFF", "Problem": "ON", "Alerts": ("Too hot, " * 40)[:255]}
    assert json.loads(values(ill, "json_attributes_template")["Problem"]) == {"alerts": [alerts[0].text] * 40}
