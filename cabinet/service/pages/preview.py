"""A deck's pictures, a sheet at a time, as sharp as the cards will show them."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from cabinet.photos.loader import load_photos
from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page
from cabinet.service.widgets.waiting import wait
from cabinet.service.wording import own_title
from cabinet.ui.hints import Icon
from cabinet.ui.palette import GREY, SILVER, WHITE
from cabinet.ui.photos import Photos
from cabinet.ui.screen import Hint

_PER_SHEET = 6


def show_preview(menu: Menu, name: str) -> None:
    load = partial(menu.jobs.submit, partial(load_photos, menu.store.folder, name))
    wait(menu, own_title(name), load, lambda photos: menu.open(_Preview(menu, name, photos)))


class _Preview(Page):
    def __init__(self, menu: Menu, name: str, photos: Photos) -> None:
        super().__init__(menu, own_title(name))
        extras = ((photos.back, menu.text("label.card_back")), (photos.logo, menu.text("label.logo")))
        self._faces = len(photos.faces)
        self._pictures = [(face, str(number)) for number, face in enumerate(photos.faces, 1)]
        self._pictures += [(picture, caption) for picture, caption in extras if picture]
        self._sheets = max(1, -(-len(self._pictures) // _PER_SHEET))
        self._sheet = 0

    @property
    def cursor(self) -> str:
        return f"sheet.{self._sheet + 1}"

    @property
    def help(self) -> str:
        return self.menu.text("help.sheet", n=self._sheet + 1, total=self._sheets, faces=self._faces)

    @property
    def hints(self) -> Sequence[Hint]:
        return ((Icon.SIDEWAYS, "service.hint.next"), BACK) if self._sheets > 1 else (BACK,)

    def step(self, keys: Keys) -> None:
        if keys.back:
            self.back()
        elif (keys.across and not keys.repeated) or keys.ok:
            self._sheet = (self._sheet + (keys.across or 1)) % self._sheets
            self.menu.sound(Sound.MOVE)

    def draw(self, area: Rect) -> None:
        screen = self.screen
        inside = screen.panel(area, self.colour)
        if not self._pictures:
            screen.paragraph(self.menu.text("say.nothing"), inside, GREY, middle=True)
        columns = 2 if inside.height > inside.width * 5 // 4 else 3
        width, height = inside.width // columns, inside.height // (_PER_SHEET // columns)
        side = min(width - 6, height - 17)
        for place, (picture, caption) in enumerate(self._pictures[self._sheet * _PER_SHEET :][:_PER_SHEET]):
            line, column = divmod(place, columns)
            card = Rect(0, 0, side, side)
            card.center = (inside.left + column * width + width // 2, inside.top + line * height + height // 2 - 5)
            card = picture.get_rect().fit(card)
            screen.fill(WHITE, card.inflate(2, 2))
            screen.picture(picture, card)
            screen.text(caption, (card.centerx, card.centery + side // 2 + 4), SILVER, "centre", width=width)
