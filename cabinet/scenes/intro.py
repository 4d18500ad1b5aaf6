"""How to play, the player's options, and the moment the credit is taken."""

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, UP, A, B, Inputs, Options
from cabinet.options import Option
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_page
from cabinet.scenes.scene import LEFT_ALONE_TICKS, Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.store.ledger import Play
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, GREY, INK, LIGHT_RED, RED, SILVER, SLATE, WHITE, YELLOW

_ROW_HEIGHT = 13
_BUTTON_HEIGHT = 19
_NOTE_HEIGHT = 23
_SHAKE = (0, 2, 3, 1, -2, -3, -1, 2, 1, -1)


class Intro(Scene):
    id = SceneId.INTRO
    before_game = True

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._session = context.session
        self._offered = [option for option in self._session.game.options if option.player]
        self._row = len(self._offered)  # the button, below the options
        self._lesson = Match(self._session.game, self._session.options, self.screen)
        self._refused_at = -len(_SHAKE)

    @property
    def cursor(self) -> str:
        return self._option.key if self._option else "play"

    @property
    def _option(self) -> Option | None:
        return self._offered[self._row] if self._row < len(self._offered) else None

    @property
    def _price(self) -> int:
        return self.context.store.ledger.price(self._session.game.id, self._lesson.players())

    @property
    def _missing_credits(self) -> int:
        return 0 if self.busy else max(0, self._price - self.context.store.ledger.credits)

    def step(self, inputs: Inputs) -> SceneId | None:
        if self._session.play:
            return SceneId.PLAY
        if self.busy:
            return None
        if self.idle_ticks >= LEFT_ALONE_TICKS or self._session.game not in self.context.games():
            return SceneId.ATTRACT
        self._follow_the_operator()
        self.lamps = B if self._missing_credits else A | B | START
        pressed = inputs.pressed
        if pressed & START or (pressed & A and not self._option):
            self._pay()
        elif pressed & B:
            self.context.sound(Sound.BACK)
            return SceneId.SELECT if len(self.context.games()) > 1 else SceneId.ATTRACT
        elif pressed & (UP | DOWN) and self._offered:
            self._row = (self._row + (1 if pressed & DOWN else -1)) % (len(self._offered) + 1)
            self.context.sound(Sound.MOVE)
        elif pressed & (A | LEFT | RIGHT) and (self._option or len(self._offered) == 1):
            self._change(self._option or self._offered[0], -1 if pressed & LEFT else 1)
        return None

    def _follow_the_operator(self) -> None:
        """One more go keeps the player's choices, but not a deck or rule set that has since been changed."""
        session = self._session
        chosen = {option.key: session.options[option.key] for option in self._offered}
        self._offer({**self.context.usual_options(session.game), **chosen})

    def _change(self, option: Option, by: int) -> None:
        options = self._session.options
        self._offer({**options, option.key: option.nudge(options[option.key], by)})
        self.context.sound(Sound.PICK)

    def _offer(self, options: Options) -> None:
        if options != self._session.options:
            self._session.options = options
            self._lesson = Match(self._session.game, options, self.screen)

    def _pay(self) -> None:
        if self._missing_credits:
            self._paid(None)
            return
        game, board, players = self._session.game, self._lesson.board(), self._lesson.players()
        self.busy = True
        self.context.sound(Sound.BEGIN)
        self.context.store.ledger.start_play(game.id, board, players, self._paid)

    def _paid(self, play: Play | None) -> None:
        if play:
            self._session.paid_for(play)
        else:
            self.busy, self._refused_at = False, self.age_ticks
            self.context.sound(Sound.DENY)

    def draw(self) -> None:
        screen, game = self.screen, self._session.game
        hints = [(Icon.START, "hint.play"), (Icon.B, "hint.back")]
        hints = [(Icon.STICK, "hint.options"), *hints] if self._offered else hints
        body = draw_page(self.context, screen.texts(f"{game.id}.title"), game.colour, hints)
        below = len(self._offered) * _ROW_HEIGHT + _BUTTON_HEIGHT + _NOTE_HEIGHT + 6
        lesson = Rect(0, 0, min(body.width, 340), min(body.height - below, 220))
        lesson.midtop = (body.centerx, body.centery - (lesson.height + below) // 2)
        self._lesson.draw_lesson(screen.panel(lesson, game.colour), self.age_ticks)
        row = Rect(body.centerx - 104, lesson.bottom + 3, 208, _ROW_HEIGHT)
        for option in self._offered:
            self._draw_option(option, row)
            row.y += _ROW_HEIGHT
        button = Rect(row.left + 28, row.top + 2, row.width - 56, _BUTTON_HEIGHT)
        self._draw_button(button)
        self._draw_note(Rect(body.left, button.bottom + 3, body.width, _NOTE_HEIGHT - 3))

    def _draw_option(self, option: Option, row: Rect) -> None:
        screen, here = self.screen, option is self._option
        screen.fill(YELLOW if here else DUSK, Rect(row.topleft, (row.width, row.height - 1)))
        y = row.top + 3
        screen.text(option.label(screen.texts), (row.left + 4, y), INK if here else SILVER, width=104)
        word = option.word(screen.texts, self._session.options[option.key])
        screen.text(word, (row.right - 52, y), INK if here else WHITE, "centre", width=86)
        screen.text("◀", (row.right - 101, y), INK if here else SLATE)
        screen.text("▶", (row.right - 7, y), INK if here else SLATE)

    def _draw_button(self, button: Rect) -> None:
        screen, since = self.screen, self.age_ticks - self._refused_at
        button = button.move(_SHAKE[since] if since < len(_SHAKE) else 0, 0)
        edge = RED if self._missing_credits else GREY if self._option else YELLOW
        screen.panel(button, edge, DUSK)
        key = "intro.wait" if self.busy else "call.coin" if self._missing_credits else "call.start"
        colour = YELLOW if screen.blink() and not self._option else WHITE
        screen.heading(screen.texts(key), (button.centerx, button.top + 6), colour, width=button.width - 8, scale=1)

    def _draw_note(self, area: Rect) -> None:
        screen, texts = self.screen, self.screen.texts
        top = self.context.store.scores.top(self._session.game.id, self._lesson.board())
        if self._option:
            note = self._option.help(texts, self._session.options[self._option.key])
        elif self._price:
            cents = self._price * self.context.store.settings.number("credit.cents")
            note = texts("intro.price", n=self._price, price=self.context.money(cents))
        else:
            note = texts("intro.best", name=top[0].name, points=top[0].points) if top else texts("board.empty")
        screen.paragraph(note, area, LIGHT_RED if self._missing_credits and not self._option else SILVER, middle=True)
