"""The import in its own process, from the service menu's side and from the command line."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from cabinet.cli.main import main
from cabinet.photos.job import ImportJob
from cabinet.photos.loader import load_photos
from cabinet.photos.report import SkipReason
from cabinet.photos.shelf import deck_names
from cabinet.texts import Texts
from tests.photos.pictures import album, everything_in, photo, save

PATIENCE_SECONDS = 60


def finished(job):
    assert job.wait(PATIENCE_SECONDS) and job.done
    return job


def test_a_job_reports_its_progress_and_what_it_skipped(data, stick):
    (album(stick, [1, 2]) / "žiadosť.txt").write_text("no picture")
    job = finished(ImportJob(data, stick, "party"))
    assert (job.refusal, job.progress) == (None, (3, 3))
    assert job.report == (2, False, False, (("žiadosť.txt", SkipReason.UNSUPPORTED),))
    assert len(load_photos(data, "party").faces) == 2


def test_a_jobs_refusal_can_be_worded_in_the_operators_language(data, stick):
    job = finished(ImportJob(data, stick / "gone", "party"))
    assert job.refusal.worded(Texts("sk")) == f"Priečinok sa nedá prečítať: {stick / 'gone'}"


def test_a_job_cancelled_midway_leaves_nothing(data, stick):
    job = ImportJob(data, album(stick, range(150)), "party")
    while job.progress.done < 2:
        assert not job.wait(0.002)
    job.cancel()
    assert finished(job).refusal.key == "decks.refused.cancelled"
    assert list((data / "decks").glob("[!.]*")) == []


@pytest.mark.parametrize(("ending", "cause"), [("printf '[\"prog'; kill -KILL $$", "no_memory"), ("exit 1", "failed")])
def test_a_worker_that_dies_is_a_failed_import(data, stick, tmp_path, monkeypatch, ending, cause):
    python = tmp_path / "python"
    python.write_text(f"#!/bin/sh\n{ending}\n")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    assert finished(ImportJob(data, stick, "party")).refusal.key == f"decks.refused.{cause}"


def test_the_command_prints_json_and_says_how_many_are_missing(data, stick, capsys):
    (album(stick, [1, 2, 3]) / "cut.jpg").write_bytes(b"\xff\xd8\xff")
    assert main(["settings", "set", "matching.deck", "6x4", "--data", str(data)]) == 0
    assert main(["deck", "import", str(stick), "--name", "party", "--json", "--data", str(data)]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == {"imported": 3, "skipped": [{"file": "cut.jpg", "reason": "damaged or cut off"}]}
    assert "6x4: 9" in err
    assert deck_names(data) == ["party"]


@pytest.mark.parametrize(("name", "cause"), [("party", "notes.txt: not a supported"), ("builtin", "built-in faces")])
def test_the_command_refuses_in_one_line(data, stick, capsys, name, cause):
    (stick / "notes.txt").write_text("no picture")
    assert main(["deck", "--data", str(data), "import", str(stick), "--name", name]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1) and cause in err
    assert deck_names(data) == []


# Through a small parent, since a child's peak starts from that of the process which forked it.
MEASURE = """
import resource, sys
from cabinet.photos.job import ImportJob
ImportJob(*sys.argv[1:]).result()
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


@pytest.mark.long
def test_the_largest_pictures_import_in_under_250_mib(data, stick):
    save(photo(1, (8160, 6144)), stick / "phone.jpg")
    save(photo(2, (8160, 6144)), stick / "progressive.jpg", progressive=True)
    save(photo(3, (8160, 6144)).convert("CMYK"), stick / "print.jpg")
    save(photo(4, (6800, 5100)), stick / "full colour.jpg", progressive=True, subsampling=0)
    kinds = {"a.png": {"compress_level": 1}, "b.webp": {"method": 0}, "c.webp": {"lossless": True, "method": 0}}
    for seed, (name, options) in enumerate({**kinds, "d.tif": {"compression": "tiff_lzw"}}.items(), 5):
        picture = photo(seed, (4080, 3072))
        picture.putalpha(Image.linear_gradient("L").resize(picture.size))
        save(picture, stick / name, **options)
    peak_mib = int(subprocess.check_output([sys.executable, "-c", MEASURE, data, stick, "party"]))
    print(f"peak {peak_mib} MiB")
    assert len(load_photos(data, "party").faces) == 8
    assert peak_mib < 250


@pytest.mark.parametrize("extra", ["logo.png", "back.png"])
def test_photos_that_all_fail_do_not_cost_a_deck_its_faces(data, stick, tmp_path, capsys, extra):
    def imported(folder, name):
        return main(["deck", "import", str(folder), "--name", name, "--data", str(data)])

    imported(album(tmp_path / "old", [1, 2]), "party")
    before = everything_in(data / "decks")
    save(photo(9), stick / extra)
    (stick / "cake.jpg").write_bytes(b"\xff\xd8\xff")
    assert imported(stick, "party") == 2
    assert "cake.jpg" in capsys.readouterr().err
    assert everything_in(data / "decks") == before
    assert imported(stick, "no faces to lose") == 0
    (stick / "cake.jpg").unlink()
    assert imported(stick, "party") == 0
    assert not load_photos(data, "party").faces
