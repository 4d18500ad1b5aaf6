"""A simulated cabinet in a bar, beside a count of what goes into it that owes nothing to its books."""

from collections import Counter
from pathlib import Path

from cabinet.app.memory import TRIM_EVERY_TICKS
from cabinet.games.contract import TICKS_PER_SECOND
from tests.soak import audit
from tests.soak.hands import Hands
from tests.visitor import Visitor

SECOND = TICKS_PER_SECOND
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
FRAME_TICKS = 59  # a prime, so that the frames fall on every phase of an animation
MAX_ALONE_TICKS = 8 * MINUTE
JAM_TICKS = SECOND  # a coin switch closed for longer is jammed, which earns one coin

WIRING = """
[outputs]
meter = 12
lockout = 13
lamp_a = 19
lamp_b = 20
lamp_start = 21
"""


def memory_bytes(kind):
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[kind].split()[0]) * 1024


class Bar(Visitor):
    def __init__(self, folder, seed, size=(800, 480)):
        (folder / "wiring.toml").write_text(WIRING)
        super().__init__(folder / "data", config=folder / "wiring.toml", seed=seed, size=size)
        self.hands = Hands(self._flip)
        self.stuck = None
        self.tally = Counter()  # under the names that the books use
        self.played = Counter()  # by game, mode and "stick" or "touch", by game and that word, and "rematch"
        self.patience = 1  # scales how long visitors stay
        self.frame_ticks = FRAME_TICKS
        self.frames = Counter()  # by scene
        self.longest_alone = Counter()  # ticks, by the scene that was walked away from
        self.closest_watch = 0  # every tick gets a frame until this one
        self.memory = {}  # resident bytes by tick, at moments when no photos are in use
        self._file_bytes = 0
        self._coin_moved = False  # the wizard has tried a layout in which another switch may be the coin
        self._scores_before = {}
        self.pages = set()  # of the service menu, that were reached
        self._showing, self._page = self.supervisor.scene.id, None

    def wait(self, ticks):
        supervisor = self.supervisor
        for _ in range(ticks):
            self.ticks += 1
            supervisor.tick()
            if self.ticks % TRIM_EVERY_TICKS == 0 and not (self._holds_pictures() or self.scene == "service"):
                self._weigh()
            self._coin_moved |= supervisor.scene.is_menu and supervisor.scene.cursor == "remap.check"
            changed = supervisor.scene.id is not self._showing
            if changed:
                self._showing = supervisor.scene.id
                if self.scene == "play":
                    self._note_game()
                elif self.scene == "thanks":
                    self._check_scores()
            if changed or self.ticks % self.frame_ticks == 0 or self.ticks < self.closest_watch or self._page_turned():
                supervisor.frame()
                self.frames[self._showing.value] += 1

    def _note_game(self):
        """Count the game that has begun, and check that each of its players has paid for it, once."""
        match, settings = self.supervisor.scene.match, self.store.settings
        way = "touch" if self.supervisor.screen.touch else "stick"
        self.played.update([(match.game.id, match.mode.id, way), (match.game.id, way)])
        self.tally["plays"] += not self.store.events.running
        [(players, cents, gifts)] = audit.query(
            self.store.folder, "SELECT players, cents, gifts FROM plays WHERE outcome = 'open'"
        )
        assert players == 2 or not match.mode.at_once
        credits = 0 if settings["free_play"] else players * settings[f"{match.game.id}.credits"]
        assert cents == (credits - gifts) * settings["credit.cents"], (cents, gifts, credits)
        self._scores_before = audit.points_by_id(self.store.folder)

    def _check_scores(self):
        """Check that the game that has ended left each player's points in the store, once."""
        self.store.settle()
        after = audit.points_by_id(self.store.folder)
        stored = [points for id_, points in sorted(after.items()) if id_ not in self._scores_before]
        assert stored == [score.points for score in self.supervisor.scene.match.result], stored

    def check(self):
        """Hold the books against the count, and see that nothing has broken."""
        data, books = self.store.folder, self.store.books.lifetime._asdict()
        if self._coin_moved:  # a mashed switch then gave test coins, which no count at the coin switch can follow
            self.tally["test_coins"], self.tally["test_cents"] = books["test_coins"], books["test_cents"]
            self._coin_moved = False
        assert {name: books[name] for name in self.tally} == self.tally, (books, self.tally)
        audit.check_books(self.store)
        assert audit.open_plays(data) == (self.scene == "play"), f"open plays do not fit the scene {self.scene}"
        assert not (data / "crashes").exists(), "a game raised"
        assert not (data / "damaged").exists(), "the store was set aside"

    def _holds_pictures(self):
        screen = self.supervisor.screen
        return screen.photos.faces or screen.look.backdrop

    def _weigh(self):
        """Note the resident memory. Pages that the kernel has taken back still count, or they could hide a leak."""
        self._file_bytes = max(self._file_bytes, memory_bytes("RssFile"))
        self.memory[self.ticks] = memory_bytes("RssAnon") + memory_bytes("VmSwap") + self._file_bytes

    def _page_turned(self):
        if self._showing != "service":
            self._page = None
            return False
        page, self._page = self._page, self.supervisor.scene.menu.pages[-1]
        self.pages.add(self._page.title if isinstance(self._page.title, str) else type(self._page).__name__)
        return page is not self._page

    def hold(self, control):
        self._flip(control, True)

    def release(self, control):
        self._flip(control, False)

    def _flip(self, control, closed):
        if control != self.stuck:
            self.rig.flip(control, closed)

    def stick(self, control):
        """A switch stays closed, whatever hands do, until another does or None is given."""
        if self.stuck:
            self.rig.flip(self.stuck, False)
        self.stuck = control
        if control:
            self.rig.flip(control, True)
        self.wait(2)

    def drop_coin(self, closed_ticks=3, chute="coin"):
        """Close a coin switch for so many ticks. None is a spike, and more than JAM_TICKS a jam."""
        if self.scene == "service" and (self.store.settings.remap or str(self["cursor"]).startswith("remap.")):
            return  # the wizard would make the coin switch some other control, and no count could follow that
        self.hold(chute)
        self.wait(min(closed_ticks, JAM_TICKS))
        if closed_ticks:
            kind = "test_" if self.supervisor.scene.tests_coins else ""
            self.tally[f"{kind}coins"] += 1
            self.tally[f"{kind}cents"] += self.store.settings.number("coin.cents")
        self.wait(max(0, closed_ticks - JAM_TICKS))
        self.release(chute)
        self.wait(2)

    def work(self, inputs, ticks, scene=None):
        """Make so many of these inputs, or fewer if the scene ends."""
        for _ in range(ticks):
            if scene and self.scene != scene:
                break
            self.hands.make(next(inputs))
            self.wait(1)
        self.hands.let_go()
        self.wait(2)

    def walk_away(self):
        left, began = self.scene, self.ticks
        usual, self.frame_ticks = self.frame_ticks, FRAME_TICKS
        self.wait_for("attract", most_ticks=MAX_ALONE_TICKS)
        self.frame_ticks = usual
        self.longest_alone[left] = max(self.longest_alone[left], self.ticks - began)
