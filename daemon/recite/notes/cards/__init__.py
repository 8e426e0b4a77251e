"""The flashcards that a student writes into a note.

`marking.with_cards` takes card markup out of a document's sentences, and leaves on each a record of
which part of a card it is. `reading.cards_at` gives the cards that start at a sentence.
"""
