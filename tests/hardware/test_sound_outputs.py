"""The real SDL and ALSA, with each card played by ALSA's `file` plugin writing to a FIFO."""

import ctypes
import os
import shutil
import threading
import time
from array import array

import pygame
import pytest

from hardware.audio import mixer, output_chooser
from hardware.audio import speaker as speaker_module
from hardware.audio.cards import find_cards, rank_outputs
from hardware.audio.speaker import MixerSpeaker
from hardware.display import kmsdrm
from tests.hardware.sound_cards import HAT, HDMI, HDMI_1, JACK, PAD, USB, WEBCAM, plug_in
from tests.hardware.test_speaker import PEAK, soon, write_level

CONFIG = """
pcm.sysdefault {
    @args [ CARD ]
    @args.CARD { type string }
    type file
    slave.pcm { type null }
    file { @func concat strings [ "FOLDER/" $CARD "/fifo" ] }
}
"""


class Loudspeaker(threading.Thread):
    """Listens at one card's FIFO until it is switched off."""

    def __init__(self, folder):
        super().__init__(daemon=True)
        self.folder, self.on, self.level = folder, True, 0
        ready = folder.with_suffix(".new")
        ready.mkdir()
        os.mkfifo(ready / "fifo")
        self.fifo = os.open(ready / "fifo", os.O_RDWR | os.O_NONBLOCK)
        ready.rename(folder)
        self.start()

    def run(self):
        while self.on:
            time.sleep(0.005)
            try:
                self.level = array("h", os.read(self.fifo, 4096))[-1]
            except BlockingIOError:
                self.level = 0

    def switch_off(self):
        if self.on:
            self.on = False
            self.join()
            shutil.rmtree(self.folder)
            os.close(self.fifo)


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Gives a speaker that is playing a loop, and a way to switch a card's loudspeaker on."""
    try:
        alsa = ctypes.CDLL("libasound.so.2")
    except OSError:
        pytest.skip("needs ALSA's library")
    (tmp_path / "alsa.conf").write_text(CONFIG.replace("FOLDER", str(tmp_path)))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "")
    monkeypatch.setattr(speaker_module, "FIRST_TRY_SECONDS", 0)
    monkeypatch.setattr(speaker_module, "CHECK_SECONDS", 0.02)
    monkeypatch.setattr(output_chooser, "RETRY_SECONDS", (0.05,))
    write_level(tmp_path / "hum.wav", PEAK, 0.05)
    pygame.mixer.quit()
    speaker, loudspeakers = MixerSpeaker([tmp_path], tmp_path), []
    speaker.loop("hum")

    def switch_on(card):
        loudspeakers.append(Loudspeaker(tmp_path / card[0]))
        return loudspeakers[-1]

    yield speaker, switch_on
    speaker.close()
    for loudspeaker in loudspeakers:
        loudspeaker.switch_off()
    alsa.snd_config_update_free_global()


def test_auto_takes_added_cards_then_hdmi_then_the_jack_and_a_named_card_comes_first(tmp_path):
    def order(wanted):
        outputs = rank_outputs(wanted, find_cards(tmp_path), tmp_path)
        return " ".join(output.device.removeprefix("sysdefault:CARD=") for output in outputs)

    plug_in(tmp_path, JACK, PAD, WEBCAM, HDMI_1, HDMI, HAT, USB)
    assert order("auto") == order("gone") == "Device sndrpihifiberry vc4hdmi0 vc4hdmi1 Headphones Controller default"
    assert order("HEADPHONES").startswith("Headphones Device ")
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/asound.conf").touch()
    assert order("auto").startswith("default Device ")
    assert order("vc4-hdmi-1").startswith("vc4hdmi1 default ")


def test_sound_comes_back_after_its_device_fails_and_returns(room, tmp_path, capfd):
    speaker, switch_on = room
    plug_in(tmp_path, USB)
    for _ in range(2):
        assert soon(lambda: speaker.status.fault == "silent")
        speaker.play("hum")
        loudspeaker = switch_on(USB)
        assert soon(lambda heard=loudspeaker: heard.level > 0 and speaker.status.fault is None)
        loudspeaker.switch_off()
    assert "ALSA lib" not in capfd.readouterr().err


@pytest.mark.long
def test_sound_follows_the_operators_choice_and_the_cards_that_come_and_go(room, tmp_path, monkeypatch):
    monkeypatch.setattr(kmsdrm, "CONNECTORS", tmp_path)
    speaker, switch_on = room

    def plays_on(loudspeaker, fault=None):
        def heard():
            status = speaker.status
            return loudspeaker.level > 0 and (status.in_use and status.in_use.name, status.fault)

        return soon(lambda: heard() == (loudspeaker.folder.name, fault))

    jack = switch_on(JACK)
    plug_in(tmp_path, JACK, HDMI, HDMI_1)
    assert plays_on(jack)
    monitor = switch_on(HDMI_1)
    (tmp_path / "card1-HDMI-A-2").mkdir()
    (tmp_path / "card1-HDMI-A-2/status").write_text("connected\n")
    assert plays_on(monitor)
    speaker.set_output("Headphones")
    assert plays_on(jack)
    speaker.set_output("Device")
    assert plays_on(monitor, "elsewhere")
    usb = switch_on(USB)
    plug_in(tmp_path, JACK, HDMI, HDMI_1, USB)
    assert plays_on(usb)


def test_python_runs_on_while_a_device_is_slow_to_open(tmp_path, monkeypatch):
    """SDL's `disk` driver waits at a FIFO until Python opens the other end, which it can only if it is running."""
    os.mkfifo(tmp_path / "fifo")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "fifo"))
    pygame.mixer.quit()
    opening = threading.Thread(target=mixer.open_device, args=("default", 1), daemon=True)
    opening.start()
    opening.join(0.2)
    assert opening.is_alive()
    with (tmp_path / "fifo").open("rb"):
        opening.join()
        assert mixer.is_playing()
        mixer.close_device()
