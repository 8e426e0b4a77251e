"""Writing questions, verifying them, and keeping them true to the notes."""
