"""Writing questions, verifying them, and keeping them true to the notes.

A question's way into the bank:

1. `batches.pipeline` gives a writer the next place in the notes.
2. `writers.builtin` drafts what the `finders` see in its structure. `writers.model_writer` shows a
   language model a `Section`. Questions from outside are drafted in `submitting`.
3. `checks.checker` checks the draft against the note.
4. `gate` banks it, unless it failed or is a duplicate, and enters it in the ledger.

After that, `edits` follows it as the notes change, and `contradictions` holds it if they disagree.
"""
