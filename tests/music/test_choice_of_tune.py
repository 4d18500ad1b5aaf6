"""Which tune plays where, as `cabinet simulate` reports it."""

from cabinet.asset_files import asset_path
from tests.service.at_the_menu import Operator


def test_a_visit_goes_from_the_menus_theme_through_the_games_to_the_boards(cabinet):
    cabinet.open_intro("matching")
    assert cabinet["music"] == "menus"
    cabinet.press("start")
    assert cabinet["music"] == "matching"
    cabinet.finish()
    assert cabinet["music"] is None  # the ending has a jingle of its own
    cabinet.wait_for("name")
    assert cabinet["music"] == "boards"


def test_the_theme_tightens_when_time_runs_out(cabinet):
    cabinet.start("matching")
    heard = []
    while cabinet.scene == "play":
        heard.append(cabinet["music"])
        cabinet.press("left")
        cabinet.wait(120)
    assert list(dict.fromkeys(heard)) == ["matching", "matching_urgent"]


def test_attract_has_music_only_with_attract_sound_and_not_on_a_blank_screen(switch_on):
    cabinet = switch_on().set(blank_minutes=1)
    assert cabinet["music"] is None
    cabinet.set(attract_sound=True)
    cabinet = switch_on()
    cabinet.wait(1)
    assert cabinet["music"] == "menus"
    cabinet.supervisor.scene.idle_ticks = 60 * 60
    cabinet.wait(1)
    assert cabinet["music"] is None


def test_either_volume_at_zero_and_silent_quiet_hours_stop_the_music(cabinet):
    cabinet.press("start")
    assert cabinet.set(music__volume=0)["music"] is None
    assert cabinet.set(music__volume=30)["music"] == "menus"
    assert cabinet.rig.speaker.music_percent == 30
    assert cabinet.set(volume=0)["music"] is None
    assert cabinet.set(volume=70, quiet__from=1, quiet__until=0)["music"] == "menus"
    assert cabinet.set(quiet__volume=0)["music"] is None


def test_the_service_menu_has_music_only_on_the_row_of_its_volume(cabinet):
    operator = Operator(cabinet).enter("settings", "sound")
    assert cabinet["music"] is None
    operator.nudge("music.volume", "left", 2)
    assert (cabinet["music"], cabinet.rig.speaker.music_percent) == ("menus", 50)
    cabinet.press("up")
    assert cabinet["music"] is None


def test_a_theme_without_a_file_is_silence(switch_on, extra_assets):
    asset_path("music", "menus.ogg").unlink()
    cabinet = switch_on()
    cabinet.press("start")
    assert (cabinet.scene, cabinet["music"]) == ("select", None)
