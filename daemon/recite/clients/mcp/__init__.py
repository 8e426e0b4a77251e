"""Recite for agents: a Model Context Protocol server that is a thin client of the daemon."""
