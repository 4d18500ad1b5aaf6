"""One connection to a broker, in MQTT 3.1.1, which every broker speaks. It has no thread: `pump` does the work."""

import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from cabinet.broker import Broker
from cabinet.errors import BadInput
from cabinet.network_status import BrokerState

KEEPALIVE_SECONDS = 30  # a broker gives a silent cabinet up after one and a half of these
ANSWER_SECONDS = 10
_LOGIN_REFUSALS = ("Bad user name or password", "Not authorized")


class BrokerFault(BadInput):
    def __init__(self, state: BrokerState, message: str) -> None:
        super().__init__(message)
        self.state = state


class Connection:
    """Every method raises BrokerFault once the connection has failed."""

    def __init__(self, broker: Broker, client_id: str, last_will: tuple[str, str] | None = None) -> None:
        """Connect and log in. `last_will` is a topic, and what the broker keeps there if the connection breaks."""
        self._url = broker.url
        self._client = client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
        answers: list[ReasonCode] = []
        client.on_connect = lambda _client, _data, _flags, reason, _properties: answers.append(reason)
        if broker.user:
            client.username_pw_set(broker.user, broker.password or None)
        if last_will:
            client.will_set(*last_will, qos=1, retain=True)
        self._open(broker)
        try:
            self.wait_until(lambda: bool(answers))
        except BrokerFault:
            if not answers:
                self.drop()
                raise
        if answers[0].is_failure:
            self.drop()
            if answers[0].getName() in _LOGIN_REFUSALS:
                raise BrokerFault(BrokerState.WRONG_LOGIN, f"{self._url} refused the user or the password")
            raise self._unreachable(f"it said: {answers[0]}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        if fault is None:
            self._client.disconnect()  # which also cancels the last will
        self.drop()

    def retain(self, topic: str, payload: str) -> None:
        """Publish a retained message, and wait until the broker has it."""
        message = self._client.publish(topic, payload, qos=1, retain=True)
        self.wait_until(lambda: message.rc == MQTTErrorCode.MQTT_ERR_SUCCESS and message.is_published())

    def subscribe(self, topics: str, receive: Callable[[MQTTMessage], object]) -> None:
        answers: list[ReasonCode] = []
        self._client.on_subscribe = lambda _client, _data, _id, reasons, _properties: answers.extend(reasons)
        self._client.on_message = lambda _client, _data, message: _receive_if_readable(message, receive)
        self._client.subscribe(topics)
        self.wait_until(lambda: bool(answers))
        if answers[0].is_failure:
            raise BrokerFault(BrokerState.WRONG_LOGIN, f"{self._url} does not let this user read {topics}")

    def pump(self, seconds: float) -> None:
        """Send and receive. It waits at most this long for something to come."""
        try:
            outcome = self._client.loop(seconds)
        except Exception as fault:  # paho raises whatever it meets in the bytes of something that is no broker
            raise self._unreachable("its answer is not MQTT") from fault
        if outcome != MQTTErrorCode.MQTT_ERR_SUCCESS:
            raise self._unreachable("the connection was closed")

    def wait_until(self, is_answered: Callable[[], bool]) -> None:
        deadline = time.monotonic() + ANSWER_SECONDS
        while not is_answered():
            if time.monotonic() > deadline:
                raise self._unreachable(f"no answer in {ANSWER_SECONDS} seconds")
            self.pump(0.2)

    def drop(self) -> None:
        """Close the socket with no goodbye."""
        if (socket := self._client.socket()) is not None:
            socket.close()

    def _open(self, broker: Broker) -> None:
        if broker.tls:
            try:  # the default context checks the certificate and the host's name
                self._client.tls_set_context(ssl.create_default_context(cadata=broker.certificates or None))
            except ssl.SSLError:
                raise BrokerFault(BrokerState.BAD_CERTIFICATE, "the authority's certificate cannot be read") from None
        try:
            self._client.connect(broker.host, broker.port, KEEPALIVE_SECONDS)
        except ssl.SSLCertVerificationError as fault:
            message = f"the certificate of {self._url} is not trusted: {fault.verify_message}"
            raise BrokerFault(BrokerState.BAD_CERTIFICATE, message) from None
        except ssl.SSLError:
            raise self._unreachable("TLS failed on this port") from None
        except (OSError, UnicodeError) as fault:
            raise self._unreachable(getattr(fault, "strerror", None) or str(fault)) from None

    def _unreachable(self, cause: str) -> BrokerFault:
        return BrokerFault(BrokerState.UNREACHABLE, f"cannot reach {self._url}: {cause}")


def _receive_if_readable(message: MQTTMessage, receive: Callable[[MQTTMessage], object]) -> None:
    with suppress(UnicodeDecodeError):  # of its topic
        receive(message)
