// Ask: a cited answer, or a refusal with the nearest topics.

import { $, action, api, element, fill, message, parameters } from "./page.js";
import { citationView, noteAddress } from "./source.js";
import { nodesOf, rich } from "./text.js";

async function ask() {
  const text = $("text").value.trim();
  if (!text) return;
  for (const id of ["answer", "composer", "sources"]) fill($(id));
  $("nearest").hidden = true;
  $("looking").hidden = false;
  try {
    show(await api("ask", { text, subject: $("subject").value || null }));
  } finally {
    $("looking").hidden = true;
  }
}

function show({ answer, citations, nearest, caveat, composed_by: composer }) {
  fill($("answer"), nodesOf(answer));
  fill($("composer"), composer && `Put into words by ${composer}, from these lines.`);
  fill($("caveat"), caveat && message(caveat));
  fill($("sources"), citations.map((citation) => citationView(citation)));
  fill($("topics"), nearest.map(topic));
  $("nearest").hidden = !nearest.length;
}

const topic = ({ folder, path, heading }) =>
  element(
    "li",
    {},
    rich(heading ?? path.split("/").pop(), "a", { href: noteAddress({ folder, path, heading }) }),
    element("bdi", { className: "muted small" }, path),
  );

async function listSubjects() {
  const subjects = await api("subjects");
  $("subject").append(...subjects.map((name) => new Option(name, name, false, name === parameters.subject)));
  $("subject").hidden = subjects.length < 2;
}

$("form").onsubmit = action(ask);
action(listSubjects)();
