// Numbers, days and paths in words.

import { counted } from "./page.js";

export const percent = (share) => `${Math.round(100 * share)}%`;

/** "2031-06-14" as a date. At noon, so that no time zone or clock change makes it another day. */
export const dateOf = (day) => new Date(`${day}T12:00`);

export const LONG_DAY = { weekday: "long", day: "numeric", month: "long" };

/** A date in words. A day of any year but this one is given its year. */
export function dateName(date, parts = { weekday: "short", day: "numeric", month: "short" }) {
  const needsYear = parts.day && date.getFullYear() !== new Date().getFullYear();
  return date.toLocaleDateString([], { year: needsYear ? "numeric" : undefined, ...parts });
}

export const dayName = (day, parts) => dateName(dateOf(day), parts);

export const inDays = (days) => ["today", "tomorrow"][days] ?? `in ${counted(days, "day")}`;

export const sentenceCase = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const fileOf = (path) => path.split("/").pop();

export const folderOf = (path) => path.split("/").slice(0, -1).join(" › ");

/** The parts that there are, with dots between. */
export const dotted = (...parts) => parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", part] : [part]));
