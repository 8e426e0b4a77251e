"""Linux, with its two kinds of tray: StatusNotifier on the session bus, and X11's older one."""
