"""Writing the support file to a USB stick."""

from pathlib import Path

from cabinet.files import next_numbered
from cabinet.service.alerts import find_alerts
from cabinet.service.page import Menu
from cabinet.service.support_file import write_support_file
from cabinet.service.widgets.dialogs import Notice
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, reading_job, removal_advice


def save_support_file(menu: Menu) -> None:
    alerts = [f"{alert.key} {alert.detail}".strip() for alert in find_alerts(menu)]  # their wording may name an event

    def write(top: Path) -> Path:
        file = next_numbered(top, "cabinet-support-", ".zip", digits=2)
        write_support_file(file, menu.store.folder, menu.diagnostics.wiring, alerts, menu.store.identity)
        return file

    def saved(file: Path, safe: bool) -> None:
        words = f"{menu.text('done.support', file=file.name)}\n\n{removal_advice(menu, safe)}"
        menu.open(Notice(menu, "support", words, good=safe))

    UsbDriveJob(menu, "support", reading_job(menu, write), saved, writes=True).start()
