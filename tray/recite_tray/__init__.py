"""The tray icon, its menu and notifications: a thin client of the daemon."""
