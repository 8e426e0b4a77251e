"""The doctor's checks. None of them starts the daemon, or changes anything."""

from collections.abc import Callable, Iterator

from recite.clients.doctor import core, databases, desktop
from recite.clients.doctor.check import Check
from recite.clients.doctor.context import DoctorContext
from recite.core.errors import ReciteError
from recite.system.paths import Home

_Examination = Callable[[DoctorContext], Iterator[Check]]
_CHECKS: dict[str, _Examination] = {
    "config": core.config,
    "storage": core.storage,
    "history": databases.history,
    "folders": core.folders,
    "daemon": core.daemon,
    "models": core.models_and_servers,
    "tray": desktop.tray,
    "notifications": desktop.notifications,
    "autostart": desktop.autostart,
}


def examine(home: Home) -> list[Check]:
    context = DoctorContext(home)
    found = [each for name, check in _CHECKS.items() for each in _guarded(name, check, context)]
    # The daemon reports a problem with its remedy in one string, and a check may find it again.
    in_full = {f"{each.detail} {each.remedy}" for each in found}
    return [each for each in found if each.detail not in in_full]


def _guarded(name: str, check: _Examination, context: DoctorContext) -> Iterator[Check]:
    """One check that breaks down must not hide the rest."""
    try:
        yield from check(context)
    except ReciteError as error:
        yield Check.of(name, error)
    except OSError as error:
        yield Check.failed(
            name, f"{error}.", "Check that the path exists, and that you may use it."
        )
