"""A wrong answer beside the right one, as a session's summary and the digest show it."""
