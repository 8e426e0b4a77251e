import { $, action, api, element, message } from "./page.js";
import { sourceView } from "./source.js";

async function ask() {
  $("answer").textContent = "Looking…";
  $("sources").replaceChildren();
  $("nearest").hidden = true;
  let reply;
  try {
    reply = await api("ask", { text: $("text").value, subject: $("subject").value || null });
  } finally {
    $("answer").textContent = reply?.answer ?? "";
  }
  $("caveat").replaceChildren(...message(reply.caveat ?? ""));
  $("sources").replaceChildren(...reply.sources.map(sourceView));
  $("nearest").hidden = !reply.nearest.length;
  $("nearest").lastElementChild.replaceChildren(...reply.nearest.map(topic));
}

const topic = ({ folder, path, heading }) =>
  element("li", {}, element("bdi", {}, heading ?? path), element("span", {}, `${folder}/${path}`));

async function listSubjects() {
  const subjects = await api("subjects");
  $("subject").append(...subjects.map((name) => new Option(name)));
  $("subject").hidden = subjects.length < 2;
}

$("form").onsubmit = action(ask);
action(listSubjects)();
