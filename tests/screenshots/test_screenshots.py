import pygame
import pytest

from tests.screenshots.remake import PANELS, take_screenshots


@pytest.mark.parametrize("orientation", PANELS)
def test_the_screens_look_as_their_reference_screenshots_do(tmp_path, orientation):
    changed = []
    for reference, panel in take_screenshots(tmp_path / "data", orientation):
        if pygame.image.tobytes(panel, "RGB") != pygame.image.tobytes(pygame.image.load(reference), "RGB"):
            pygame.image.save(panel, tmp_path / reference.name)
            changed.append(reference.name)
    assert changed == [], f"look at the new ones in {tmp_path}, and if they are right run `make screenshots`"
