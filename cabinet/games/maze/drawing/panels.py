"""The parts of the scoreboard.

Each function paints its frame and label on the picture that the scoreboard keeps, and returns gauges for what changes.
"""

from collections.abc import Callable

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, countdown_seconds, minutes_and_seconds
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.effects import draw_glow
from cabinet.games.maze.drawing.gauge import Gauge
from cabinet.games.maze.grid import NAME
from cabinet.games.maze.level_table import difficulty_for
from cabinet.games.maze.maze_file import DOTS, PILLS
from cabinet.games.maze.modes.sprint import MAX_MULTIPLIER, PAUSE_TICKS, SprintLevel
from cabinet.games.maze.modes.together import DOWN_TICKS
from cabinet.games.maze.options import HUNT
from cabinet.games.maze.player import Player
from cabinet.games.maze.rule_sets import RED
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.games.maze.sight import Appearance
from cabinet.ui import font
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, LIGHT_GREEN, LIGHT_RED, SILVER, SLATE, WHITE, YELLOW, Colour
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Screen

_HAPPY_PHASES = (Phase.CLEARED, Phase.TIME_UP, Phase.INTERLUDE, Phase.ENDING)
_NEW_LIFE_TICKS = 150
_LIFE_PX, _FRUIT_PX = 17, 13


def _frame(kept: Screen, area: Rect, edge: Colour = SLATE) -> Rect:
    """Paint a panel if the area is tall enough for one, and return the room for its contents."""
    if area.height >= 28:
        return kept.panel(area, edge).move(0, 1)
    kept.fill(INK, area)
    return Rect(area.left + 1, area.top + 3, area.width - 2, area.height - 3)


def _draw_figure(kept: Screen, figure: str, box: Rect, colour: Colour) -> None:
    """Draw a number under a box's label, twice life size if it fits."""
    scale = 2 if box.height >= 26 and 2 * font.measure(figure, True) <= box.width else 1
    top = box.top + (17 if box.height >= 26 else 12) - font.CAP_HEIGHT * scale // 2
    kept.text(figure, (box.centerx, top), colour, "centre", bold=True, scale=scale)


def _figure_area(box: Rect) -> Rect:
    return Rect(box.left, box.top + 9, box.width, 16 if box.height >= 26 else 7)


def _bar(kept: Screen, area: Rect, colour: Colour, share: Callable[[], float]) -> Gauge:
    kept.fill(DUSK, area)

    def draw(width: int) -> None:
        kept.fill(colour, Rect(area.left, area.top, width, area.height))

    return Gauge(kept, area, lambda: round(area.width * share() / 2) * 2, draw)


def score_panel(kept: Screen, area: Rect, rules: MazeRules, player: Player) -> list[Gauge]:
    """Paint a player's score, with their lives below it if there is room."""
    rivals = len(rules.players) > 1
    colour = PLAYER_COLOURS[player.number]
    box = _frame(kept, area, colour)
    label = kept.texts("maze.player", n=player.number) if rivals else kept.texts("maze.score")
    has_badge = rivals and font.measure(label) + 12 <= box.width
    words = kept.text(label, (box.centerx + 6 * has_badge, box.top), colour, "centre")
    if has_badge:
        kept.centre(player_badge(player.number), (words.left - 7, words.centery))

    def read() -> tuple[int, bool]:
        return player.score, player is rules.player or rules.mode.at_once or rules.finished

    def draw(value: tuple[int, bool]) -> None:
        score, has_the_turn = value
        _draw_figure(kept, str(score), box, WHITE if has_the_turn else GREY)

    gauges = [Gauge(kept, _figure_area(box), read, draw)]
    if box.height >= 44:
        gauges.append(lives_row(kept, Rect(box.left, box.top + 28, box.width, 16), rules, player))
    return gauges


def _is_hunter(rules: MazeRules, player: Player) -> bool:
    return rules.mode is HUNT and player is not rules.player and not rules.finished


