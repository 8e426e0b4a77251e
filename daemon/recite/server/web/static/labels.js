// What the settings are called. One that is not named here goes by its key.

import { sentenceCase } from "./wording.js";

/** In the order shown: what a student changes most comes first. */
export const TABLES = {
  notes: "Notes",
  subjects: "Subjects",
  study: "Studying",
  notifications: "Pop-ups",
  digest: "Digest",
  window: "Window",
  writer: "Writer",
  asking: "Model for asking",
  second_opinion: "Model for second opinions",
  preparation: "New questions",
  grading: "Marking",
  search: "Search",
};

const KEYS = {
  "study.new_per_day": "New questions a day",
  "study.reviews_per_day": "Reviews a day",
  "study.questions_per_quiz": "Questions in a quiz",
  "study.final_pass_days": "Days for the final pass",
  "study.ask_confidence": "Ask how sure I am",
  "notifications.enabled": "Pop-up quizzes",
  "notifications.every_minutes": "Minutes between offers",
  "notifications.times": "Set times",
  "notifications.snooze_minutes": "Minutes to snooze",
  "notifications.style": "Style of pop-up",
  "notifications.open_window": "Open the window too",
  "digest.enabled": "Daily digest",
  "writer.provider": "Who writes",
  "writer.url": "Server’s address",
  "asking.provider": "Kind of server for asking",
  "asking.model": "Asking model",
  "asking.url": "Address for asking",
  "asking.allow_remote": "Allow asking elsewhere",
  "asking.key_variable": "Variable with the key for asking",
  "second_opinion.provider": "Kind of server for opinions",
  "second_opinion.model": "Opinion model",
  "second_opinion.url": "Address for opinions",
  "second_opinion.allow_remote": "Allow opinions from elsewhere",
  "second_opinion.key_variable": "Variable with the key for opinions",
  "writer.allow_remote": "Allow another machine",
  "writer.timeout_seconds": "Seconds to wait for a reply",
  "preparation.off_peak": "Off-peak hours",
  "preparation.batch_size": "Questions in a batch",
  "preparation.idle_minutes": "Minutes until idle",
  "preparation.low_bank": "Top up below",
  "grading.deadline_seconds": "Seconds to wait for it",
  "search.embedder": "Search by meaning",
  "search.model": "Embedding model",
  "search.compose": "Reword answers",
};

export const tableLabel = (table) => TABLES[table] ?? sentenceCase(table);
export const keyLabel = (key) => KEYS[key.join(".")] ?? sentenceCase(key.at(-1));

/** An explanation from config.toml, without what only someone typing TOML or commands needs. */
export const explained = (about) =>
  about
    .replace(/; "" for \w+|, like \["~[^\]]*\]|, like "\d{4}-[\d-]+"/g, "")
    .replace(/(?<=\.) `recite [^`]*` [^.]*\./g, "")
    .replace(/\[("[^\]]*")\]/g, "$1")
    .replace(/\[(\w+)\]/g, (_, table) => tableLabel(table))
    .replace(/"([^"]*)"/g, "“$1”");
