"""Checks of the two databases and their backups."""

from collections.abc import Iterator
from datetime import datetime

from recite.clients.doctor.check import Check
from recite.clients.doctor.context import DoctorContext
from recite.storage.backups import backups
from recite.storage.backups.damage_report import DamageReport
from recite.storage.backups.recovery import health_of


def history(context: DoctorContext) -> Iterator[Check]:
    home = context.home
    if not home.data.is_dir():
        return
    faults, backup = health_of(home).faults, backups.best(home, datetime.now().astimezone())
    latest = f"The latest backup is from {backup}." if backup else "There is no backup yet."
    if faults:
        remedy = "Run `recite restore`." if backup else "Run `recite start` to begin afresh."
        cause = " ".join(fault.cause for fault in faults.values())
        yield Check.failed("history", f"{cause} {latest}", f"{remedy} No file is deleted.")
    elif loss := DamageReport.of(home):
        yield Check.failed("history", loss.text, loss.remedy)
    else:
        yield Check.ok("history", latest)
