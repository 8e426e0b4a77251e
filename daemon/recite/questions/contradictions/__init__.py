"""Places in the notes that disagree, and questions whose keys do."""
