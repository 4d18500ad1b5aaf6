"""What every game promises, the manual's example included."""

import json
import runpy
import textwrap
from itertools import product
from pathlib import Path

import pygame
import pytest

from cabinet.asset_files import asset_path
from cabinet.games.contract import BUTTONS, PAID, Inputs
from cabinet.games.dice import Dice
from cabinet.games.registry import GAMES
from cabinet.match import Match
from cabinet.texts import Texts, languages, read_texts
from cabinet.ui.screen import Screen

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = runpy.run_path(str(DOCS / "example_game.py"))["GAME"]
EXAMPLE_WORDS = textwrap.dedent((DOCS / "adding-a-game.md").read_text().split("```toml")[1].split("```")[0])
pytestmark = pytest.mark.parametrize("game", [*GAMES.values(), EXAMPLE], ids=lambda game: game.id)
SMALLEST = [(320, 240), (224, 288)]
AREA = pygame.Rect(8, 30, 208, 180)


def a_screen(size=SMALLEST[0]):
    return Screen(pygame.Surface(size), Texts())


def random_inputs(seed):
    """Any mask at all, opposite directions included, held for a moment or only tapped."""
    dice, held = Dice(seed), 0
    while True:
        before = held
        if dice.chance(20):
            held = dice.below(128) & dice.below(128)
        yield Inputs(held, held & ~before | (1 << dice.below(7) if dice.chance(5) else 0))


def random_options(game, seed):
    dice, options = Dice(seed), dict(game.defaults())
    for option in game.options:
        for _ in range(dice.below(18)):
            options[option.key] = option.nudge(options[option.key], 1)
    return {**options, PAID: dice.chance(50)}


def every_value(option):
    if option.choices:
        return option.choices
    if option.is_text:
        return option.default, "", "Ž" * option.most
    return (False, True) if isinstance(option.default, bool) else range(option.least, option.most + 1)


def every_combination(game):
    values = {**{option.key: every_value(option) for option in game.options}, PAID: (False, True)}
    return (dict(zip(values, chosen, strict=True)) for chosen in product(*values.values()))


def story(game, seed, *, drawn=False, by_bot=False, ticks=900):
    """Everything that a game showed and sounded, through to its outro."""
    screen = a_screen(SMALLEST[seed % 2])
    match = Match(game, random_options(game, seed), screen).begin(seed, by_bot=by_bot)
    told = []
    for tick, inputs in zip(range(ticks + 120), random_inputs(seed), strict=False):
        if tick == ticks and match.result is None:
            match.give_up()
        told.append((match.step(inputs), match.result, json.dumps(match.status()) if tick % 15 == 0 else None))
        if drawn and tick % 3 == 0:
            match.draw()
            match.draw_preview(pygame.Rect(4, 4, 92, 56))
            if match.result:
                match.draw_outro(AREA)
            screen.pictures.clear()
    return told


@pytest.mark.parametrize("by_bot", [False, True])
def test_the_same_seed_and_inputs_give_the_same_game(game, by_bot):
    assert story(game, 5, by_bot=by_bot) == story(game, 5, by_bot=by_bot)


def test_the_seed_changes_the_game(game):
    def bots_game(seed):
        match = Match(game, {**game.defaults(), PAID: False}, a_screen()).begin(seed, by_bot=True)
        for _ in range(1500):
            match.step(Inputs())
        return json.dumps([match.status(), match.result])

    assert len({bots_game(seed) for seed in range(3)}) > 1


@pytest.mark.parametrize("seed", [2, 3])
def test_drawing_changes_nothing(game, seed):
    assert story(game, seed, drawn=True) == story(game, seed)


def test_random_input_never_raises_and_every_cue_can_be_played(game):
    sounds = {path.stem for path in asset_path("sounds").glob("*.wav")}
    for seed in range(10, 22):
        told = story(game, seed, ticks=1500)
        assert {name for cues, _, _ in told for name in (*cues.sounds, cues.loop) if name} <= sounds
        assert all(cues.lamps & ~BUTTONS == 0 for cues, _, _ in told)
        assert len(told[-1][1]) == game.players(random_options(game, seed))


def test_every_combination_of_options_has_players_and_a_board_with_a_title_in_every_language(game):
    """The cabinet calls these three with no guard, so this is all that stands between a slip in one and a crash."""
    boards = set()
    for options in every_combination(game):
        assert game.players(options) >= 1
        boards.add(game.board(options))
    for texts in map(Texts, languages()):
        if game is EXAMPLE:
            texts._texts |= read_texts(EXAMPLE_WORDS)
        for board in boards:
            assert isinstance(board, str)
            assert isinstance(game.board_title(texts, board), str)


def test_the_bot_scores(game):
    match = Match(game, {**game.defaults(), PAID: False}, a_screen()).begin(1, by_bot=True)
    for _ in range(2700):
        match.step(Inputs())
    assert match.status()["score"] > 0


def test_left_alone_it_ends_or_can_be_given_up(game):
    match = Match(game, {**game.defaults(), PAID: True}, a_screen()).begin(1)
    for _ in range(game.idle_ticks or 60 * 60):
        match.step(Inputs())
    if game.idle_ticks and match.result is None:
        match.give_up()
    assert match.result is not None


@pytest.mark.parametrize("size", SMALLEST)
def test_its_lesson_and_poster_fit_the_smallest_screens(game, size):
    screen = a_screen(size)
    match = Match(game, game.defaults(), screen)
    while match.warm_up():
        pass
    for tick in range(0, 900, 45):
        match.draw_lesson(pygame.Rect(12, 32, 200, 104), tick)
        match.draw_poster(AREA, tick)
    assert screen.misfits == set()
    assert pygame.transform.average_color(screen.canvas)[:3] != (0, 0, 0)


def test_warming_up_shows_nothing(game):
    screen = a_screen()
    list(game.warm_up(screen))
    assert not any(pygame.image.tobytes(screen.canvas, "RGB"))
    assert screen.pictures == []