def lives_row(kept: Screen, area: Rect, rules: MazeRules, player: Player) -> Gauge:
    """Show a hedgehog for each life, or one and a number. In a hunt they are turns, and the hunter has the fox too."""

    def read() -> tuple[int, bool, bool]:
        won = player.extra_life_tick
        cheers = won is not None and rules.ticks - won < _NEW_LIFE_TICKS and (rules.ticks - won) % 30 < 20
        return player.lives, cheers, _is_hunter(rules, player)

    def draw(value: tuple[int, bool, bool]) -> None:
        (lives, cheers, hunts), number = value, player.number
        life = cast.hedgehog_pose("joy", player=number) if cheers else cast.hedgehog(RIGHT, player=number)
        if lives * _LIFE_PX > area.width:
            kept.put(life, (area.centerx - _LIFE_PX, area.top))
            kept.text(f"x{lives}", (area.centerx + 3, area.top + 5), WHITE)
            return
        images = [cast.chaser(RED, DOWN)] * hunts + [life] * lives
        for place, image in enumerate(images):
            kept.put(image, (area.centerx + (2 * place - len(images)) * _LIFE_PX // 2, area.top))

    return Gauge(kept, area, read, draw)


def best_panel(kept: Screen, area: Rect, rules: MazeRules) -> list[Gauge]:
    """Paint the score to beat, which turns into a crown once it is beaten."""
    box, best = _frame(kept, area), kept.best or 0
    first, last = rules.players[0], rules.players[-1]

    def draw(beaten: bool) -> None:
        label = kept.texts("maze.record" if beaten else "maze.best")
        kept.text(label, (box.centerx, box.top), YELLOW if beaten else GREY, "centre")
        top = box.top + min(14, box.height // 2)
        if beaten:
            kept.centre(cast.thing("crown", 1 + (box.height >= 26)), (box.centerx, top + 3))
        else:
            kept.text(str(best or "-"), (box.centerx, top), SILVER, "centre", bold=True)

    return [Gauge(kept, area, lambda: 0 < best < max(first.score, last.score), draw)]


def clock_panel(kept: Screen, area: Rect, rules: MazeRules) -> list[Gauge]:
    box = _frame(kept, area)
    kept.text(kept.texts("maze.time"), (box.centerx, box.top), GREY, "centre")

    def read() -> tuple[int, bool]:
        return countdown_seconds(rules.ticks_left or 0), rules.urgent or rules.level.catch is not None

    def draw(value: tuple[int, bool]) -> None:
        _draw_figure(kept, minutes_and_seconds(value[0]), box, LIGHT_RED if value[1] else WHITE)

    return [Gauge(kept, _figure_area(box), read, draw)]


def chain_panel(kept: Screen, area: Rect, level: SprintLevel) -> list[Gauge]:
    """Paint the multiplier, over a bar that runs out during a pause."""
    box = _frame(kept, area)
    kept.text(kept.texts("maze.chain"), (box.centerx, box.top), GREY, "centre")
    depth, height = (3, 2) if box.height >= 26 else (1, 1)
    bar = Rect(box.left + 2, box.bottom - depth, box.width - 4, height)

    def draw(multiplier: int) -> None:
        colour = GREY if multiplier == 1 else YELLOW if multiplier == MAX_MULTIPLIER else LIGHT_GREEN
        _draw_figure(kept, f"x{multiplier}", box, colour)

    # The bar stays full in the short gaps between seeds.
    pause = _bar(kept, bar, LIGHT_GREEN, lambda: min(1, level.chain_ticks / (0.9 * PAUSE_TICKS)))
    return [Gauge(kept, _figure_area(box), lambda: level.multiplier, draw), pause]


def level_panel(kept: Screen, area: Rect, rules: MazeRules) -> list[Gauge]:
    """Paint the level with its fruit, over a bar that fills as the seeds go."""
    box = _frame(kept, area)

    def draw(level: int) -> None:
        kept.text(kept.texts("maze.level", n=level), (box.centerx, box.top), LIGHT_GREEN, "centre")
        if box.height >= 26:
            _draw_fruit_row(kept, level, Rect(box.left, box.top + 10, box.width, 12))

    bar = Rect(box.left + 2, box.bottom - 4, box.width - 4, 2)
    return [
        Gauge(kept, Rect(area.topleft, (area.width, bar.top - area.top)), lambda: rules.level.number, draw),
        _bar(kept, bar, GREEN, lambda: 1 - rules.level.food.bit_count() / (DOTS + PILLS)),
    ]


def fruit_row(kept: Screen, area: Rect, rules: MazeRules) -> Gauge:
    return Gauge(kept, area, lambda: rules.level.number, lambda level: _draw_fruit_row(kept, level, area))


def _draw_fruit_row(screen: Screen, level: int, area: Rect) -> None:
    """Draw the fruit of as many of the latest levels as there is room for, this one's last."""
    shown = min(level, area.width // _FRUIT_PX)
    for place, number in enumerate(range(level - shown + 1, level + 1)):
        x = area.centerx + (2 * place + 1 - shown) * _FRUIT_PX // 2
        screen.centre(cast.fruit(difficulty_for(number).fruit), (x, area.centery))


def portrait_panel(kept: Screen, area: Rect, rules: MazeRules, player: Player) -> Gauge:
    """Paint a large picture of a player's hedgehog, or of their fox, which shares their ups and downs."""
    box = kept.panel(area)
    scale = 2 if min(box.size) >= 72 else 1
    draw_glow(kept, box.center, PLAYER_COLOURS[player.number], min(24 * scale, min(box.size) // 2))

    def read() -> tuple[str, bool, bool]:
        hunts = _is_hunter(rules, player)
        mood = _hunters_mood(rules) if hunts else _mood(rules, player)
        return mood, hunts, mood == "joy" and rules.ticks % 24 < 12

    def draw(value: tuple[str, bool, bool]) -> None:
        mood, hunts, hops = value
        if hunts:
            image = cast.chaser(RED, DOWN, 0, Appearance.SCARED if mood == "ouch" else Appearance.HUNTING, 2 * scale)
        else:
            image = cast.portrait(mood, scale, player=player.number)
        kept.centre(image, (box.centerx, box.centery - scale * hops))

    return Gauge(kept, Rect(0, 0, 38 * scale, 38 * scale).move_to(center=box.center), read, draw)


def _hunters_mood(rules: MazeRules) -> str:
    red = rules.level.ghosts[RED]
    return "joy" if rules.level.catch else "ouch" if red.frightened or red.is_eyes else "calm"


def _mood(rules: MazeRules, player: Player) -> str:
    level = rules.level
    if rules.finished and not rules.given_up and (len(rules.players) > 1 or rules.ticks_left is not None):
        return "joy" if rules.winner in (player, None) else "asleep"
    hero = level.heroes[0] if level.heroes[0].player is player else level.heroes[-1]
    if hero.player is not player or rules.given_up or rules.phase is Phase.GAME_OVER:
        return "asleep"
    if hero.caught_tick is not None:
        return "ouch" if level.ticks - hero.caught_tick < DOWN_TICKS and rules.phase is Phase.PLAYING else "asleep"
    if level.catch:
        return "ouch"
    return "joy" if level.fright_ticks or rules.phase in _HAPPY_PHASES else "calm"


def chasers_panel(kept: Screen, area: Rect) -> None:
    """Paint the four chasers, in a column, a square or a row to suit the area."""
    box = kept.panel(area)
    columns = 1 if box.height >= 140 else 2 if box.height >= 60 and box.width < 140 else 4
    scale, rows = (2 if box.width // columns >= 34 and box.height >= 30 else 1), 4 // columns
    pitch_x, pitch_y = min(48, box.width // columns), min(44, box.height // rows)
    for part in range(4):
        x = box.centerx + (2 * (part % columns) + 1 - columns) * pitch_x // 2
        y = box.centery + (2 * (part // columns) + 1 - rows) * pitch_y // 2
        kept.centre(cast.chaser(part, LEFT if rows > 1 else DOWN, scale=scale), (x, y))


def arrow_pad(kept: Screen, pad: dict[str, Rect], rules: MazeRules) -> list[Gauge]:
    """Paint the four arrows for a finger. The direction that is being held is lit."""

    def button(direction: int, name: str) -> Gauge:
        def draw(lit: bool) -> None:
            kept.panel(pad[name], YELLOW if lit else SLATE, SLATE if lit else DUSK)
            kept.centre(icon(Icon(name), 2 if min(pad[name].size) >= 32 else 1), pad[name].center)

        return Gauge(kept, pad[name], lambda: rules.touch.direction == direction, draw)

    return [button(direction, name) for direction, name in NAME.items()]
