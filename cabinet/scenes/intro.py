"""The intro: how to play, the choice of mode and options, and the moment at which the credit is taken."""

from collections.abc import Sequence

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, UP, A, B, Inputs
from cabinet.games.game import Mode
from cabinet.options import Option
from cabinet.scenes.context import SceneContext
from cabinet.scenes.intro_choices import IntroChoices
from cabinet.scenes.intro_layout import MAX_OPTIONS_SHOWN, IntroLayout, intro_layout
from cabinet.scenes.page_frame import draw_button, draw_page, footer_layout, page_body, shake
from cabinet.scenes.preparation import Preparation
from cabinet.scenes.record import draw_record, record_for
from cabinet.scenes.scene import MENUS_TUNE, Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.store.ledger import Play
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, LIGHT_RED, RED, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.players import PAIR_WIDTH, draw_pair
from cabinet.ui.screen import Hint
from cabinet.ui.sprites import sprite
from cabinet.ui.targets import START_TARGET, Targets, min_target_side

PLAY, MORE = "play", "more"


class Intro(Scene):
    """The intro scene. It opens on `play`, where sideways changes the mode; up and down lead to the options."""

    id = SceneId.INTRO
    before_game = True
    tune = MENUS_TUNE

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._session = context.session
        if context.store.events.running and not self._session.rematch:
            self._session.forget_players()  # the next guest may be standing here
        self._choices = IntroChoices(context)
        self._option: Option | None = None  # under the cursor
        self._first_shown = 0  # of more options than fit
        self._preparation: Preparation | None = None
        self._refused_tick: int | None = None

    @property
    def cursor(self) -> str:
        return self._option.key if self._option else PLAY

    @property
    def _price(self) -> int:
        return self.context.store.ledger.price(self._session.game.id, self._choices.match.players())

    @property
    def _is_short(self) -> bool:
        return not self.busy and self._price > self.context.store.ledger.credits

    def hints(self) -> Sequence[Hint]:
        if self.busy:
            return ()
        hints = [(Icon.B, "hint.back")]
        if not (self._is_short or (self.screen.touch and self._layout().play)):
            hints.append((Icon.START, "hint.play"))
        if self._option:
            hints.append((Icon.SIDEWAYS, "hint.change"))
        elif len(self._choices.modes) > 1:
            hints.append((Icon.SIDEWAYS, "hint.mode"))
        if self._choices.options:
            hints.append((Icon.UP_DOWN, "hint.options"))
        if self._choices.options or len(self._choices.modes) > 1:
            hints.append((Icon.TAP, "hint.tap_to_change"))
        return hints

    def targets(self) -> Targets:
        if self.busy:
            return {}
        layout = self._layout()
        targets = {self._target_of(mode): tab for mode, tab in zip(self._choices.modes, layout.modes, strict=False)}
        for option, slot in zip(self._shown_options(), layout.options, strict=True):
            targets[option.key if option else MORE] = slot
        play = layout.play or footer_layout(self.screen).start
        return {**targets, PLAY: play, START_TARGET: play, **super().targets()}

    def _target_of(self, mode: Mode) -> str:
        return f"{self._session.game.id}.mode={mode.id}"

    def _layout(self) -> IntroLayout:
        screen, body = self.screen, page_body(self.screen)
        counts = len(self._choices.modes), len(self._shown_options())
        return intro_layout((*body.topleft, *body.size), screen.portrait, min_target_side(screen.size), *counts)

    def _shown_options(self) -> Sequence[Option | None]:
        """Return the options on the screen. Of too many, some are shown, and None stands for the way to the rest."""
        options = self._choices.options
        if len(options) <= MAX_OPTIONS_SHOWN:
            return options
        first = options.index(self._option) if self._option in options else self._first_shown
        first -= first % (MAX_OPTIONS_SHOWN - 1)
        return [*(options[(first + place) % len(options)] for place in range(MAX_OPTIONS_SHOWN - 1)), None]

    def step(self, inputs: Inputs) -> SceneId | None:
        if self.busy:
            return SceneId.PLAY if self._session.play and self._preparation and self._preparation.is_done() else None
        if self.idle_ticks >= self.context.wait_ticks or self._session.game not in self.context.games():
            return SceneId.ATTRACT
        self._choices.refresh()
        self.lamps = B if self._is_short else A | B | START
        rematch, self._session.rematch = self._session.rematch, False
        if rematch or inputs.pressed & START or inputs.target == PLAY or (inputs.pressed & A and not self._option):
            self._pay()
        elif inputs.pressed & B:
            self.context.sound(Sound.BACK)
            return SceneId.SELECT if len(self.context.games()) > 1 else SceneId.ATTRACT
        elif inputs.target:
            self._touch(inputs.target)
        else:
            self._steer(inputs.pressed)
        return None

    def _steer(self, pressed: int) -> None:
        by = -1 if pressed & LEFT else 1
        if pressed & (UP | DOWN) and self._choices.options:
            rows = [*self._choices.options, None]
            place = rows.index(self._option) if self._option in rows else -1
            self._option = rows[(place + (1 if pressed & DOWN else -1)) % len(rows)]
            self.context.sound(Sound.MOVE)
        elif pressed & (A | LEFT | RIGHT) and self._option:
            self._choices.nudge(self._option, by)
            self.context.sound(Sound.PICK)
        elif pressed & (LEFT | RIGHT) and self._choices.step_sideways(by):
            self.context.sound(Sound.PICK)

    def _touch(self, target: str) -> None:
        choices = self._choices
        modes = {self._target_of(mode): mode for mode in choices.modes}
        options = {option.key: option for option in choices.options}
        if target in modes:
            self._option = None
            choices.choose_mode(modes[target])
        elif target in options:
            self._option = options[target]
            choices.cycle(self._option)
        elif target == MORE and (first := self._shown_options()[0]):
            following = choices.options.index(first) + MAX_OPTIONS_SHOWN - 1
            self._option, self._first_shown = None, following if following < len(options) else 0
        else:
            return
        self.context.sound(Sound.PICK)

    def _pay(self) -> None:
        if self._is_short:
            self._paid(None)
            return
        match = self._choices.match
        board, players = match.board(), match.players()
        self.busy, self.lamps = True, 0
        self.context.sound(Sound.BEGIN)
        self._preparation = Preparation(self.context, match)
        self.context.store.ledger.start_play(match.game.id, board, players, self._paid)

    def _paid(self, play: Play | None) -> None:
        if play:
            self._session.paid_for(play)
        else:
            self.busy, self._refused_tick = False, self.screen.tick
            self.context.sound(Sound.DENY)

    def draw(self) -> None:
        screen, game, layout = self.screen, self._session.game, self._layout()
        draw_page(self.context, screen.texts(f"{game.id}.title"), game.colour, self.hints())
        self._choices.match.draw_lesson(screen.panel(layout.lesson, game.colour), self.age_ticks)
        for mode, tab in zip(self._choices.modes, layout.modes, strict=False):
            self._draw_mode(mode, tab.inflate(-2, 0))
        for option, slot in zip(self._shown_options(), layout.options, strict=True):
            if option:
                self._draw_option(option, slot.inflate(0, -2))
            else:
                draw_button(screen, slot.inflate(0, -2), screen.texts("intro.more"))
        screen.paragraph(self._note(), layout.note, WHITE, middle=True)
        self._draw_record_and_price(layout)
        if layout.play:
            self._draw_play(layout.play)
        elif self._is_short or self.busy:
            self._draw_play(footer_layout(screen).start.inflate(-4, -2))

    def _draw_mode(self, mode: Mode, tab: Rect) -> None:
        screen, choices = self.screen, self._choices
        chosen = mode == choices.match.mode
        face = draw_button(screen, tab, colour=choices.game.colour if chosen else SLATE)
        word = choices.mode_option.word(screen.texts, mode.id) if choices.mode_option else ""
        colour, bold = WHITE if chosen else GREY, chosen and font.measure(word, True) + PAIR_WIDTH + 8 <= face.width
        width, x = font.measure(word, bold), face.centerx
        if choices.is_for_two(mode) and width + PAIR_WIDTH + 7 <= face.width:
            x -= (PAIR_WIDTH + 3) // 2
            draw_pair(screen, (x + width // 2 + 4, face.centery - 4))
        elif choices.is_for_two(mode):
            screen.centre(sprite("controls", "small_pair"), (face.centerx, face.top))
        screen.text(word, (x, face.centery - 3), colour, "centre", width=face.width - 2, bold=bold)

    def _draw_option(self, option: Option, slot: Rect) -> None:
        screen, lit = self.screen, option is self._option and not self.screen.touch
        screen.fill(YELLOW if lit else DUSK, slot.inflate(-2, 0))
        screen.fill(YELLOW if lit else DUSK, slot.inflate(0, -2))
        if screen.portrait:
            label, value = slot.move_to(width=slot.width - 104), slot.move_to(width=104).move_to(right=slot.right)
        else:
            label, value = slot.move(0, -6), slot.move(0, 6)
        words = option.label(screen.texts), option.word(screen.texts, self._choices.value(option))
        screen.text(words[0], (label.centerx, label.centery - 3), INK if lit else SILVER, "centre", width=label.width)
        y = value.centery - 3
        screen.text(words[1], (value.centerx, y), INK if lit else YELLOW, "centre", width=value.width - 16)
        if not screen.touch:
            screen.text("◀", (value.left + 3, y), INK if lit else SLATE)
        screen.text("▶", (value.right - 3, y), INK if lit else SLATE, "right")

    def _note(self) -> str:
        """Return a sentence on the option under the cursor, or else on the mode."""
        choices, texts = self._choices, self.screen.texts
        if option := self._option or choices.mode_option:
            return option.help(texts, choices.value(option))
        return texts(f"{choices.game.id}.tagline")

    def _draw_record_and_price(self, layout: IntroLayout) -> None:
        screen, context = self.screen, self.context
        record = record_for(context, self._choices.match)
        alone = screen.portrait and not self._price
        draw_record(screen, layout.record.union(layout.price) if alone else layout.record, record)
        if self._price:
            cents = self._price * context.store.settings.number("credit.cents")
            words = screen.texts("intro.price", n=self._price, price=context.money(cents))
            screen.paragraph(words, layout.price, LIGHT_RED if self._is_short else SILVER, middle=True)

    def _draw_play(self, button: Rect) -> None:
        screen = self.screen
        ready = "hint.play" if screen.touch else "call.start"
        words = screen.texts("intro.wait" if self.busy else "call.coin" if self._is_short else ready)
        resting = self.busy or (self._option and not screen.touch)
        colour = RED if self._is_short else SLATE if resting else GREEN
        face = draw_button(screen, button.move(shake(screen, self._refused_tick), 0), words, colour)
        if colour == GREEN and font.measure(words, True) + 26 <= face.width:
            inset = 4 + screen.tick // 20 % 2
            screen.text("▶", (face.left + inset, face.centery - 3), YELLOW)
            screen.text("◀", (face.right - inset, face.centery - 3), YELLOW, "right")
