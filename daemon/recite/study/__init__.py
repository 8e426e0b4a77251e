"""Reviews, quizzes, offers and the digest. The clock is always passed in."""
