"""Recite: a revision partner that knows only your own notes."""
