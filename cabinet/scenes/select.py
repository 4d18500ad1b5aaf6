"""The select screen: a card for each game, with its bot at play, how many can play it, and the record to beat."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, UP, A, B, Inputs
from cabinet.games.game import Game
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import HEADING_HEIGHT, draw_button, draw_footer, page_body
from cabinet.scenes.preparation import Demo
from cabinet.scenes.record import RECORD_HEIGHT, draw_record, record_for
from cabinet.scenes.scene import MENUS_TUNE, Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import INK, NIGHT, SILVER, SLATE, WHITE, YELLOW, darker, mix
from cabinet.ui.players import PAIR_WIDTH, draw_pair, player_badge
from cabinet.ui.screen import Hint, Screen
from cabinet.ui.targets import Targets, min_target_side

MAX_CARDS = 3  # with more games than this, they scroll
PREVIOUS, NEXT = "previous", "next"
_PAGE_TURNS = {PREVIOUS: -1, "swipe_right": -1, "swipe_down": -1, NEXT: 1, "swipe_left": 1, "swipe_up": 1}
_GAP = 4
_MAX_CARD_SIZE = (158, 190)  # in landscape
_MAX_ROW_HEIGHT = 124  # of a card in portrait
_CAPTION_HEIGHT = 22
_DOTS_HEIGHT = 6
_LABEL_HEIGHT = 54  # a card's name, players and record
_HEAD_START_TICKS, _HEAD_START_SPEED = 240, 4  # a preview hurries through the start of its game, where little happens


class SelectLayout(NamedTuple):
    cards: list[Rect]
    dots: Rect
    caption: Rect
    arrows: dict[str, Rect]


def select_layout(screen: Screen, games: int) -> SelectLayout:
    """Lay out a row of cards, or a column in portrait, above the chosen game's tagline."""
    body, count, scrolls = page_body(screen), min(games, MAX_CARDS), games > MAX_CARDS
    below = _CAPTION_HEIGHT + (_DOTS_HEIGHT if scrolls and not screen.portrait else 0)
    if screen.portrait:
        size = body.width, min(_MAX_ROW_HEIGHT, (body.height - below + _GAP) // count - _GAP)
        step = 0, size[1] + _GAP
    else:
        size = min(_MAX_CARD_SIZE[0], (body.width + _GAP) // count - _GAP), min(_MAX_CARD_SIZE[1], body.height - below)
        step = size[0] + _GAP, 0
    whole = Rect(0, 0, size[0] + step[0] * (count - 1), size[1] + step[1] * (count - 1) + below)
    whole.center = body.center
    cards = [Rect(whole.topleft, size).move(step[0] * place, step[1] * place) for place in range(count)]
    caption = Rect(body.left, whole.bottom - _CAPTION_HEIGHT + 3, body.width, _CAPTION_HEIGHT - 3)
    dots = Rect(body.left, cards[0].bottom + 2, body.width, _DOTS_HEIGHT)
    if screen.portrait:
        dots = Rect(body.right, whole.top, screen.rect.right - body.right, whole.height - below)
    side = max(HEADING_HEIGHT, min_target_side(screen.size))
    corner = Rect(0, 0, side, side)
    arrows = {PREVIOUS: corner, NEXT: corner.move_to(right=screen.rect.right)} if scrolls else {}
    return SelectLayout(cards, dots, caption, arrows)


class Card:
    """A game on the select screen, whose bot plays one game after another."""

    def __init__(self, context: SceneContext, game: Game[Any]) -> None:
        self.game = game
        self.demo = Demo(context, game)
        self.preview = self.demo.begin()
        self._ticks = 0
        modes = context.modes(game)
        alone = game.in_mode(self.demo.options, modes[0])
        two_pay = any(
            Match(game, {**alone, option.key: option.nudge(alone[option.key], 1)}, context.screen).players() > 1
            for option in game.options
            if option.player and option is not game.mode_option
        )
        first = Match(game, self.demo.options, context.screen)
        self.played_for = Match(game, alone, context.screen) if first.mode.at_once else first  # its record is shown
        self.is_for_two = two_pay or game.verdict is not None or any(mode.at_once for mode in modes)

    def step(self) -> None:
        for _ in range(_HEAD_START_SPEED if self._ticks < _HEAD_START_TICKS else 1):
            if self.preview and self.preview.result is None:
                self.preview.step(Inputs())
                self._ticks += 1
        if self.preview is None or self.preview.result is not None:
            self.preview, self._ticks = self.demo.begin(), 0


class Select(Scene):
    id = SceneId.SELECT
    before_game = shows_demos = True
    tune = MENUS_TUNE

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.lamps = A | B | START
        self._games = context.games()
        self._cards: dict[str, Card] = {}  # made as they come into view
        self._first = 0
        self._move_to(self._games.index(context.session.game) if context.session.game in self._games else 0)

    @property
    def cursor(self) -> str:
        return self._games[self._place].id

    def hints(self) -> Sequence[Hint]:
        stick = Icon.UP_DOWN if self.screen.portrait else Icon.SIDEWAYS
        finger = (Icon.SWIPE, "hint.more_games") if len(self._games) > MAX_CARDS else (Icon.TAP, "hint.tap_a_game")
        return (Icon.B, "hint.back"), (stick, "hint.choose"), finger, (Icon.START, "hint.go")

    def targets(self) -> Targets:
        layout = select_layout(self.screen, len(self._games))
        cards = {game.id: card for game, card in zip(self._shown(), layout.cards, strict=True)}
        return {**layout.arrows, **cards, **super().targets()}

    def step(self, inputs: Inputs) -> SceneId | None:
        if self.idle_ticks >= self.context.wait_ticks or self.context.games() != self._games:
            return SceneId.ATTRACT
        touched = next((game for game in self._games if game.id == inputs.target), None)
        if touched or inputs.pressed & (A | START):
            self.context.choose(touched or self._games[self._place])
            self.context.sound(Sound.PICK)
            return SceneId.INTRO
        if inputs.pressed & B:
            self.context.sound(Sound.BACK)
            return SceneId.ATTRACT
        if by := bool(inputs.pressed & (RIGHT | DOWN)) - bool(inputs.pressed & (LEFT | UP)):
            self._move_to((self._place + by) % len(self._games))
            self.context.sound(Sound.MOVE)
        elif inputs.target in _PAGE_TURNS and len(self._games) > MAX_CARDS:
            self._turn_page(_PAGE_TURNS[inputs.target])
            self.context.sound(Sound.MOVE)
        for game in self._shown():
            self._cards[game.id].step()
        return None

    def _shown(self) -> list[Game[Any]]:
        return self._games[self._first : self._first + MAX_CARDS]

    def _move_to(self, place: int) -> None:
        """Put the cursor on a game, in the middle of those shown unless it is the first or the last."""
        self._place = place
        self._first = max(0, min(place - 1, len(self._games) - MAX_CARDS))
        for game in self._shown():
            if game.id not in self._cards:
                self._cards[game.id] = Card(self.context, game)

    def _turn_page(self, by: int) -> None:
        """Show the next cards, or those before. Past the end come those of the other end."""
        last = len(self._games) - MAX_CARDS
        if self._first == (last if by > 0 else 0):
            first = last - self._first
        else:
            first = max(0, min(self._first + by * MAX_CARDS, last))
        self._move_to(first + 1)

    def draw(self) -> None:
        screen, layout = self.screen, select_layout(self.screen, len(self._games))
        screen.backdrop()
        room = screen.rect.width - 2 * (layout.arrows[PREVIOUS].width if layout.arrows else _GAP)
        screen.heading(screen.texts("select.heading"), (screen.rect.centerx, 8), width=room)
        draw_footer(self.context, self.hints())
        for game, area in zip(self._shown(), layout.cards, strict=True):
            self._draw_card(self._cards[game.id], area)
        screen.paragraph(screen.texts(f"{self.cursor}.tagline"), layout.caption, WHITE, middle=True)
        if layout.arrows:
            faces = "▲▼" if screen.portrait else "◀▶"
            for face, area in zip(faces, layout.arrows.values(), strict=True):
                draw_button(screen, area.inflate(-6, -6), face)
            self._draw_dots(layout.dots)

    def _draw_dots(self, area: Rect) -> None:
        """Draw a dot for each game. Those in view are lit."""
        for place, game in enumerate(self._games):
            along = 8 * place - 4 * (len(self._games) - 1)
            dot = Rect(0, 0, 4, 4).move_to(center=area.center).move((0, along) if self.screen.portrait else (along, 0))
            self.screen.fill(YELLOW if place == self._place else SILVER if game in self._shown() else SLATE, dot)

    def _draw_card(self, card: Card, area: Rect) -> None:
        screen, game = self.screen, card.game
        chosen = game.id == self.cursor
        if chosen:
            inside = screen.panel(area, WHITE if screen.blink(40) else game.colour, mix(INK, darker(game.colour), 0.7))
        else:
            inside = screen.panel(area, SLATE, NIGHT)
        if screen.portrait:
            window = inside.move_to(width=min(150, max(92, inside.width - 106)))
            label = Rect(window.right + 2, 0, inside.right - window.right - 2, _LABEL_HEIGHT)
            label.centery = inside.centery
        else:
            window = inside.move_to(height=inside.height - _LABEL_HEIGHT - 2)
            label = inside.move_to(height=_LABEL_HEIGHT).move_to(bottom=inside.bottom)
        screen.fill(INK, window)
        if card.preview:
            card.preview.draw_preview(window)
        elif not card.demo.is_allowed:
            draw_owl(screen, window.move(0, 20).center, asleep=True)
        self._draw_label(card, label, chosen)

    def _draw_label(self, card: Card, area: Rect, chosen: bool) -> None:
        screen, texts = self.screen, self.screen.texts
        widest = max(font.measure(texts(f"{game.id}.title"), True) for game in self._shown())
        scale = 2 if widest * 2 + 2 <= area.width else 1  # the same on every card
        at = (area.centerx, area.top + 9 - font.CAP_HEIGHT * scale // 2)
        screen.heading(texts(f"{card.game.id}.title"), at, YELLOW if chosen else SILVER, width=area.width, scale=scale)
        words = texts("select.for_two" if card.is_for_two else "select.for_one")
        badges = (PAIR_WIDTH if card.is_for_two else player_badge(1).width) + 3
        left, top = area.centerx - (badges + font.measure(words)) // 2, area.top + 22
        if card.is_for_two:
            draw_pair(screen, (left, top - 1))
        else:
            screen.put(player_badge(1), (left, top - 1))
        screen.text(words, (left + badges, top), WHITE if chosen else SILVER, width=area.width - badges)
        record = record_for(self.context, card.played_for)
        draw_record(screen, area.move_to(height=RECORD_HEIGHT).move_to(bottom=area.bottom - 1), record)
