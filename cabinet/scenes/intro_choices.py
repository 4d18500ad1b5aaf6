"""What a player can choose in the intro: the mode, and those of the game's options that mean something in it."""

from cabinet.games.contract import DAY, STICKS, TOUCH, Options
from cabinet.games.game import Mode
from cabinet.options import Option, Value
from cabinet.replay.match import Match
from cabinet.scenes.context import SceneContext


class IntroChoices:
    """Keeps the session's options up to date. `match` has not begun: it names their board and draws their lesson."""

    def __init__(self, context: SceneContext) -> None:
        self._context, self._session = context, context.session
        self.game = game = self._session.game
        self.mode_option = game.mode_option
        self.match = Match(game, self._session.options, context.screen)
        self.refresh()

    @property
    def modes(self) -> list[Mode]:
        """The modes that the player can choose among."""
        return self._context.modes(self.game) if self.mode_option and self.mode_option.player else [self.match.mode]

    @property
    def options(self) -> list[Option]:
        offered = (option for option in self.game.options if option.player and option is not self.mode_option)
        return [option for option in offered if option.key not in self.match.mode.without]

    def value(self, option: Option) -> Value:
        return self._session.options[option.key]

    def is_for_two(self, mode: Mode) -> bool:
        return mode.at_once or (mode == self.match.mode and self.match.players() > 1)

    def refresh(self, changes: Options | None = None) -> None:
        """Take the player's choices, the operator's settings and the facts as they are at this moment."""
        context, session = self._context, self._session
        chosen = {option.key: session.options[option.key] for option in self.game.options if option.player}
        options = {**context.usual_options(self.game), **chosen, **(changes or {})}
        options = context.with_playable_mode(self.game, options) | {DAY: context.store.scores.today}
        if session.rematch:  # it is played as the last match was, whatever was pressed to ask for it
            options |= {fact: session.options[fact] for fact in (STICKS, TOUCH)}
        elif context.screen.touch and self.game.mode(options).min_sticks == 1:
            options |= {STICKS: 1, TOUCH: True}
        if options != self.match.options:
            self.match = Match(self.game, options, context.screen)
        session.options = options

    def choose_mode(self, mode: Mode) -> None:
        self.refresh(self.game.in_mode({}, mode))

    def nudge(self, option: Option, by: int) -> None:
        self.refresh({option.key: option.nudge(self.value(option), by)})

    def cycle(self, option: Option) -> None:
        """Take the option's next value. A number goes round too, since a tap has no direction."""
        value = option.nudge(self.value(option), 1)
        at_the_end = value == self.value(option) and not option.choices and not option.is_text
        self.refresh({option.key: option.least if at_the_end else value})

    def step_sideways(self, by: int) -> bool:
        """Go to the next mode or the one before, and return whether there was anything to change.

        The first mode's only option, such as the number of players, is stepped through on the way.
        """
        modes, options = self.modes, self.options
        place = modes.index(self.match.mode)
        if place == 0 and len(options) == 1:
            usual = self._context.usual_options(self.game)[options[0].key]
            self.nudge(options[0], by)
            if by < 0 or self.value(options[0]) != usual or len(modes) == 1:
                return True
        if len(modes) > 1:
            self.choose_mode(modes[(place + by) % len(modes)])
        return len(modes) > 1
