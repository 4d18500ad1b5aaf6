"""What every game promises, as pytest tests over each mode of each installed game.

Run it on a game of your own, from anywhere: `pytest --pyargs cabinet.tools.contract_suite -k wink`.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

import pytest
from pygame import Rect, Surface, image, transform

from cabinet.app.game_loader import GameSource, installed_sources, load_catalogue
from cabinet.asset_files import asset_folders
from cabinet.games.contract import BUTTONS, FACTS, PAID, STICKS, SWIPES, TOUCH, Cues, Inputs, Options, Score, on_side
from cabinet.games.dice import Dice
from cabinet.games.game import Game, Mode
from cabinet.options import Option, Value
from cabinet.replay.file import read_replay
from cabinet.replay.match import Match
from cabinet.texts import Texts, languages
from cabinet.ui.screen import Screen

SMALLEST = [(320, 240), (224, 288)]
OUTRO_AREA = Rect(8, 30, 208, 180)
MAX_FINALE_TICKS = 180
MAX_UNATTENDED_TICKS = 4 * 60 * 60

CATALOGUE = load_catalogue()


class Case(NamedTuple):
    """One mode of one game."""

    game: Game[Any]
    mode: Mode

    def options(self, seed: int | None = None) -> Options:
        """Return the mode's default options, or with a seed, random ones."""
        options = {**self.game.defaults(), **FACTS, STICKS: 2}
        if seed is not None:
            dice = Dice(seed)
            options |= {option.key: dice.pick(list(every_value(option))) for option in self.game.options}
            options |= {PAID: dice.chance(50), STICKS: max(self.mode.min_sticks, 1 + seed % 2)}
        return self.game.in_mode(options, self.mode)

    def begin(self, seed: int, options: Options, screen: Screen, by_bot: bool = False) -> Match:
        match = Match(self.game, options, screen)
        match.prepare()
        return match.begin(seed, by_bot=by_bot)


class Moment(NamedTuple):
    cues: Cues
    result: tuple[Score, ...] | None
    status: str | None


CASES = [Case(game, mode) for game in CATALOGUE.values() for mode in game.modes]
each_mode = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.game.id}-{case.mode.id}")
each_game = pytest.mark.parametrize("game", CATALOGUE.values(), ids=lambda game: game.id)


def a_screen(size: tuple[int, int] = SMALLEST[0]) -> Screen:
    return Screen(Surface(size), Texts())


def every_value(option: Option) -> Iterable[Value]:
    if option.choices:
        return option.all_choices
    if option.is_text:
        return option.default, "", "Ž" * option.most
    return (False, True) if isinstance(option.default, bool) else range(option.least, option.most + 1, option.step)


def random_masks(dice: Dice) -> Iterator[Inputs]:
    """Yield any mask at all, opposite directions included, held for a moment or only tapped."""
    held = 0
    while True:
        before = held
        if dice.chance(20):
            held = dice.below(128) & dice.below(128)
        yield Inputs(held, held & ~before | (1 << dice.below(7) if dice.chance(5) else 0))


def random_game(
    case: Case, seed: int, *, drawn: bool = False, by_bot: bool = False, ticks: int = 600
) -> tuple[Match, list[Moment]]:
    """Play with two random sticks and random touches, through to the outro. Returns all that happened."""
    screen, dice = a_screen(SMALLEST[seed % 2]), Dice(seed)
    match = case.begin(seed, case.options(seed), screen, by_bot)
    moments = []
    for tick, first, second in zip(range(ticks + 60), random_masks(dice), random_masks(dice), strict=False):
        if tick == ticks and match.result is None:
            match.give_up()
        target = dice.pick([*match.targets(), *SWIPES]) if match.result is None and dice.chance(3) else None
        cues = match.step(Inputs.of_two(Inputs(*first, target), second))
        cues = (match.result and match.step_finale()) or cues
        moments.append(Moment(cues, match.result, json.dumps(match.status()) if tick % 15 == 0 else None))
        if drawn and tick % 7 == 0:
            match.draw()
            match.draw_preview(Rect(4, 4, 92, 56))
            if match.result:
                match.draw_outro(OUTRO_AREA)
            screen.pictures.clear()
    return match, moments


@pytest.mark.parametrize("name", [source.name for source in installed_sources()])
def test_it_loads(name: str) -> None:
    assert [part.cause for part in CATALOGUE.left_out if part.name == name] == []


