"""The page that the staff PIN opens: service credits, the coin log and the volume, and nothing else."""

from cabinet.service.page import Menu
from cabinet.service.pages.books import service_credit_row
from cabinet.service.pages.coin_log import open_coin_log
from cabinet.service.pages.settings import SettingRows
from cabinet.service.widgets.listing import Listing, Row, row


class StaffPage(Listing):
    tests_coins = False  # or staff could keep coins out of the takings

    def __init__(self, menu: Menu) -> None:
        self._editor = SettingRows(menu)
        super().__init__(menu, "staff", self._staff_rows)

    def _staff_rows(self) -> list[Row]:
        menu = self.menu
        return [
            service_credit_row(menu),
            row(menu, "coin_log", lambda: open_coin_log(menu)),
            self._editor.row("volume"),
        ]
