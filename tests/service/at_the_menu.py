"""An operator at the service menu, with the stick, the buttons and the cursor that `cabinet simulate` reports."""

from cabinet.games.contract import Score
from tests.photos.pictures import album, photo, save


class Operator:
    def __init__(self, cabinet):
        self.cabinet = cabinet
        self.store = cabinet.store
        self.tap = cabinet.tap

    @property
    def cursor(self):
        return self.cabinet["cursor"]

    @property
    def menu(self):
        return self.cabinet.supervisor.scene.menu

    def sees(self):
        """Every text in the frame, as one."""
        return " ".join(" ".join(self.cabinet.look()["texts"]).split())

    def enter(self, *path):
        """From any scene, by way of the top page."""
        if self.cabinet.scene == "service":
            self.tap("service")
        self.tap("service")
        return self.choose(*path)

    def point(self, row):
        self.cabinet.point_at(row, "down")
        return self

    def choose(self, *rows):
        for row in rows:
            self.point(row).tap("a")
        return self

    def nudge(self, row, way="right", times=1):
        self.point(row).tap(*[way] * times)
        return self

    def agree(self):
        assert self.cursor == "no"
        self.tap("right", "a")
        return self

    def key(self, key):
        self.cabinet.point_at(key)
        self.tap("a")

    def type(self, text):
        for letter in text:
            if letter != " " and letter not in self.menu.pages[-1].keys:
                self.key("case")
            self.key("space" if letter == " " else letter)
        return self

    def key_in(self, text):
        self.type(text).key("ok")
        return self

    def hold(self, control, ticks):
        self.cabinet.hold(control)
        self.cabinet.wait(ticks)
        self.cabinet.release(control)
        self.cabinet.wait(3)


def record_play(cabinet, game, points, name=None, controls=("up", "down", "left", "right", "a", "b")):
    """A game that somebody played earlier."""
    store, answers = cabinet.store, []
    store.ledger.start_play(game, cabinet.catalogue[game].board(store.settings.game_options(game)), 1, answers.append)
    store.settle()
    store.ledger.finish_play(answers[0], [Score(points, 2700)], None, answers.append, controls=controls)
    store.settle()
    if name:
        store.scores.sign(answers[1][0].entry, name)
        store.settle()


def messy_folder(folder):
    """Six pictures worth having, a back, a logo, three files to be skipped, and clutter."""
    album(folder, range(4))
    save(photo(10), folder / "Obrad" / "Ľubica a Ján.JPG", format="JPEG")
    save(photo(11).convert("P"), folder / "Obrad" / "torta.png")
    save(photo(12), folder / "back.jpg")
    save(photo(13, (160, 60)), folder / "logo.png")
    (folder / "000 (1).jpg").write_bytes((folder / "000.jpg").read_bytes())
    (folder / "a photo with a very long name that was cut off in the copying.jpg").write_bytes(b"\xff\xd8\xff\xe0 cut")
    (folder / "notes.txt").write_text("bring the cake")
    (folder / "._000.jpg").write_bytes(b"\0\5\26\7")
    (folder / "Thumbs.db").write_bytes(b"\0")
    return folder
