"""What an agent can do about each of the gate's reasons."""

_MENDS = {
    "quote_not_found": (
        "Copy `quote` word for word from a citation or from `read`: one sentence, bullet or row, "
        "or a few in a row. If you gave a `path`, check it."
    ),
    "not_answerable": (
        "Ask one open question that the quote settles by itself, in the note's own terms, with a "
        "short answer. It cannot be a yes-or-no question or two questions in one."
    ),
    "wrong_answer_key": (
        "Recite could not confirm `answer` from the quote. Give the whole answer, closer to the "
        "quote's words, or quote the sentences that say it."
    ),
    "gives_away_answer": "Reword `question` so that it holds no form of the answer.",
    "not_self_contained": (
        "Name the thing asked about. The question is seen without the note, so it cannot lean on "
        '"this", "he", "the text" or "the diagram".'
    ),
    "distractor_not_wrong": (
        "Give 3 or 4 `choices`, with the answer among them. Replace any other that means the same "
        "as the answer, or that the note also bears out."
    ),
    "duplicate": (
        "Question `id` already asks this, so choose another fact. If the student wants yours "
        "instead, they can discard that one, and you can then submit yours in other words."
    ),
    "cannot_verify": (
        "Recite could not check the answer, which may still be right. Keep closer to the quote's "
        "words, or quote a sentence with its key term replaced by ____."
    ),
    "reference_solution_failed": (
        "Correct `solution`, so that it passes all its `tests` or prints exactly `answer`."
    ),
    "tests_too_weak": "Add `tests` that a wrong or empty solution would fail.",
    "run_code_is_off": (
        "The student has not turned code questions on for this subject, and only they can. "
        "Ask about the fact without `solution` and `tests`."
    ),
    "needs_confirmation": (
        "Do not resubmit it. Tell the student that it waits for them to read and confirm its code."
    ),
}


def mend_for(reason: str) -> str:
    return _MENDS.get(reason, "Write another question on the same fact.")
