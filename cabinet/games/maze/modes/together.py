"""Together: two heroes in one maze, each with a score and lives. Play never stops for what happens to one of them."""

from typing import Any

from cabinet.games.contract import LEFT, RIGHT, Inputs, Options
from cabinet.games.maze.ghost import Ghost
from cabinet.games.maze.grid import squared_distance, tile_at
from cabinet.games.maze.hero import Hero
from cabinet.games.maze.level import Level, Outcome
from cabinet.games.maze.rules import MazeRules, Phase, hero_state
from cabinet.games.maze.sounds import Sound

DOWN_TICKS = 130  # from being caught to coming back
SAFE_TICKS = 150  # after coming back
_APART_PX = 7  # from the middle of the start, so that the two stand back to back


class TogetherLevel(Level):
    """A level for two. The first of its players starts on the left."""

    freezes_for_ghosts = False

    def _take_places(self) -> None:
        super()._take_places()
        self.heroes = [self._new_hero(side) for side in range(len(self._players))]
        self.hero = min(self.heroes, key=lambda hero: hero.player.number)
        self.running = [hero for hero in self.heroes if hero.player.lives]

    def _new_hero(self, side: int) -> Hero:
        hero = Hero(self._players[side], self.plan, self.rule_set.private_tunnel)
        hero.x, hero.facing = (hero.x + _APART_PX, RIGHT) if side else (hero.x - _APART_PX, LEFT)
        hero.tile = tile_at(hero.x, hero.y)
        hero.caught_tick = None if hero.player.lives else -DOWN_TICKS
        return hero

    def listen(self, inputs: Inputs) -> None:
        for hero in self.running:
            hero.listen(inputs.side(hero.player.number))

    def _run_clocks(self) -> None:
        super()._run_clocks()
        self.running.reverse()  # whoever moves first wins a tie for a dot or a ghost, so they take turns at it
        for side, hero in enumerate(self.heroes):
            if hero.caught_tick is not None and hero.player.lives and self.ticks - hero.caught_tick >= DOWN_TICKS:
                self._bring_back(side)

    def _bring_back(self, side: int) -> None:
        hero = self._new_hero(side)
        hero.safe_until_tick = self.ticks + SAFE_TICKS
        if self.hero is self.heroes[side]:
            self.hero = hero
        self.heroes[side] = hero
        self.running.append(hero)
        self.sounds.append(Sound.RESUME)

    def _catch(self, ghost: Ghost, hero: Hero) -> Outcome | None:
        if hero.caught_tick is not None or self.ticks < hero.safe_until_tick:
            return None
        hero.player.lives -= 1
        if not any(player.lives for player in self._players):
            return super()._catch(ghost, hero)
        hero.caught_tick = self.ticks
        self.running = [other for other in self.running if other is not hero]
        self.sounds += (Sound.CAUGHT, Sound.DEATH)
        return None

    def chases(self, ghost: Ghost) -> bool:
        return bool(self.running) and super().chases(ghost)

    def _hunted_by(self, ghost: Ghost) -> Hero:
        return min(self.running, key=lambda hero: squared_distance(hero.tile, ghost.tile))


class TogetherRules(MazeRules):
    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, options)
        # The ghosts do not treat left and right alike, so the sides are drawn by lot and change with each level.
        self._first_on_left = self._dice.below(2)
        self.level = self.new_level(1)

    def new_level(self, number: int) -> Level:
        sides = self.players if (number + self._first_on_left) % 2 else self.players[::-1]
        return TogetherLevel(number, self.mazes.plan_for(number), self.rule_set, self._dice, sides)

    def _next_level(self) -> None:
        for player in self.players:
            player.lives = player.lives or 1
        super()._next_level()

    def _after_death(self) -> None:
        """End the game, since only the last life of all stops the chase, unless that tick also won an extra life."""
        self.finished = not any(player.lives for player in self.players)
        if not self.finished:
            self.level.restart()
            self._begin(Phase.READY)

    def state(self) -> dict[str, Any]:
        heroes = sorted(self.level.heroes, key=lambda hero: hero.player.number)
        players = [{**hero_state(hero), "score": hero.player.score, "lives": hero.player.lives} for hero in heroes]
        return {**super().state(), "players": players}
