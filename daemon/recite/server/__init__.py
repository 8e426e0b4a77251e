"""The daemon: its wiring, the watcher, the jobs, the API and the pages."""
