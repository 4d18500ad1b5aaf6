"""Signing a score on a keyboard of letters. The score is already stored; only its name is at stake here."""

from collections.abc import Sequence

from pygame import Rect, Surface

from cabinet.games.contract import START, TICKS_PER_SECOND, A, B, Inputs, countdown_seconds
from cabinet.scenes.claim_codes import ClaimCode
from cabinet.scenes.confetti import draw_confetti
from cabinet.scenes.context import SceneContext
from cabinet.scenes.guest_form import GuestForm
from cabinet.scenes.keyboard import DELETE, OK, Keyboard
from cabinet.scenes.name_layout import CODE_SIDE, NameLayout, name_layout
from cabinet.scenes.name_parts import Line, draw_card, draw_name, draw_recent
from cabinet.scenes.page_frame import draw_footer
from cabinet.scenes.placing_watch import PlacingWatch
from cabinet.scenes.scene import BOARDS_TUNE, Scene, SceneId
from cabinet.scenes.score_words import history_words, rank_words, shown_points
from cabinet.scenes.sounds import Sound
from cabinet.store.db.snapshot import UNSIGNED
from cabinet.store.scores import BAR_LETTERS, tidy_name
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED, SILVER, WHITE, YELLOW
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Hint
from cabinet.ui.targets import Targets

DOUBLE_PRESS_TICKS = 20  # within this, a second press was still meant for the page before
RECENT = "recent:"  # before a name, as a cursor or a target
_WARNING_TICKS = 10 * TICKS_PER_SECOND
_REFUSED_TICKS = 2 * TICKS_PER_SECOND
_GUEST_GLANCE_TICKS = TICKS_PER_SECOND  # a double press on the screen before must not skip a guest's name
_CONTROL_KEYS = {"\b": DELETE, "\n": OK, "\t": OK}


