"""Sound cards as /proc/asound lists them."""

JACK = ("Headphones", "bcm2835_headpho", "bcm2835 Headphones")
HDMI = ("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0")
HDMI_1 = ("vc4hdmi1", "vc4-hdmi", "vc4-hdmi-1")
USB = ("Device", "USB-Audio", "USB PnP Sound Device")
HAT = ("sndrpihifiberry", "RPi-simple", "snd_rpi_hifiberry_dac")
PAD = ("Controller", "USB-Audio", "Wireless Controller")
WEBCAM = ("C920", "USB-Audio", "HD Pro Webcam C920")


def plug_in(root, *cards):
    """Make these the cards of the machine under `root`."""
    folder, lines = root / "proc/asound", ""
    for number, (name, driver, description) in enumerate(cards):
        (folder / f"card{number}" / ("pcm0c" if name == WEBCAM[0] else "pcm0p")).mkdir(parents=True, exist_ok=True)
        (folder / f"card{number}/id").write_text(f"{name}\n")
        lines += f"{number:2} [{name:15}]: {driver} - {description}\n{'':22}{description}\n"
    (folder / "cards.new").write_text(lines)
    (folder / "cards.new").replace(folder / "cards")
