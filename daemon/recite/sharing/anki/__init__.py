"""The bank as a file that Anki imports."""
