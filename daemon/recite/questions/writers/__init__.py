"""Turning the notes into drafts, with a language model or without."""
