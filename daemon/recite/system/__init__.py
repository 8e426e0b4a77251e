"""What differs by operating system: paths, locks, child processes, priority, start at login."""
