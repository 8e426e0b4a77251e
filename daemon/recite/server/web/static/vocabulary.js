// The bank's terms in plain words.

export const TYPES = {
  short_answer: "Short answer",
  explain: "Explain",
  gap: "Fill the gap",
  list: "List",
  multiple_choice: "Multiple choice",
  true_false: "True or false",
  code_output: "What it prints",
  code_challenge: "Write the code",
};

export const STATES = {
  active: "Active",
  suspended: "Suspended",
  held: "On hold",
  stale: "Note changed",
  orphaned: "Text is gone",
  discarded: "Discarded",
};

const REASONS = {
  quote_not_found: "The quoted text is not in the notes",
  not_answerable: "Not one clear question that the cited lines answer",
  wrong_answer_key: "Its answer could not be confirmed from the cited lines",
  gives_away_answer: "It gives its own answer away",
  not_self_contained: "It makes no sense without the note",
  distractor_not_wrong: "Not exactly one of its choices is right",
  duplicate: "Another question already asks the same",
  cannot_verify: "No model was at hand to check it",
  unusable_reply: "The language model’s reply could not be used",
  reference_solution_failed: "Its own solution does not work",
  tests_too_weak: "Its tests pass a solution that does nothing",
  run_code_is_off: "Running code is off for its subject",
  needs_confirmation: "Its code was held back for you to read",
};

const SOURCES = {
  builtin: "The built-in writer",
  submitted: "Questions that you wrote",
  own: "Your own, added anyway",
  edited: "Your edits",
  agent: "An assistant",
  import: "Imported questions",
};

export const reasonInWords = (reason) => REASONS[reason] ?? reason.replaceAll("_", " ");
export const sourceInWords = (source) => SOURCES[source] ?? source;
