"""Keeps a cabinet's report on a broker, and connects again whenever the connection breaks. It subscribes to nothing.

Each connection starts by sending everything as it stands. Nothing is queued meanwhile, so no stale total can follow a
fresh one, and a broker that has forgotten its retained messages gets them back.
"""

import logging
import math
import time
from collections.abc import Callable

from cabinet.broker import Broker
from cabinet.net.route.connection import BrokerFault, Connection
from cabinet.net.route.discovery import discovery_messages
from cabinet.net.route.report import OFFLINE, ONLINE, TOPIC_ROOT, Report, report_topic, status_topic
from cabinet.network_status import BrokerState

POLL_SECONDS = 1.0
HEARTBEAT_SECONDS = 300
MAX_RETRY_SECONDS = 30

logger = logging.getLogger(__name__)


class Publisher:
    def __init__(
        self,
        broker: Broker,
        read_report: Callable[[], Report],
        should_stop: Callable[[], bool],
        tell_state: Callable[[BrokerState], object],
    ) -> None:
        self._broker, self._read_report = broker, read_report
        self._should_stop, self._tell_state = should_stop, tell_state
        self._has_connected = False
        self._retry_seconds = POLL_SECONDS
        self._logged = ""

    def run(self, *, patient: bool) -> None:
        """Publish until told to stop. Unless `patient`, a login or certificate that has never worked is raised."""
        while not self._should_stop():
            try:
                self._publish_while_connected()
            except BrokerFault as fault:
                if not (patient or self._has_connected or fault.state is BrokerState.UNREACHABLE):
                    raise
                self._note(fault.state, f"{fault}; trying again")
                self._wait_to_retry()

    def _publish_while_connected(self) -> None:
        report = self._read_report()
        cabinet_id, status = report.id, status_topic(report.id)
        with Connection(self._broker, f"{TOPIC_ROOT}-{cabinet_id}", (status, OFFLINE)) as connection:
            self._has_connected = True
            sent: Report | None = None
            heartbeat_at = -math.inf
            while report.id == cabinet_id:  # a restore can bring another
                if report != sent or time.monotonic() >= heartbeat_at:
                    self._send(connection, report, sent)
                    sent, heartbeat_at = report, time.monotonic() + HEARTBEAT_SECONDS
                if self._should_stop():
                    break
                connection.pump(POLL_SECONDS)
                report = self._read_report()
            connection.retain(status, OFFLINE)

    def _send(self, connection: Connection, report: Report, sent: Report | None) -> None:
        known = discovery_messages(sent) if sent else {}
        for topic, payload in discovery_messages(report).items():
            if payload != known.get(topic):
                connection.retain(topic, payload)
        connection.retain(report_topic(report.id), report._replace(at=max(0, int(time.time()))).to_json())
        # Sent every time, in case the last will of an earlier connection came late.
        connection.retain(status_topic(report.id), ONLINE)
        self._retry_seconds = POLL_SECONDS
        self._note(BrokerState.REPORTING, f"reporting to {self._broker.url}")

    def _note(self, state: BrokerState, message: str) -> None:
        self._tell_state(state)
        if message != self._logged:
            self._logged = message
            logger.info("%s", message)

    def _wait_to_retry(self) -> None:
        retry_at = time.monotonic() + self._retry_seconds
        self._retry_seconds = min(2 * self._retry_seconds, MAX_RETRY_SECONDS)
        while time.monotonic() < retry_at and not self._should_stop():
            time.sleep(POLL_SECONDS / 2)
