// Numbers and days in words.

import { counted } from "./page.js";

export const percent = (share) => `${Math.round(100 * share)}%`;

/** "2031-06-14" as a date. At noon, so that no time zone or clock change makes it another day. */
export const dateOf = (day) => new Date(`${day}T12:00`);

export const dayName = (day, parts = { weekday: "short", day: "numeric", month: "short" }) =>
  dateOf(day).toLocaleDateString([], parts);

export const inDays = (days) => ["today", "tomorrow"][days] ?? `in ${counted(days, "day")}`;

export const sentenceCase = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** The parts that there are, with dots between. */
export const dotted = (...parts) => parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", part] : [part]));
