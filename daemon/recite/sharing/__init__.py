"""What leaves Recite or enters it as a file: Anki decks and course bundles."""
