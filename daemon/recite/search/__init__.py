"""Keeping the index equal to the notes folders, searching it, and answering from it."""
