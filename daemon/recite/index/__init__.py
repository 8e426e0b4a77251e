"""Keeping the index equal to the notes folders, and searching it."""
