"""Checks of the two databases and their backups."""

from collections.abc import Iterator
from datetime import datetime

from recite.cli.checkup.patient import Patient
from recite.keeping import backups
from recite.keeping.loss import Loss
from recite.keeping.recovery import health_of
from recite.service.checks import Check


def history(patient: Patient) -> Iterator[Check]:
    home = patient.home
    if not home.data.is_dir():
        return
    faults, backup = health_of(home).faults, backups.best(home, datetime.now().astimezone())
    latest = f"The latest backup is from {backup}." if backup else "There is no backup yet."
    if faults:
        remedy = "Run `recite restore`." if backup else "Run `recite start` to begin afresh."
        cause = " ".join(fault.cause for fault in faults.values())
        yield Check.failed("history", f"{cause} {latest}", f"{remedy} No file is deleted.")
    elif loss := Loss.of(home):
        yield Check.failed("history", loss.text, loss.remedy)
    else:
        yield Check.ok("history", latest)