class NameEntry(Scene):
    """Asks each player whose score ranks for a name, in turn: three initials in the bar, a longer name in an event."""

    id = SceneId.NAME
    tune = BOARDS_TUNE

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._session, self._scores = context.session, context.store.scores
        placings = self._session.placings or ()
        self._two_played = len(placings) > 1
        self.waiting = [
            PlacingWatch(self._scores, n, placing) for n, placing in enumerate(placings, 1) if placing.ranks
        ]
        self._length = self._scores.name_letters
        self._initials = self._length == BAR_LETTERS
        keys = [*self.screen.texts("language.letters"), *"0123456789", "-" if self._initials else " "]
        self._keyboard = Keyboard(keys, ".&!+*#'?/")
        self._recent: tuple[str, ...] = ()
        if self._initials:
            self._scores.recent_names(self._note_recent)
        self._signing_button = self._deaf_until = 0
        self._begin_player()

    def _note_recent(self, names: tuple[str, ...]) -> None:
        self._recent = names

    def _begin_player(self) -> None:
        """Someone on one more go finds their name ready to sign. A guest never finds another's."""
        self._form: GuestForm | None = None
        self._typed = self._session.names.get(self.waiting[0].player, "") if self._initials else ""
        self._offered = ""  # the recent name that B has brought up, until the stick moves
        self._touched = False
        self._refused_at: int | None = None
        self._began_at, self.idle_ticks = self.age_ticks, 0
        self.code: Surface | None = None  # the claim's QR code, once it has been drawn
        entry = self.waiting[0].placing.entry
        self._claim: ClaimCode | None = self.context.phones.issue(entry, CODE_SIDE) if entry else None
        self._keyboard.point_at(OK if self._typed else self._keyboard.keys[0])
        self.context.sound(Sound.RECORD if self.waiting[0].placing.places else Sound.SIGNED)

    @property
    def cursor(self) -> str:
        return self._form.cursor if self._form else RECENT + self._offered if self._offered else self._keyboard.cursor

    @property
    def claim(self) -> str | None:
        return self._claim.path if self._claim and not (self._claim.is_void or self._form) else None

    @property
    def _is_on_a_phone(self) -> bool:
        """Whether the player has scanned the code and left the keys alone. Start then signs nothing for them."""
        return bool(self._claim and self.claim and self._claim.is_opened and not (self._touched or self._offered))

    @property
    def wants_text(self) -> bool:
        """Whether a USB keyboard types. In the bar its keys stay the controls."""
        return bool(self._form.page) if self._form else not self._initials

    def hints(self) -> Sequence[Hint]:
        if self._session.mash_filter.deaf:
            return ()
        if self._form:
            return self._form.hints()
        back = "name.hint.recent" if self._b_offers() and not self.screen.touch else "hint.delete"
        onward = "hint.sign" if self._shown().strip("- ") else "name.hint.skip"
        return (Icon.A, "hint.letter"), (Icon.B, back), (Icon.START, onward)

    def targets(self) -> Targets:
        if self._form:
            return {**self._form.targets(), **super().targets()}
        recent = {RECENT + name: area for name, area in self._chips()}
        return {**self._keyboard.targets(self.screen, self._layout().keys), **recent, **super().targets()}

    def type_text(self, text: str) -> None:
        for character in text:
            if self._session.mash_filter.deaf or not self.waiting or not self.wants_text:
                return
            self.idle_ticks = 0
            key = _CONTROL_KEYS.get(character, character)
            if self._form:
                self._form.press(key)
                self._leave_a_finished_form()
            elif key in (DELETE, OK) or not font.undrawable(key := key.upper()[0]):
                self._press(key)

    def step(self, inputs: Inputs) -> SceneId | None:
        mash_filter = self._session.mash_filter
        inputs = mash_filter.filter(inputs)
        self.lamps = 0 if mash_filter.deaf else A | B | START
        if not self.waiting:
            return SceneId.LEADERBOARD
        if mash_filter.hurried and not self._touched and not self._began_at:
            return SceneId.LEADERBOARD if self._initials or self.age_ticks > _GUEST_GLANCE_TICKS else None
        left_ticks, watch = self._left_ticks(), self.waiting[0]
        if left_ticks <= 0:
            if not self._form and self._touched:
                self._sign(self._typed)
            return SceneId.LEADERBOARD
        if self._warning() and left_ticks % TICKS_PER_SECOND == 0:
            self.context.sound(Sound.WARN)
        watch.step()
        if self._claim:
            self.context.phones.watch(self._claim)
            self.code = self._claim.picture if self.claim else None
        if watch.name and not self._form:  # it has been signed from outside
            self._next_player()
        else:
            self._hear(inputs)
        if not self.waiting:
            return SceneId.LEADERBOARD
        self.waiting[0].look_up(self._whole_name())
        return None

    def _hear(self, inputs: Inputs) -> None:
        """Act on the inputs. A double press on one page's last button must not answer the next page too."""
        pressed = inputs.pressed & (A | B | START)
        if self.age_ticks <= self._deaf_until and (pressed & self._signing_button or inputs.target):
            return
        page = self._page()
        if self._form:
            self._form.step(inputs)
            self._leave_a_finished_form()
        else:
            self._work_keyboard(inputs)
        if page != self._page():
            self._signing_button, self._deaf_until = pressed, self.age_ticks + DOUBLE_PRESS_TICKS

    def _page(self) -> object:
        return len(self.waiting), self._form and self._form.page, self._refused_at == self.age_ticks

    def _work_keyboard(self, inputs: Inputs) -> None:
        keyboard, target, pressed = self._keyboard, inputs.target or "", inputs.pressed
        if keyboard.step(inputs):
            self._offered = ""
            self.context.sound(Sound.MOVE)
        if target.startswith(RECENT):
            self._typed, self._offered, self._touched = target.removeprefix(RECENT), "", True
            keyboard.point_at(OK)
            self.context.sound(Sound.PICK)
        elif target in keyboard.keys:
            keyboard.point_at(target)
            self._press(target)
        elif pressed & START or (pressed & A and self._offered):
            self._press(OK)
        elif pressed & B and self._b_offers() and not target:
            self._offer_next_name()
        elif pressed & (A | B):
            self._press(DELETE if pressed & B else keyboard.cursor)

    def _offer_next_name(self) -> None:
        """Bring up the next recent name, or none after the last. The cursor moves as it does for any other B."""
        names = [name for name, _ in self._chips()]
        self._offered = [*names, ""][names.index(self._offered) + 1 if self._offered in names else 0]
        if self._keyboard.cursor == OK:
            self._keyboard.point_at(self._keyboard.keys[0])
        self.context.sound(Sound.PICK)

    def _press(self, key: str) -> None:
        keyboard, shown, self._touched = self._keyboard, self._shown(), True
        if key == OK:
            self._submit(shown)
            return
        if self._initials and self._refused_at is not None and key != DELETE:
            self._typed = ""  # refused initials are full, so a letter starts them again
        self._offered, self._refused_at = "", None
        if key == DELETE:
            self._typed = self._typed[:-1]
            if keyboard.cursor == OK:
                keyboard.point_at(keyboard.keys[0])
            self.context.sound(Sound.BACK)
        elif len(self._typed) < self._length:
            self._typed += key
            if len(self._typed) == self._length:
                keyboard.point_at(OK)
            self.context.sound(Sound.PICK)
        else:
            self.context.sound(Sound.DENY)

    def _submit(self, name: str) -> None:
        if self._scores.is_rude(name):
            self._typed, self._offered, self._refused_at = name, "", self.age_ticks
            self._keyboard.point_at(self._keyboard.keys[0])
            self.context.sound(Sound.DENY)
            return
        name, event, entry = self._sign(name), self.context.store.events.running, self.waiting[0].placing.entry
        if name and entry and event and event.consent:
            self._form = GuestForm(self.context, event, entry, name)
            self.context.sound(Sound.PICK)
        else:
            self._next_player()

    def _sign(self, typed: str) -> str:
        """Store a name on the score in hand, and return it. A blank one leaves the score unsigned."""
        watch, name = self.waiting[0], tidy_name(typed, self._length)
        name = name.ljust(BAR_LETTERS, "-") if name and self._initials else name
        if not watch.placing.entry or name in ("", UNSIGNED) or self._scores.is_rude(name):
            return ""
        if self._initials:  # in an event the session passes from guest to guest
            self.context.note_name(watch.player, name)
        self._scores.sign(watch.placing.entry, name)
        return name

    def _leave_a_finished_form(self) -> None:
        if self._form and self._form.is_done:
            self._next_player()

    def _next_player(self) -> None:
        del self.waiting[0]
        self._form = self._claim = self.code = None
        if self.waiting:
            self._begin_player()

    def _shown(self) -> str:
        """Return what would be signed. By stick, the next initial follows the cursor, and the rest wait at A."""
        if self._is_on_a_phone:
            return ""
        if self._offered or not self._initials or len(self._typed) == BAR_LETTERS:
            return self._offered or self._typed
        if len(self._keyboard.cursor) > 1 or self.screen.touch:
            return self._typed.ljust(BAR_LETTERS, "-")
        return (self._typed + self._keyboard.cursor).ljust(BAR_LETTERS, "-" if self._typed else self._keyboard.keys[0])

    def _whole_name(self) -> str:
        """Return the name to tell the history of: initials once all three are there, a guest's name as it stands."""
        name = self._offered or self._typed.strip()
        return "" if self._initials and len(name) < BAR_LETTERS else name

    def _b_offers(self) -> bool:
        return bool(self._recent) and not self._typed

    def _chips(self) -> list[tuple[str, Rect]]:
        return list(zip(self._recent, self._layout().recent, strict=False))

    def _layout(self) -> NameLayout:
        has_code = bool(self.code or self.claim)
        return name_layout(self.screen, self._keyboard.rows, recent=bool(self._recent), code=has_code)

    def _left_ticks(self) -> int:
        return self.context.wait_ticks - self.idle_ticks

    def _warning(self) -> str:
        """Return the countdown in the last seconds before the time-out, and otherwise nothing."""
        if self._left_ticks() > min(_WARNING_TICKS, self.context.wait_ticks // 2):
            return ""
        return self.screen.texts("name.time_left", n=countdown_seconds(self._left_ticks()))

    def draw(self) -> None:
        if self._form:
            self._form.draw(self.hints(), self._warning())
            return
        screen, layout, watch = self.screen, self._layout(), self.waiting[0]
        placing, shown = watch.placing, self._shown()
        screen.backdrop()
        if placing.is_record:
            draw_confetti(screen, screen.rect, self.age_ticks - self._began_at, endless=True)
        heading = screen.texts(f"name.{'record' if placing.is_record else 'heading' if placing.places else 'guest'}")
        screen.heading(heading, (layout.heading.centerx, 8), YELLOW, width=layout.heading.width)
        draw_footer(self.context, self.hints())
        draw_card(
            screen, layout.card, shown_points(self._session, watch), self._card_lines(), crowned=placing.is_record
        )
        edge = PLAYER_COLOURS.get(watch.player, YELLOW) if self._two_played else self._session.game.colour
        draw_name(screen, layout.name, shown, len(self._offered or self._typed), self._length, edge)
        words, colour = self._advice(layout.advice.width)
        screen.text(words, (layout.advice.centerx, layout.advice.top + 3), colour, "centre")
        if chips := self._chips():
            draw_recent(screen, chips, self._offered or self._typed, b_offers=self._b_offers())
        self._keyboard.draw(screen, layout.keys, lit=not self._offered and (self._touched or not screen.touch))
        if self.code and layout.code:
            screen.centre(self.code, layout.code.center)

    def _card_lines(self) -> list[Line]:
        texts, watch = self.screen.texts, self.waiting[0]
        lines = []
        if self._two_played:
            lines.append((texts("winner.player", n=watch.player), PLAYER_COLOURS.get(watch.player, WHITE)))
        if beaten := watch.placing.beaten:
            key = "name.beat_unsigned" if beaten.name == UNSIGNED else "name.beat"
            return [*lines, (texts(key, name=beaten.name, points=beaten.points), LIGHT_ORANGE)]
        is_duel = self._two_played and not watch.placing.places and shown_points(self._session, watch) == "-"
        return [*lines, ("" if is_duel else rank_words(texts, watch.placing), WHITE)]

    def _advice(self, width: int) -> Line:
        texts, watch = self.screen.texts, self.waiting[0]
        if self._refused_at is not None and self.age_ticks < self._refused_at + _REFUSED_TICKS:
            return texts("name.refused"), LIGHT_RED
        if self._is_on_a_phone:
            return texts("phones.opened"), LIGHT_GREEN
        if warning := self._warning():
            return warning, LIGHT_RED
        history = watch.history(self._whole_name())
        if history.best and not self._initials:  # two guests may share a name, and would then share a line
            return texts("name.taken"), LIGHT_ORANGE
        if facts := history_words(texts, self._session.game, watch.placing.entry, history, width):
            return facts, LIGHT_GREEN
        return texts("phones.or_scan" if self.claim else "name.ask"), SILVER
