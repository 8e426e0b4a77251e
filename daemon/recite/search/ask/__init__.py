"""From a question to an answer cited from the notes, or a refusal."""
