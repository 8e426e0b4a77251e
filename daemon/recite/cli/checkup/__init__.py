"""The doctor's checks. None of them starts the daemon, or changes anything."""

from collections.abc import Callable, Iterator

from recite.cli.checkup import core, desktop, history
from recite.cli.checkup.patient import Patient
from recite.errors import ReciteError
from recite.paths import Home
from recite.service.checks import Check

_Examination = Callable[[Patient], Iterator[Check]]
_CHECKS: dict[str, _Examination] = {
    "config": core.config,
    "storage": core.storage,
    "history": history.history,
    "folders": core.folders,
    "daemon": core.daemon,
    "models": core.models_and_servers,
    "tray": desktop.tray,
    "notifications": desktop.notifications,
    "autostart": desktop.autostart,
}


def examine(home: Home) -> list[Check]:
    patient = Patient.at(home)
    found = [each for name, check in _CHECKS.items() for each in _guarded(name, check, patient)]
    # The daemon reports a problem with its remedy in one string, and a check may find it again.
    in_full = {f"{each.detail} {each.remedy}" for each in found}
    return [each for each in found if each.detail not in in_full]


def _guarded(name: str, check: _Examination, patient: Patient) -> Iterator[Check]:
    """One check that breaks down must not hide the rest."""
    try:
        yield from check(patient)
    except ReciteError as error:
        yield Check.of(name, error)
    except OSError as error:
        yield Check.failed(
            name, f"{error}.", "Check that the path exists, and that you may use it."
        )
