"""Which language model, if any, has earned the right to give second opinions."""

import threading
import time
from collections.abc import Callable

from recite.core.config import Config
from recite.core.errors import ModelError
from recite.grading.opinion import CALIBRATION_EDITION, passes_calibration
from recite.models.choice import ModelChoice
from recite.models.language import InterruptedCallError, LanguageModel
from recite.server.roles import ModelRoles
from recite.storage.calibrations import Calibrations

_REST_SECONDS = 900.0


class JudgeCheck:
    """Tests the configured language model as a marker, and offers it once it has passed."""

    def __init__(
        self,
        roles: ModelRoles,
        calibrations: Calibrations,
        config: Callable[[], Config],
        must_pause: Callable[[], bool],
    ) -> None:
        self._roles = roles
        self._calibrations = calibrations
        self._config = config
        self._must_pause = must_pause
        self._rests_until = 0.0
        self._testing = threading.Lock()
        self.problem: str | None = None

    def model(self) -> LanguageModel | None:
        """With the deadline for a student who is waiting."""
        choice = self._candidate()
        if choice and choice.model and self._calibrations.passed(_tested_as(choice)):
            return choice.model.within(self._config().grading.deadline_seconds)
        return None

    def calibrate(self) -> None:
        """Test the configured model, unless this very build of it has been tested."""
        with self._testing:
            self._calibrate()

    def _calibrate(self) -> None:
        if self._must_pause() or time.monotonic() < self._rests_until:
            return
        choice, self.problem = self._candidate(), None
        if (
            not (choice and choice.model)
            or self._calibrations.passed(_tested_as(choice)) is not None
        ):
            return
        try:
            passed = passes_calibration(choice.model, self._must_pause)
            self._calibrations.record(_tested_as(choice), passed=passed)
        except InterruptedCallError:
            pass
        except ModelError as error:
            self.problem = f"There are no second opinions for now. {error}"
            self._rests_until = time.monotonic() + _REST_SECONDS
        finally:
            choice.model.release()

    def _candidate(self) -> ModelChoice | None:
        server = self._config().second_opinion_server
        return self._roles.recent(server) if server else None


def _tested_as(choice: ModelChoice) -> str:
    return f"{choice.identity}, test {CALIBRATION_EDITION}"
