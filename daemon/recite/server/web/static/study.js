// Choosing a session.

import { $, action, address, api, element, fill, parameters } from "./page.js";
import { runsOf } from "./prose.js";
import { isSameSubject } from "./subjects.js";

const { elements } = $("form");
let topics = [];

async function load() {
  const [plan, mock, mastery, scope] = await Promise.all(["plan", "mocks/latest", "mastery", "scope"].map((route) => api(route)));
  Object.assign($("due"), { textContent: `${plan.due} in all`, hidden: !plan.due });
  $("running").hidden = !mock || mock.finished;
  $("last-paper").hidden = !mock?.finished;
  const askable = scope.subjects.filter((each) => each.questions).map((each) => each.name);
  topics = mastery.filter(({ subject, questions }) => questions > 0 && askable.some((name) => isSameSubject(name, subject)));
  const subjects = askable.filter((name) => topics.some(({ subject }) => isSameSubject(name, subject)));
  $("subject").append(...subjects.map((name) => new Option(name, name, false, isSameSubject(name, parameters.subject))));
  listTopics();
}

function listTopics() {
  const { value: subject } = $("subject");
  const option = (row) => element("option", { value: row.topic, "data-subject": row.subject }, row.topic);
  const groups = runsOf(topics.filter((row) => !subject || isSameSubject(row.subject, subject)), (one, other) => isSameSubject(one.subject, other.subject));
  fill($("topic"), new Option("All topics", ""), groups.map((rows) => element("optgroup", { label: rows[0].subject }, rows.map(option))));
}

function fitToKind() {
  $("manner").hidden = elements.kind.value === "mock";
  $("timing").hidden = $("minutes").disabled = !$("manner").hidden;
}

async function start() {
  const { kind, topic, length, minutes, mode } = Object.fromEntries(new FormData($("form")));
  // Two subjects may each have a topic of the same name.
  const subject = $("topic").selectedOptions[0]?.dataset.subject ?? $("subject").value;
  if (kind !== "mock") return location.assign(address("/quiz", { kind, subject, topic, length, mode }));
  await api("mocks", { subject: subject || null, topic: topic || null, count: Number(length), minutes: Number(minutes) || null });
  location.assign("/mock");
}

if (parameters.kind) elements.kind.value = parameters.kind;
$("subject").onchange = listTopics;
$("form").onchange = fitToKind;
addEventListener("pageshow", fitToKind); // going back restores the form without a change
$("form").onsubmit = action(start);
action(load)();
