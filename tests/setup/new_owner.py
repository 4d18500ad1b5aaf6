"""Someone who has just switched on a new cabinet."""

from tests.service.at_the_menu import Operator

PLAYERS = ("up", "down", "left", "right", "a", "b", "start")


class NewOwner(Operator):
    def press_each_control(self, *extra):
        """From the welcome to the language. `extra` are those of coin and service that the panel has."""
        self.tap("up", *PLAYERS, *(name if name in extra else "b" for name in ("coin", "service")), "b")
        self.tap(*PLAYERS, *extra, "a")
        return self

    def answer_up_to_restore(self):
        return self.choose("en", "Europe", "Europe/London", "setup_next")

    def answer_up_to_prices(self):
        return self.answer_up_to_restore().choose("setup_new", "setup_next")

    def hold_the_chord(self, seconds=5.1):
        for button in ("b", "a", "start"):
            self.cabinet.hold(button)
        self.cabinet.wait(round(seconds * 60))
        for button in ("b", "a", "start"):
            self.cabinet.release(button)
        self.cabinet.wait(3)

    def touch(self, *targets):
        """Touch each, turning the page until it is in view."""
        cabinet = self.cabinet
        for target in targets:
            for _ in range(20):
                if target in cabinet.look()["targets"]:
                    break
                cabinet.touch("down")
            cabinet.touch(target)
        return self

    def touch_the_marks(self):
        self.cabinet.tap_at(200, 200)
        for mark in self.menu.pages[-1].marks():
            self.cabinet.tap_at(*self.cabinet.rig.display.to_panel(self.menu.screen.rect.move_to(center=mark)).center)
        return self
