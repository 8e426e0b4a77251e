"""Wires the parts together: watcher, timed jobs, HTTP API, lifecycle and start at login."""
