"""The parts of the scoreboard.

Each function paints what stands still on `still`, which the scoreboard keeps from frame to frame, and returns a
function that draws what changes. All words are drawn by that second function, on the real screen.
"""

from collections.abc import Callable

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, countdown_seconds, minutes_and_seconds
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.effects import draw_glow, hop
from cabinet.games.maze.grid import NAME, Point
from cabinet.games.maze.level_table import difficulty_for
from cabinet.games.maze.maze_file import DOTS, PILLS
from cabinet.games.maze.modes.hunt import HuntRules
from cabinet.games.maze.modes.sprint import MAX_MULTIPLIER, PAUSE_TICKS, SprintLevel
from cabinet.games.maze.modes.together import DOWN_TICKS
from cabinet.games.maze.player import Player
from cabinet.games.maze.rule_sets import RED
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.games.maze.sight import Look
from cabinet.ui import font
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, LIGHT_GREEN, LIGHT_RED, SILVER, SLATE, WHITE, YELLOW, Colour
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Screen, solid

Live = Callable[[Screen], None]

_HAPPY_PHASES = (Phase.CLEARED, Phase.TIME_UP, Phase.INTERLUDE, Phase.ENDING)
_NEW_LIFE_TICKS = 150
_LIFE_PX, _FRUIT_PX = 17, 13


def _draw_figure(screen: Screen, figure: str, box: Rect, colour: Colour) -> None:
    """Draw a number under a box's label, twice life size if it fits."""
    scale = 2 if box.height >= 26 and 2 * font.measure(figure, True) <= box.width else 1
    top = box.top + (18 if box.height >= 26 else 12) - font.CAP_HEIGHT * scale // 2
    screen.text(figure, (box.centerx, top), colour, "centre", bold=True, scale=scale)


def _frame(still: Screen, area: Rect, edge: Colour = SLATE) -> Rect:
    """Draw a panel if the area is tall enough for one, and return the room for its contents."""
    if area.height >= 28:
        return still.panel(area, edge).move(0, 1)
    still.fill(INK, area)
    return Rect(area.left + 1, area.top + 3, area.width - 2, area.height - 3)


