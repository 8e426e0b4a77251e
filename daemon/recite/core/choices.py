"""What a client may order from the writer. The daemon's own lists are too heavy to import."""

from typing import Literal

Type = Literal[
    "short_answer",
    "explain",
    "gap",
    "list",
    "multiple_choice",
    "true_false",
    "code_output",
    "code_challenge",
]
Difficulty = Literal["easy", "medium", "hard"]
