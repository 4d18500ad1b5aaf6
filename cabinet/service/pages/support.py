"""Writing the support file to a USB stick."""

from pathlib import Path

from cabinet.files import next_numbered
from cabinet.service.alerts import find_alerts
from cabinet.service.page import Menu
from cabinet.service.support_file import write_support_file
from cabinet.service.widgets.usb_drive_job import UsbDriveJob, reading_job, tell_done


def save_support_file(menu: Menu) -> None:
    alerts = [f"{alert.key} {alert.detail}".strip() for alert in find_alerts(menu)]  # their wording may name an event

    def write(top: Path) -> Path:
        file = next_numbered(top, "cabinet-support-", ".zip", digits=2)
        write_support_file(file, menu.store.folder, menu.diagnostics.wiring, alerts, menu.store.identity)
        return file

    def saved(file: Path, safe: bool) -> None:
        tell_done(menu, "support", safe, file=file.name)

    UsbDriveJob(menu, "support", reading_job(menu, write), saved, writes=True).start()