def score_panel(still: Screen, area: Rect, rules: MazeRules, player: Player) -> Live:
    """A player's score, with their lives below it if there is room."""
    rivals = len(rules.players) > 1
    active = rules.mode.at_once or rules.finished or player is rules.player
    colour = PLAYER_COLOURS[player.number] if active else GREY
    box = _frame(still, area, colour if active else SLATE)
    label = still.texts("maze.player", n=player.number) if rivals else still.texts("maze.score")
    shift = 6 if rivals and font.measure(label) + 12 <= box.width else 0
    if shift:
        still.centre(player_badge(player.number), (box.centerx - font.measure(label) // 2 - 1, box.top + 3))
    lives = lives_row(Rect(box.left, box.top + 28, box.width, 16), rules, player) if box.height >= 44 else None

    def draw(screen: Screen) -> None:
        screen.text(label, (box.centerx + shift, box.top), colour, "centre")
        _draw_figure(screen, str(player.score), box, WHITE if active else GREY)
        if lives:
            lives(screen)

    return draw


def lives_row(area: Rect, rules: MazeRules, player: Player) -> Live:
    """A hedgehog for each life, or one and a number. In a hunt they are turns, and the hunter has the fox too."""
    hunts = isinstance(rules, HuntRules) and player is rules.other and not rules.finished
    room = area.width // _LIFE_PX

    def draw(screen: Screen) -> None:
        won = player.extra_life_tick
        cheers = won is not None and rules.ticks - won < _NEW_LIFE_TICKS and (rules.ticks - won) % 30 < 20
        life = cast.hedgehog_pose("joy", player=player.number) if cheers else cast.hedgehog(RIGHT, player=player.number)
        if player.lives > room:
            screen.put(life, (area.centerx - 17, area.top))
            screen.text(f"x{player.lives}", (area.centerx + 3, area.top + 5), WHITE)
            return
        images = [cast.chaser(RED, DOWN)] * hunts + [life] * player.lives
        left = area.centerx - len(images) * _LIFE_PX // 2
        screen.canvas.fblits([(image, (left + place * _LIFE_PX, area.top)) for place, image in enumerate(images)])

    return draw


def best_panel(still: Screen, area: Rect, rules: MazeRules) -> Live:
    """The score to beat, which lights up once it is beaten."""
    box, labels = _frame(still, area), (still.texts("maze.best"), still.texts("maze.record"))

    def draw(screen: Screen) -> None:
        best, top = screen.best or 0, max(rules.players[0].score, rules.players[-1].score)
        beaten = 0 < best < top
        screen.text(labels[beaten], (box.centerx, box.top), YELLOW if beaten else GREY, "centre")
        screen.text(str(max(best, top)), (box.centerx, box.top + min(14, box.height // 2)), SILVER, "centre", bold=True)

    return draw


def clock_panel(still: Screen, area: Rect, rules: MazeRules) -> Live:
    box, label = _frame(still, area), still.texts("maze.time")

    def draw(screen: Screen) -> None:
        hurry = rules.urgent or rules.level.catch is not None
        screen.text(label, (box.centerx, box.top), GREY, "centre")
        time_left = minutes_and_seconds(countdown_seconds(rules.ticks_left or 0))
        _draw_figure(screen, time_left, box, LIGHT_RED if hurry else WHITE)

    return draw


def chain_panel(still: Screen, area: Rect, level: SprintLevel) -> Live:
    """The multiplier, over a bar that runs out during a pause."""
    box, label = _frame(still, area), still.texts("maze.chain")
    slim = box.height < 26
    bar = _bar(still, Rect(box.left + 2, box.bottom - (1 if slim else 3), box.width - 4, 2 - slim), LIGHT_GREEN)

    def draw(screen: Screen) -> None:
        colour = GREY if level.multiplier == 1 else YELLOW if level.multiplier == MAX_MULTIPLIER else LIGHT_GREEN
        screen.text(label, (box.centerx, box.top), GREY, "centre")
        _draw_figure(screen, f"x{level.multiplier}", box.move(0, slim - 1), colour)
        bar(screen, level.chain_ticks / PAUSE_TICKS)

    return draw


def level_panel(still: Screen, area: Rect, rules: MazeRules) -> Live:
    """The level with its fruit, over a bar that fills as the seeds go."""
    box, level = _frame(still, area), rules.level
    label = still.texts("maze.level", n=level.number)
    bar = _bar(still, Rect(box.left + 2, box.bottom - 4, box.width - 4, 2), GREEN)
    if box.height >= 26:
        draw_fruit_row(still, level.number, box.width // _FRUIT_PX, (box.centerx, box.top + 16))

    def draw(screen: Screen) -> None:
        screen.text(label, (box.centerx, box.top), LIGHT_GREEN, "centre")
        bar(screen, 1 - level.food.bit_count() / (DOTS + PILLS))

    return draw


def _bar(still: Screen, area: Rect, colour: Colour) -> Callable[[Screen, float], object]:
    still.fill(DUSK, area)
    full = solid(area.size, colour)
    return lambda screen, share: screen.canvas.blit(full, area, (0, 0, round(area.width * share), area.height))


def draw_fruit_row(screen: Screen, level: int, room: int, middle: Point) -> None:
    """Draw the fruit of as many of the latest levels as there is room for, this one's last."""
    shown = min(level, room)
    for place, number in enumerate(range(level - shown + 1, level + 1)):
        x = middle[0] + (2 * place + 1 - shown) * _FRUIT_PX // 2
        screen.centre(cast.fruit(difficulty_for(number).fruit), (x, middle[1]))


def portrait_panel(still: Screen, area: Rect, rules: MazeRules, player: Player) -> Live:
    """A large picture of a player's hedgehog, or of their fox, which shares their ups and downs."""
    box = still.panel(area)
    scale, (x, y) = (2 if min(box.size) >= 72 else 1), box.center
    with still.clipped(box):
        draw_glow(still, box.center, PLAYER_COLOURS[player.number], 26 * scale)
    hunts = isinstance(rules, HuntRules) and player is rules.other and not rules.finished

    def draw(screen: Screen) -> None:
        level = rules.level
        if hunts:
            red, joyful = level.ghosts[RED], level.catch is not None
            look = Look.SCARED if red.frightened or red.is_eyes else Look.HUNTING
            image = cast.chaser(RED, DOWN, rules.ticks // 20, look, 2 * scale)
        else:
            mood = _mood(rules, player)
            image, joyful = cast.portrait(mood, scale, player=player.number), mood == "joy"
        screen.centre(image, (x, y - (hop(rules.ticks, 3) if joyful else 0)))

    return draw


def _mood(rules: MazeRules, player: Player) -> str:
    level = rules.level
    if rules.finished and not rules.given_up and (len(rules.players) > 1 or rules.ticks_left is not None):
        return "joy" if rules.winner in (player, None) else "asleep"
    hero = next((hero for hero in level.heroes if hero.player is player), None)
    if hero is None or rules.given_up or rules.phase is Phase.GAME_OVER:
        return "asleep"
    if hero.caught_tick is not None:
        return "ouch" if level.ticks - hero.caught_tick < DOWN_TICKS and rules.phase is Phase.PLAYING else "asleep"
    if level.catch:
        return "ouch"
    return "joy" if level.fright_ticks or rules.phase in _HAPPY_PHASES else "calm"


def chasers_panel(still: Screen, area: Rect) -> None:
    """Paint the four chasers, two by two if there is room and otherwise in a row."""
    box = still.panel(area)
    columns = 2 if box.height >= 60 and box.width < 140 else 4
    scale, rows = (2 if box.width // columns >= 34 and box.height >= 30 else 1), 4 // columns
    pitch_x, pitch_y = min(48, box.width // columns), min(44, box.height // rows)
    for part in range(4):
        x = box.centerx + (2 * (part % columns) + 1 - columns) * pitch_x // 2
        y = box.centery + (2 * (part // columns) + 1 - rows) * pitch_y // 2
        still.centre(cast.chaser(part, LEFT if rows == 2 else DOWN, scale=scale), (x, y))


def arrow_pad(still: Screen, pad: dict[str, Rect], rules: MazeRules) -> Live:
    """The four arrows for a finger. The direction that is being held is lit."""

    def draw_button(screen: Screen, name: str, edge: Colour, inside: Colour) -> None:
        screen.panel(pad[name], edge, inside)
        screen.centre(icon(Icon(name), 2 if min(pad[name].size) >= 32 else 1), pad[name].center)

    for name in pad:
        draw_button(still, name, SLATE, DUSK)

    def draw(screen: Screen) -> None:
        if rules.touch.direction:
            draw_button(screen, NAME[rules.touch.direction], YELLOW, SLATE)

    return draw
