"""Someone standing at a simulated cabinet. They use the switches and what `cabinet simulate` shows, and no more."""

from itertools import product

from cabinet.games.logic.codes import mark
from cabinet.tools.simulator import Simulator
from hardware.control_bits import BIT

PLAYERS_CONTROLS = [way + side for side in ("", "2") for way in ("up", "down", "left", "right", "a", "b", "start")]


class Visitor(Simulator):
    def __getitem__(self, field):
        return self.supervisor.status()[field]

    @property
    def scene(self):
        return self.supervisor.scene.id.value

    def set(self, **settings):
        """`set(free_play=False, matching__deck="2x2")`, as the operator did some time ago."""
        for key, value in settings.items():
            self.store.wait_for(self.store.settings.set, key.replace("__", "."), value)
        self.wait(2)
        return self

    def tap(self, *controls):
        for control in controls:
            self.press(control)

    def wait_for(self, *scenes, most_ticks=60 * 60 * 5):
        """Returns how long it took."""
        for waited in range(most_ticks):
            if self.scene in scenes:
                return waited
            self.wait(1)
        raise AssertionError(f"still in {self.scene}, not in {scenes}")

    def point_at(self, cursor, way="right", most=100):
        for _ in range(most):
            if self["cursor"] == cursor:
                return
            self.press(way)
        raise AssertionError(f"the cursor never reached {cursor}")

    def open_intro(self, game):
        self.press("start")
        if self.scene == "select":
            self.point_at(game)
            self.press("start")

    def start(self, game):
        self.open_intro(game)
        self.press("start")
        assert (self.scene, self["game"]) == ("play", game)

    def play(self, game):
        """From attract to the first moment of thanks. Returns the score."""
        self.start(game)
        return self.finish()

    def finish(self):
        {"logic": self._break_the_code, "matching": self._clear_the_table, "maze": self._get_caught}[self["game"]]()
        self.wait_for("thanks")
        return self["score"]

    def play_as_the_bot(self, max_ticks=60 * 60 * 10):
        """Work the switches, on both sides, as the game's bot says. After `max_ticks`, let go of them."""
        bot, held = self.supervisor.scene.match.new_bot(0), 0
        for tick in range(max_ticks + 1):
            over = self.scene != "play" or tick == max_ticks
            wanted = 0 if over else bot.move().held
            for control in PLAYERS_CONTROLS:
                if (wanted ^ held) & BIT[control]:
                    self.rig.flip(control, bool(wanted & BIT[control]))
            if over:
                return
            held = wanted
            self.wait(1)

    def wait_for_target(self, target):
        """Wait until the screen offers something to touch. Returns how long it took."""
        for waited in range(60 * 60):
            if target in self.supervisor.scene.targets():
                return waited
            self.wait(1)
        raise AssertionError(f"{self.scene} never offered {target}")

    def sign(self, name):
        self.wait_for("name")
        for letter in name:
            self.point_at(letter)
            self.press("a")
        self.press("start")

    def guess(self, pegs):
        for choice in (*map(str, pegs), "ok"):
            self.point_at(choice)
            self.press("a")

    def _break_the_code(self):
        codes = list(product(range(1, 9), repeat=5))
        guess = (1, 1, 2, 3, 4)
        while self.scene == "play":
            self.guess(guess)
            row = self["state"]["rows"][-1]
            codes = [code for code in codes if tuple(mark(code, guess)) == (row["black"], row["white"])]
            guess = codes[len(codes) // 2]

    def turn(self, card):
        columns = self["state"]["columns"]
        while int(self["cursor"]) // columns != card // columns:
            self.press("down")
        self.point_at(str(card))
        self.press("a")
        return self["state"]["cards"][card]

    def _clear_the_table(self):
        seen, unseen = {}, list(range(len(self["state"]["cards"])))
        while self.scene == "play" and (unseen or seen):
            first = unseen.pop(0)
            face = self.turn(first)
            if face in seen:
                self.turn(seen.pop(face))
                continue
            second = unseen.pop(0)
            other = self.turn(second)
            if other != face:
                seen[face] = first
                self.wait(60)
                if other in seen:
                    self.turn(second)
                    self.turn(seen.pop(other))
                else:
                    seen[other] = second

    def _get_caught(self):
        while self.scene == "play":
            for way in ("left", "up", "right", "down"):
                self.hold(way)
                for _ in range(50):
                    self.wait(self.scene == "play")
                self.release(way)
