"""Turning one fact into a question, with a language model or without."""
