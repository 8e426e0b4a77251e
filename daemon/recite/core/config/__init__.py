"""The configuration: its keys, their limits, and the file that holds them."""

from recite.core.config.file import LiveConfig, load
from recite.core.config.sample import example
from recite.core.config.saving import save, save_folders, version_of
from recite.core.config.servers import RoleConfig, WriterConfig
from recite.core.config.tables import (
    Config,
    DigestConfig,
    GradingConfig,
    NotesConfig,
    NotificationsConfig,
    PreparationConfig,
    PriceConfig,
    SearchConfig,
    StudyConfig,
    SubjectConfig,
    WindowConfig,
)
from recite.core.config.values import LONGEST_PROFILE, Hours

__all__ = [
    "LONGEST_PROFILE",
    "Config",
    "DigestConfig",
    "GradingConfig",
    "Hours",
    "LiveConfig",
    "NotesConfig",
    "NotificationsConfig",
    "PreparationConfig",
    "PriceConfig",
    "RoleConfig",
    "SearchConfig",
    "StudyConfig",
    "SubjectConfig",
    "WindowConfig",
    "WriterConfig",
    "example",
    "load",
    "save",
    "save_folders",
    "version_of",
]
