"""A code question's way through the gate. Nothing is run before it is known that it may be."""

from recite.questions.checks import Examined
from recite.questions.code.consent import Consent, how_to_turn_on, runs_code
from recite.questions.code.proving import (
    Check,
    Objection,
    Trial,
    checks_by_running,
    checks_on_reading,
)
from recite.questions.refusals import Reason
from recite.storage.question import Draft


def examine_code(draft: Draft, consent: Consent, *, is_confirmed: bool) -> Examined:
    note = draft.fact.note

    def student_has_read_it(_: Trial) -> Objection | None:
        if is_confirmed or not consent.is_foreign(draft):
            return None
        return Objection(Reason.NEEDS_CONFIRMATION, "Its code came from outside.")

    def subject_runs_code(_: Trial) -> Objection | None:
        if runs_code(consent.config(), note.folder, note.path):
            return None
        return Objection(Reason.RUN_CODE_IS_OFF, how_to_turn_on(note.folder, note.path))

    allowed: list[Check] = [student_has_read_it, subject_runs_code]
    trial, ran = Trial(draft), []
    for check in [*checks_on_reading(draft), *allowed, *checks_by_running(draft)]:
        ran.append(check.__name__)
        if objection := check(trial):
            return Examined(draft, ran, objection.reason, objection.detail)
    return Examined(trial.proved, ran, None)
