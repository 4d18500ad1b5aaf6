"""Choosing a game: a card for each, with its bot playing in the window."""

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, UP, A, B, Inputs
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_page
from cabinet.scenes.scene import LEFT_ALONE_TICKS, Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import GREY, INK, NIGHT, SILVER, SLATE, WHITE, YELLOW, darker

_MAX_CARDS = 3  # with more games than this, the row scrolls
_GAP = 4
_CAPTION_HEIGHT = 34


class Select(Scene):
    id = SceneId.SELECT
    before_game = shows_demos = True

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.lamps = A | B | START
        self._games = context.games()
        self._place = self._games.index(context.session.game) if context.session.game in self._games else 0
        self._previews: dict[int, Match | None] = {}  # None for a game whose demo has gone wrong
        self._run_previews()

    @property
    def cursor(self) -> str:
        return self._games[self._place].id

    def step(self, inputs: Inputs) -> SceneId | None:
        if self.idle_ticks >= LEFT_ALONE_TICKS or self.context.games() != self._games:
            return SceneId.ATTRACT
        if inputs.pressed & (A | START):
            self.context.choose(self._games[self._place])
            self.context.sound(Sound.PICK)
            return SceneId.INTRO
        if inputs.pressed & B:
            self.context.sound(Sound.BACK)
            return SceneId.ATTRACT
        if by := bool(inputs.pressed & (RIGHT | DOWN)) - bool(inputs.pressed & (LEFT | UP)):
            self._place = (self._place + by) % len(self._games)
            self.context.sound(Sound.MOVE)
        self._run_previews()
        return None

    def _shown(self) -> range:
        first = max(0, min(self._place - 1, len(self._games) - _MAX_CARDS))
        return range(first, min(len(self._games), first + _MAX_CARDS))

    def _run_previews(self) -> None:
        for place in self._shown():
            if self._is_vacant(place):
                self._previews[place] = self.context.demo(self._games[place])
            elif preview := self._previews[place]:
                preview.step(Inputs())

    def _is_vacant(self, place: int) -> bool:
        preview = self._previews.get(place)
        return place not in self._previews or (preview is not None and preview.result is not None)

    def draw(self) -> None:
        screen = self.screen
        stick = Icon.UP_DOWN if screen.portrait else Icon.SIDEWAYS
        hints = [(stick, "hint.choose"), (Icon.START, "hint.go")]
        body = draw_page(self.context, screen.texts("select.heading"), YELLOW, hints)
        if screen.portrait:
            self._draw_column(body)
        else:
            self._draw_row(body)

    def _draw_row(self, body: Rect) -> None:
        screen, shown = self.screen, self._shown()
        width = min(158, (body.width + _GAP) // len(shown) - _GAP)
        height = min(162, body.height - _CAPTION_HEIGHT - 12)
        left = body.centerx - (len(shown) * (width + _GAP) - _GAP) // 2
        top = body.top + (body.height - height - _CAPTION_HEIGHT) // 2 + 2
        for column, place in enumerate(shown):
            chosen = place == self._place
            card = Rect(left + column * (width + _GAP), top - 4 * chosen, width, height)
            inside = self._draw_card(place, card)
            self._draw_window(place, Rect(inside.topleft, (inside.width, inside.height - 24)))
            self._draw_name(place, Rect(inside.left, inside.bottom - 19, inside.width, 14))
            if chosen:
                screen.text("▲", (card.centerx, card.bottom + 1 + screen.tick // 15 % 2), YELLOW, "centre")
        caption = Rect(body.left, top + height + 8, body.width, _CAPTION_HEIGHT - 10)
        screen.paragraph(screen.texts(f"{self.cursor}.tagline"), caption, WHITE, middle=True)

    def _draw_column(self, body: Rect) -> None:
        screen, shown = self.screen, self._shown()
        height = min(124, (body.height + _GAP) // len(shown) - _GAP)
        top = body.centery - (len(shown) * (height + _GAP) - _GAP) // 2
        for row, place in enumerate(shown):
            chosen = place == self._place
            inside = self._draw_card(place, Rect(body.left, top + row * (height + _GAP), body.width, height))
            window = Rect(inside.topleft, (max(92, inside.width * 45 // 100), inside.height))
            self._draw_window(place, window)
            words = Rect(window.right + 4, inside.centery - 29, inside.right - window.right - 5, 60)
            self._draw_name(place, Rect(words.topleft, (words.width, 14)))
            tagline = screen.texts(f"{self._games[place].id}.tagline")
            screen.paragraph(tagline, Rect(words.left, words.top + 20, words.width, 40), WHITE if chosen else GREY)
            if chosen:
                screen.text("▶", (body.left - 5 + screen.tick // 15 % 2, inside.centery - 3), YELLOW)

    def _draw_card(self, place: int, card: Rect) -> Rect:
        if place != self._place:
            return self.screen.panel(card, SLATE, NIGHT)
        colour = self._games[place].colour
        return self.screen.panel(card, WHITE if self.screen.blink(40) else colour, darker(colour))

    def _draw_name(self, place: int, area: Rect) -> None:
        game = self._games[place]
        colour = YELLOW if place == self._place else SILVER
        widest = max(font.measure(self.screen.texts(f"{other.id}.title"), True) for other in self._games)
        scale = 2 if widest * 2 + 2 <= area.width else 1  # the same on every card
        at = (area.centerx, area.centery - font.CAP_HEIGHT * scale // 2)
        title = self.screen.texts(f"{game.id}.title")
        self.screen.heading(title, at, colour, width=area.width, scale=scale)

    def _draw_window(self, place: int, window: Rect) -> None:
        self.screen.fill(INK, window)
        if preview := self._previews.get(place):
            preview.draw_preview(window)
        else:
            draw_owl(self.screen, window.move(0, 20).center, asleep=True)
