// Progress: each subject's mastery map and exam, the days gone by and the days ahead.

import { calendar, forecast, total } from "./days.js";
import { fitted } from "./drawing.js";
import { askForExam, examFigures } from "./exams.js";
import { legend, masteryMap, topicTable } from "./mastery.js";
import { showOverview } from "./overview.js";
import { $, action, address, api, counted, element, figure, fill, parameters, toast } from "./page.js";
import { readiness, sharesOf } from "./readiness.js";
import { isSameSubject } from "./subjects.js";
import { poll } from "./watching.js";
import { dotted, percent } from "./wording.js";
import { writeMore } from "./writing.js";

const DAYS_BACK = 366;
const RECENT_DAYS = 30;
const POLL_MS = 2000;

let subjects = [];
let mastery = [];
let exams = [];
let past, ahead, questionCount;
let chosen = parameters.subject;

const current = () => subjects.find(({ name }) => isSameSubject(name, chosen));
const topics = () => mastery.filter(({ subject }) => isSameSubject(subject, chosen));
const exam = () => exams.find(({ subject }) => isSameSubject(subject, chosen));
const openTopic = (topic) => showOverview(chosen, topic);

const drawMap = fitted($("map"), (width) => masteryMap(topics(), width, openTopic));
const drawCalendar = fitted($("calendar"), (width) => past && calendar(past, width));
const drawForecast = fitted($("forecast"), (width) => ahead && forecast(ahead, width));

async function loadDays() {
  [past, ahead] = await Promise.all([api(`calendar?days=${DAYS_BACK}`), api("forecast")]);
  const recent = past.slice(-RECENT_DAYS);
  const reviews = total(recent, "reviews");
  const run = daysInARow(past);
  const right = reviews && `${percent(total(recent, "recalled") / reviews)} of answers right in the last ${RECENT_DAYS} days`;
  fill($("totals"), dotted(run > 1 && `${counted(run, "day")} in a row`, right));
  drawCalendar();
  drawForecast();
}

async function loadVerdicts() {
  const { decided, unsure, overruled_to_right: toRight, overruled_to_wrong: toWrong } = await api("verdicts");
  const outOf = (part, whole) => `${part.toLocaleString()} of ${whole.toLocaleString()}`;
  fill(
    $("verdicts"),
    figure(outOf(toRight, decided), "verdicts you changed to right"),
    figure(outOf(toWrong, decided), "verdicts you changed to wrong"),
    figure(outOf(unsure, decided + unsure), "answers left to you as unsure"),
  );
  $("marking").hidden = decided + unsure === 0;
}

/** Today does not break the run, since it is not over. */
function daysInARow(days) {
  const counting = days.at(-1).reviews ? days : days.slice(0, -1);
  return counting.length - 1 - counting.findLastIndex(({ reviews }) => !reviews);
}

async function loadSubjects() {
  [{ subjects }, mastery, exams] = await Promise.all(["scope", "mastery", "exams"].map((route) => api(route)));
  subjects.sort((a, b) => a.archived - b.archived);
  $("waiting").textContent = "Your subjects will appear here when Recite has read some notes.";
  $("waiting").hidden = subjects.length > 0;
  fill($("subjects"), subjects.map(tab)).hidden = subjects.length < 2;
  const fullest = subjects.toSorted((a, b) => b.questions - a.questions)[0];
  if (fullest) choose(current() ? chosen : (exams[0]?.subject ?? fullest.name));
}

const load = () => Promise.all([loadDays(), loadVerdicts(), loadSubjects()]);

/** Saving an exam has questions written for it, and each one changes the figures. */
async function followWriting() {
  const before = questionCount;
  questionCount = (await api("status")).questions;
  if (before !== undefined && before !== questionCount) await loadSubjects();
}

const tab = ({ name, archived }) =>
  element(
    "button",
    { className: "small", value: name, onclick: () => choose(name) },
    element("bdi", {}, name),
    archived && element("span", { className: "muted" }, "archived"),
  );

function choose(name) {
  chosen = name;
  history.replaceState(null, "", address("/progress", { subject: name }));
  const { archived, questions } = current();
  for (const button of $("subjects").children) button.ariaPressed = String(isSameSubject(button.value, name));
  $("subject").hidden = false;
  $("subject-name").textContent = name;
  $("study").href = address("/quiz", { subject: name });
  $("study").hidden = !questions;
  $("set-exam").textContent = exam() ? "Change exam" : "Set exam";
  $("set-exam").hidden = archived;
  $("archive").textContent = archived ? "Bring it back" : "Archive";
  fill($("exam"), exam() && examFigures(exam()));
  const sections = total(topics(), "sections");
  $("mastery").hidden = !sections;
  fill($("readiness"), sections > 0 && [readiness(sharesOf(topics()), "a week from now"), coverage(sections, total(topics(), "with_questions"))]);
  const why = whyNothingIsAsked(archived, questions, sections);
  fill($("no-map"), why).hidden = !why;
  fill($("topics"), topicTable(topics(), openTopic));
  drawMap();
}

const write = action(() => writeMore($("job"), { subject: chosen }).then(loadSubjects));

const coverage = (sections, covered) =>
  element(
    "p",
    { className: "muted small" },
    `${covered} of ${counted(sections, "section")} covered by questions. What has not been asked counts as unknown. `,
    covered < sections && element("button", { className: "link", onclick: write }, "Have more written"),
  );

function whyNothingIsAsked(archived, askable, sections) {
  if (archived) return "Archived: nothing is asked or written. Its history is kept, and its notes are still searched.";
  if (!askable && total(topics(), "questions")) return "Its notes cannot be opened just now, so nothing is asked. Its history is kept.";
  return !sections && "Its notes are search-only, or have nothing to ask about.";
}

async function archive(subject, archived) {
  await api("scope/archive", { subject, archived });
  await load();
}

fill($("legend"), legend());
$("overview").onclick = () => showOverview(chosen);
$("set-exam").onclick = action(() => askForExam(chosen, exam(), ahead?.[0].day).then(load));
$("archive").onclick = action(async () => {
  const { name, archived } = current();
  await archive(name, !archived);
  toast(`${name} is ${archived ? "back" : "archived"}.`, () => archive(name, archived));
});
action(load)();
poll(followWriting, () => POLL_MS);
