"""The messages by which Home Assistant finds a cabinet: one device, with one retained message for each sensor.

The cabinet's name goes only into the device's name, never into a topic or a template.
"""

import json

from cabinet.net.route.report import OFFLINE, ONLINE, TOPIC_ROOT, Report, report_topic, status_topic

DISCOVERY_ROOT = "homeassistant"


def discovery_messages(report: Report) -> dict[str, str]:
    """Return the payloads by topic."""
    device = {
        "identifiers": [f"{TOPIC_ROOT}-{report.id}"],
        "name": report.cabinet,
        "manufacturer": "Night Owl Arcade",
        "model": "Bar-top cabinet",
        "sw_version": report.version,
    }
    messages = {}
    for (component, key), fields in _entities(report).items():
        unique_id = f"{TOPIC_ROOT}-{report.id}-{key}"
        config = {"unique_id": unique_id, "device": device, "state_topic": report_topic(report.id), **fields}
        messages[f"{DISCOVERY_ROOT}/{component}/{unique_id}/config"] = json.dumps(config)
    return messages


def _entities(report: Report) -> dict[tuple[str, str], dict[str, str]]:
    # Totals and alerts stay readable while a cabinet is switched off, so only `running` depends on its being online.
    money = {"device_class": "monetary", "unit_of_measurement": report.currency}
    return {
        ("binary_sensor", "online"): {
            "name": "Online",
            "device_class": "connectivity",
            "state_topic": status_topic(report.id),
            "payload_on": ONLINE,
            "payload_off": OFFLINE,
        },
        ("binary_sensor", "running"): {
            "name": "Game",
            "device_class": "running",
            "availability_topic": status_topic(report.id),
            "value_template": "{{ 'ON' if value_json.running else 'OFF' }}",
        },
        ("binary_sensor", "problem"): {
            "name": "Problem",
            "device_class": "problem",
            "value_template": "{{ 'ON' if value_json.alerts else 'OFF' }}",
            "json_attributes_topic": report_topic(report.id),
            "json_attributes_template": "{{ {'alerts': value_json.alerts | map(attribute='text') | list} | tojson }}",
        },
        ("sensor", "alerts"): {
            "name": "Alerts",
            "icon": "mdi:alert",
            # A state holds at most 255 characters.
            "value_template": "{{ (value_json.alerts | map(attribute='label') | join(', '))[:255] or 'All well' }}",
        },
        # Not `total_increasing`, which would count a whole total again after a restore has lowered it.
        ("sensor", "takings"): {
            "name": "Takings",
            "state_class": "total",
            "value_template": "{{ value_json.cents / 100 }}",
            **money,
        },
        ("sensor", "cash_box"): {"name": "Cash box", "value_template": "{{ value_json.period_cents / 100 }}", **money},
        ("sensor", "plays"): {
            "name": "Plays",
            "icon": "mdi:gamepad-variant",
            "state_class": "total",
            "value_template": "{{ value_json.plays }}",
        },
    }