@each_mode
@pytest.mark.parametrize(("seed", "by_bot"), [(2, False), (3, True)])
def test_the_same_seed_and_inputs_give_the_same_game_drawn_or_not(case: Case, seed: int, by_bot: bool) -> None:
    assert random_game(case, seed, by_bot=by_bot, drawn=True)[1] == random_game(case, seed, by_bot=by_bot)[1]


@each_mode
def test_its_replay_gives_the_same_result(case: Case) -> None:
    played, _ = random_game(case, 4)
    replay = read_replay(played.replay().to_bytes(), CATALOGUE)
    again = case.begin(replay.seed, replay.options, a_screen())
    for inputs in replay.inputs():
        again.play(inputs)
    assert (again.result, again.status()) == (played.result, played.status())


@each_mode
def test_the_bot_scores_and_the_seed_changes_the_game(case: Case) -> None:
    stories, scored = set(), False
    for seed in range(3):
        match, story = case.begin(seed, case.options(), a_screen(), by_bot=True), []
        for tick in range(2700):
            match.step(Inputs())
            if tick % 100 == 99:
                story.append(json.dumps([match.status(), match.result]))
                scored = scored or match.status()["score"] > 0
                if scored and tick >= 1200:
                    break
        stories.add(tuple(story))
    assert scored
    assert len(stories) > 1


@each_mode
def test_random_input_never_raises_and_every_cue_can_be_played(case: Case) -> None:
    sounds = {path.stem for folder in asset_folders("sounds") for path in folder.glob("*.wav")}
    for seed in range(10, 14):
        match, moments = random_game(case, seed, ticks=1500)
        assert {name for cues, _, _ in moments for name in (*cues.sounds, cues.loop) if name} <= sounds
        assert all(cues.lamps & ~(BUTTONS | on_side(BUTTONS, 2)) == 0 for cues, _, _ in moments)
        assert len(match.result or ()) == match.players()
        assert (verdict := match.verdict()) is None or verdict.winner in (None, 1, 2)
        assert any(match.step_finale() is None for _ in range(MAX_FINALE_TICKS + 1))


@pytest.mark.parametrize("source", installed_sources(), ids=lambda source: source.name)
def test_every_combination_of_options_has_players_and_a_board_with_a_title(source: GameSource) -> None:
    game: Any = source.load()  # not the catalogue's, which hides a fault in `board_title`
    values = {option.key: every_value(option) for option in game.options} | dict.fromkeys((PAID, TOUCH), (False, True))
    boards = set()
    for chosen in product(*values.values()):
        options = {**FACTS, **dict(zip(values, chosen, strict=True))}
        assert game.players(options) >= 1
        boards.add(game.board(options))
    for texts, board in product(map(Texts, languages()), boards):
        assert isinstance(board, str)
        assert isinstance(game.board_title(texts, board), str)
        assert isinstance(game.score_unit(texts, board), str)


@each_mode
def test_left_alone_it_ends_or_can_be_given_up(case: Case) -> None:
    match = case.begin(1, {**case.options(), PAID: True}, a_screen())
    for _ in range(case.game.idle_ticks or MAX_UNATTENDED_TICKS):
        match.step(Inputs())
        if match.result is not None:
            return
    assert case.game.idle_ticks
    match.give_up()
    assert match.result is not None


@each_mode
@pytest.mark.parametrize("size", SMALLEST)
def test_its_lesson_poster_and_targets_fit_the_smallest_screens(case: Case, size: tuple[int, int]) -> None:
    screen = a_screen(size)
    match = case.begin(1, case.options(), screen)
    for tick in range(0, 900, 45):
        match.draw_lesson(Rect(12, 32, 200, 104), tick)
        match.draw_poster(OUTRO_AREA, tick)
    assert screen.misfits == set()
    assert transform.average_color(screen.canvas)[:3] != (0, 0, 0)
    assert all(area and screen.rect.contains(area) for area in match.targets().values())


@each_game
def test_warming_up_shows_nothing(game: Game[Any]) -> None:
    screen = a_screen()
    Match(game, {**game.defaults(), **FACTS}, screen).warm_up()
    assert not any(image.tobytes(screen.canvas, "RGB"))
    assert screen.pictures == []
