"""Update bundles, and the key that signs them. A card takes updates only from the key that it was built with."""

import configparser
import shutil
from pathlib import Path
from typing import NamedTuple

from .host import BuildError, fresh, put, run
from .layout import RECIPE

KEY_DAYS = 36500


class SigningKey(NamedTuple):
    private: Path
    certificate: Path


def signing_key(folder: Path) -> SigningKey:
    """Return the key in `folder`, making one if the folder has none."""
    key = SigningKey(folder / "key.pem", folder / "certificate.pem")
    missing = [path for path in key if not path.exists()]
    if len(missing) == 1:
        raise BuildError(f"{missing[0]} is missing: put it back, or remove {folder} to start with a new key")
    if missing:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        kind = ("-x509", "-newkey", "rsa:3072", "-nodes", "-days", KEY_DAYS, "-subj", "/CN=Night Owl Arcade updates")
        run("openssl", "req", *kind, "-keyout", key.private, "-out", key.certificate, capture_output=True)
        print(f"== Made a signing key in {folder}. Keep a copy: cards take updates from this key alone.", flush=True)
    return key


def make_bundle(target: Path, system: Path, version: str, key: SigningKey) -> None:
    """Write a signed RAUC bundle that installs the file system `system` in the spare slot."""
    card = configparser.ConfigParser()
    card.read(RECIPE / "root/etc/rauc/system.conf")
    work = fresh(target.with_suffix(".work"))
    run("cp", "--sparse=always", system, work / "system.img")
    put(
        work / "manifest.raucm",
        f"[update]\ncompatible={card['system']['compatible']}\nversion={version}\n\n"
        "[bundle]\nformat=verity\n\n[image.rootfs]\nfilename=system.img\n",
    )
    target.unlink(missing_ok=True)
    squash = "--mksquashfs-args=-comp zstd -Xcompression-level 5 -quiet"
    run("rauc", "bundle", f"--cert={key.certificate}", f"--key={key.private}", squash, work, target)
    shutil.rmtree(work)
