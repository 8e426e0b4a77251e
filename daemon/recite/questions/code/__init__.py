"""Questions on the Python in the notes, whose keys are proved by running it."""
