"""The end of a game: its finale on the play field, and then its outro, or the winner of a game for two."""

from collections.abc import Sequence
from enum import Enum, auto

from pygame import Rect

from cabinet.games.contract import START, STICK, SWIPES, TICKS_PER_SECOND, A, B, Inputs
from cabinet.replay.match import Match
from cabinet.scenes.confetti import draw_confetti
from cabinet.scenes.context import SceneContext
from cabinet.scenes.mash_filter import MashFilter
from cabinet.scenes.page_frame import draw_branded_page
from cabinet.scenes.scene import BOARDS_TUNE, Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.scenes.winner_page import WinnerPage
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.iris import draw_through_iris
from cabinet.ui.palette import LIGHT_PURPLE, YELLOW
from cabinet.ui.screen import Hint
from cabinet.ui.targets import Targets

DEAF_TICKS = 2 * TICKS_PER_SECOND  # from the result
GLANCE_TICKS = TICKS_PER_SECOND  # the score or the winner is seen for this long before a press can pay again
WINNER_TICKS = 5 * TICKS_PER_SECOND  # and then the game's outro has a turn
MAX_OUTRO_TURN_TICKS = 5 * TICKS_PER_SECOND
DETAILS = "details"


class Wish(Enum):
    """What the players want next. All but the next game go by way of the name screen, if there is a score to sign."""

    NEXT_GAME = auto()
    GO_ON = auto()
    DONE = auto()
    WALKED_AWAY = auto()


