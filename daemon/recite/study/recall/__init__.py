"""Recalling a section from memory: its points, their marking, and what follows from a miss."""
