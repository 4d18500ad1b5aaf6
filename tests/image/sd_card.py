"""A flashed card as a file on the host, and what a laptop could do to it or read from it."""

import hashlib
import tempfile
from pathlib import Path

from systemd.image import card
from systemd.image.build import IMAGE
from systemd.image.host import put, run
from systemd.image.layout import BOOT, BOOT_STATE_OFFSET, DATA, MIB, SLOT_A, SLOT_B

CARD_MIB = 4096  # qemu takes only a power of two
DATA_SIZE_IN_TABLE = 506
SLOTS = {"A": SLOT_A, "B": SLOT_B}


class SdCard:
    def __init__(self, path):
        self.path = path

    def __str__(self):
        return str(self.path)

    def flash(self):
        """Write the image that ships, as Raspberry Pi Imager would."""
        run("zstd", "--quiet", "--decompress", "--force", "--sparse", IMAGE, "-o", self.path)
        run("truncate", f"--size={CARD_MIB}M", self.path)
        return self

    def copy_from(self, other):
        run("cp", "--sparse=always", other.path, self.path)
        return self

    def save_on_boot_partition(self, name, content):
        run("mcopy", "-o", "-i", f"{self.path}@@{BOOT.offset}", "-", f"::{name}", input=content)

    def copy_from_boot_partition(self, name, folder):
        run("mcopy", "-n", "-i", f"{self.path}@@{BOOT.offset}", f"::{name}", folder)
        return folder / name

    def fill_data_partition(self, data_folder):
        """Give the card a grown data partition with this data folder, as if it had been in use."""
        run("sfdisk", "--quiet", "--no-tell-kernel", "-N", "4", self.path, input=",+\n", text=True)
        with tempfile.TemporaryDirectory() as var:
            Path(var).chmod(0o755)
            put(Path(var, f"lib/cabinet-card/grown-{(CARD_MIB - DATA.start_mib) * 2048}"), "")
            run("cp", "--archive", data_folder, Path(var, "lib/cabinet"))
            card.make_data_partition(self.path, CARD_MIB - DATA.start_mib, "-d", var)

    def edit_slot(self, slot, *debugfs_commands):
        with_offset = f"{self.path}?offset={SLOTS[slot].offset}"
        run("debugfs", "-w", "-f", "-", with_offset, input="\n".join(debugfs_commands), text=True, capture_output=True)

    def read(self, offset, size):
        with self.path.open("rb") as file:
            file.seek(offset)
            return file.read(size)

    def has_grown(self):
        sectors = int.from_bytes(self.read(DATA_SIZE_IN_TABLE, 4), "little")
        return sectors > DATA.size_mib * 2048

    def boot_state(self):
        text = self.read(BOOT_STATE_OFFSET + 4, 508).partition(b"\0\0")[0].decode()  # after the checksum
        return dict(entry.split("=") for entry in text.split("\0"))

    def checksum(self, partition):
        digest = hashlib.sha256()
        with self.path.open("rb") as file:
            file.seek(partition.offset)
            for _ in range(partition.size_mib):
                digest.update(file.read(MIB))
        return digest.hexdigest()