class Thanks(Scene):
    """The thank-you scene.

    Start leads on to the name or the board, or to the next game after a game for two or when it is hammered.
    """

    id = SceneId.THANKS
    mid_game = offers_rematch = True
    opens_with_iris = False  # the finale carries straight on from the game
    match: Match

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._session = session = context.session
        self.match = session.match
        self._filter = session.mash_filter = MashFilter(DEAF_TICKS)
        verdict = self.match.verdict()
        self._winner_page = WinnerPage(context, verdict) if verdict else None
        if verdict and verdict.winner:
            session.wins[verdict.winner] += 1
        self._second_players_turn = self.match.turn() == 2
        self.in_finale = True
        self._page_ticks = 0  # since the finale ended
        self._still_ticks = 0  # since the stick last moved: someone is reading for as long as it does
        self._shows_outro = not verdict
        self._outro_had_its_turn = False
        self._wish: Wish | None = None  # it is granted once the scores are stored
        if self.match.game.finale is None:
            self._end_finale()

    @property
    def upside_down(self) -> bool:
        return self.in_finale and self._second_players_turn

    @property
    def _can_pay(self) -> bool:
        return self.context.store.ledger.can_afford(self.match.game.id, self.match.players())

    @property
    def _is_listening(self) -> bool:
        return not self._filter.deaf and (self._winner_page is None or self._page_ticks >= GLANCE_TICKS)

    def _wish_of_start(self) -> Wish | None:
        """Return what a press of start would ask for now, or None if it would be ignored."""
        keen = self._filter.keen and self.age_ticks >= DEAF_TICKS and not self.in_finale
        if self.context.store.events.running and self._session.has_scores_to_sign():
            return Wish.GO_ON if keen or self._is_listening else None  # every guest is asked for a name
        if not (self._is_listening or (keen and self._page_ticks >= GLANCE_TICKS)):
            return None
        return Wish.NEXT_GAME if self._winner_page or (keen and self._can_pay) else Wish.GO_ON

    def hints(self) -> Sequence[Hint]:
        if self.in_finale or self._wish:
            return ()
        hints, wish = [], self._wish_of_start()
        if wish is Wish.GO_ON:
            hints.append((Icon.START, "hint.go"))
        elif wish and self._can_pay:
            hints.append((Icon.START, "hint.rematch" if self._winner_page else "hint.again"))
        if self._winner_page and self._is_listening:
            hints.append((Icon.B, "hint.sign" if self._session.has_scores_to_sign() else "hint.done"))
            hints += [] if self._shows_outro else [(Icon.SIDEWAYS, "hint.details"), (Icon.TAP, "hint.details")]
        return hints

    def targets(self) -> Targets:
        targets = dict(super().targets())
        if self._winner_page and self._is_listening:
            targets[DETAILS] = self.screen.rect
        return targets

    def step(self, inputs: Inputs) -> SceneId | None:
        meant = self._filter.filter(inputs)
        if self.in_finale and (cues := self.match.step_finale()) is not None:
            self.loop = self.context.play_cues(cues)
        else:
            self._step_page(meant)
        self._wish = self._wish or self._hear(bool(inputs.pressed & START), meant) or self._wish_of_the_clock()
        buttons = {Icon.START: START if self._winner_page or self._filter.deaf else A | START, Icon.B: B}
        self.lamps = sum(buttons.get(which, 0) for which, _ in self.hints())
        if self._wish and self._session.placings is None:  # the disk is slow; the score will land even if we leave
            return SceneId.ATTRACT if self.idle_ticks >= self.context.wait_ticks else None
        return self._grant(self._wish) if self._wish else None

    def _end_finale(self) -> None:
        self.in_finale, self.loop = False, None
        if self._winner_page:
            self.tune = BOARDS_TUNE
            self.context.sound(Sound.WINNER)

    def _step_page(self, meant: Inputs) -> None:
        if self.in_finale:
            self._end_finale()
            return
        self._page_ticks += 1
        pushed = meant.pressed & STICK | SWIPES.get(meant.target or "", 0)
        self._still_ticks = 0 if pushed else self._still_ticks + 1
        if self._shows_outro:
            self.loop = self.context.play_cues(self.match.step(Inputs(meant.held | pushed, pushed)))
        if self._winner_page and self._is_listening:
            self._swap_pages(bool(pushed), meant.target == DETAILS)

    def _swap_pages(self, pushed: bool, tapped: bool) -> None:
        """After a game for two, show the outro once by itself and whenever it is asked for, and then the winner."""
        if self._shows_outro:
            due = self._still_ticks >= min(MAX_OUTRO_TURN_TICKS, max(DEAF_TICKS, self.match.outro_ticks))
        else:
            due = pushed or (self._still_ticks >= WINNER_TICKS and not self._outro_had_its_turn and self._can_pay)
        if due or tapped:
            self._shows_outro, self._outro_had_its_turn = not self._shows_outro, True
            self._still_ticks, self.loop = 0, None

    def _hear(self, start: bool, meant: Inputs) -> Wish | None:
        wish = self._wish_of_start() if start else None
        if wish is Wish.NEXT_GAME and self._winner_page and not self._can_pay:
            self._winner_page.refuse()
            return None
        if wish or not self._is_listening:
            return wish
        if meant.pressed & B and self._winner_page:
            return Wish.DONE
        # After a game for two at once, A is still being pressed by whoever lost.
        return Wish.GO_ON if meant.pressed & A and not self.match.mode.at_once else None

    def _wish_of_the_clock(self) -> Wish | None:
        if self._winner_page:
            over = min(self.idle_ticks, self._page_ticks) >= self.context.wait_ticks // 2
        else:
            over = self._still_ticks >= max(DEAF_TICKS, self.match.outro_ticks) and not self._filter.keen
        return Wish.WALKED_AWAY if over else None

    def _grant(self, wish: Wish) -> SceneId:
        session = self._session
        self.context.game_faults.note_whole_game(self.match.game.id)
        if wish is Wish.NEXT_GAME:
            session.ask_for_rematch()
            return SceneId.INTRO  # which takes the credits
        if session.has_scores_to_sign():
            session.bring_back_unsigned()
            if self._filter.keen and self._can_pay:
                self._filter.let_through()
            return SceneId.NAME
        if self._filter.keen:
            return SceneId.INTRO
        if wish is Wish.DONE:
            return self.done()
        return SceneId.ATTRACT if self.match.mode.at_once else SceneId.LEADERBOARD  # such a game may have no board

    def draw(self) -> None:
        if self.in_finale:
            self.screen.best = self._session.best
            self.match.draw()
        else:
            draw_through_iris(self.screen, self._page_ticks, self._draw_page)

    def _draw_page(self) -> None:
        screen, context = self.screen, self.context
        if self._winner_page and not self._shows_outro:
            self._winner_page.draw(self._page_ticks, self.hints(), self._can_pay)
            return
        beaten = self._session.best is not None and any(placing.is_record for placing in self._session.placings or ())
        heading, colour = screen.texts("thanks.record" if beaten else "thanks.heading"), YELLOW
        if self._winner_page:
            heading, colour = self._winner_page.headline, self._winner_page.colour
        body = self._draw_events_thanks(draw_branded_page(context, heading, colour, self.hints()))
        screen.best = context.best_points(self.match)
        self.match.draw_outro(body)
        if beaten:
            draw_confetti(screen, body, self._page_ticks)

    def _draw_events_thanks(self, body: Rect) -> Rect:
        """Draw the organiser's words, if there are any. Returns the room that is left."""
        words = self.context.store.settings.text("event.thanks")
        if not words:
            return body
        height = min(2, len(font.wrap(words, body.width))) * font.LINE_HEIGHT - 4
        self.screen.paragraph(words, Rect(body.left, body.top + 3, body.width, height), LIGHT_PURPLE)
        return Rect(body.left, body.top + height + 4, body.width, body.height - height - 2)
