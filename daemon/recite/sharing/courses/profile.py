"""A course's profile. It is kept with the student's own, where they can read and change it."""

from pathlib import Path

from recite.core.config import LONGEST_PROFILE, Config, save, subject_key
from recite.core.errors import ReciteError


def capped(profile: str) -> str:
    shown = "".join(each if each.isprintable() or each == "\n" else " " for each in profile)
    return shown.strip()[:LONGEST_PROFILE].strip()


def change_profile(file: Path, config: Config, subject: str, old: str, new: str) -> str | None:
    """Only if it is still the course's. Returns why not, if there was one to take up."""
    if (current := config.subject(subject).profile) == new:
        return None
    if current not in {"", old}:
        return "Your own profile for this subject was kept." if new else None
    tables = (each for each in config.subjects if subject_key(each) == subject_key(subject))
    try:
        save(file, {("subjects", next(tables, subject), "profile"): new or None})
    except ReciteError as error:
        return f"The course's profile was not saved. {error}"
    return None
