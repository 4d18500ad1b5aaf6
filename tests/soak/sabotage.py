"""Plants one bug in a real game. Like a real bug it depends on the game alone, so a true replay meets it again."""

import json
import zlib
from typing import NamedTuple

from cabinet.games.contract import DAY, FACTS


class Bug(NamedTuple):
    place: str  # `rules.step`, `view.draw`, `bot.move` ..., or a member of the game itself, such as `draw_lesson`
    ticks: int  # from this age of a game, or of a page, on
    error: type[Exception]


def with_bug(game, bug):
    def check(place, ticks, evidence=lambda: None):
        if place == bug.place and ticks >= bug.ticks:
            raise bug.error(f"planted in {place} at {zlib.crc32(json.dumps(evidence()).encode()):08x}\nsecond line")

    def rules(seed, options):
        check("rules", bug.ticks, lambda: seed)
        return _Rules(game.rules(seed, options), check)

    def part(name, make):
        def made(watched, *more):
            watched.check(name)
            return _Part(name, make(watched.real, *more), watched)

        return made

    def page(name, draw):
        def drawn(screen, area, options, tick):
            check(name, tick, lambda: [tick, list(area), screen.size, screen.texts.language])
            draw(screen, area, options, tick)

        return drawn

    def question(name, ask):
        def asked(watched, *more):
            watched.check(name)
            return ask(watched.real, *more)

        return asked if ask or name == bug.place else None

    def prepare(options):
        check("prepare", bug.ticks)
        if options[DAY] != FACTS[DAY]:  # so it is no demo's
            check("prepare tonight's", bug.ticks, lambda: options[DAY])
        return game.prepare and game.prepare(options)

    def warm_up(screen):
        for step, _ in enumerate(game.warm_up(screen)):
            check("warm_up", step, lambda step=step: step)
            yield

    return game._replace(
        rules=rules,
        view=part("view", game.view),
        bot=part("bot", game.bot),
        draw_lesson=page("draw_lesson", game.draw_lesson),
        poster=game.poster and game.poster._replace(draw=page("poster", game.poster.draw)),
        warm_up=warm_up,
        prepare=prepare,
        finale=game.finale and part("finale", game.finale),
        **{name: question(name, getattr(game, name)) for name in ("targets", "verdict", "turn", "urgent")},
        idle_ticks=120 if bug.place == "rules.give_up" else game.idle_ticks,  # or the game might end first
    )


class _Rules:
    """The bug's message holds a checksum of the game's state, so that a replay which strays is found out."""

    def __init__(self, real, check):
        self.real, self.age, self._check = real, 0, check

    def check(self, place):
        self._check(place, self.age, lambda: [self.age, self.real.state()])

    def __getattr__(self, name):
        self.age += name == "step"
        self.check(f"rules.{name}")
        return getattr(self.real, name)


class _Part:
    def __init__(self, name, real, rules):
        self._name, self._real, self._rules = name, real, rules

    def __getattr__(self, name):
        self._rules.check(f"{self._name}.{name}")
        if name == "outro":
            return lambda: _Part("outro", self._real.outro(), self._rules)
        return getattr(self._real, name)
