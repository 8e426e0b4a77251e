"""What an edit to a note means for its questions."""
