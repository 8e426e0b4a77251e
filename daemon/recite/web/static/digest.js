import { $, action, api, counted, element } from "./page.js";
import { sourceOf } from "./source.js";

const MOST_CHANGES = 20;

async function show() {
  const digest = await api("digest");
  $("date").textContent = new Date(`${digest.date}T12:00`).toLocaleDateString([], {
    dateStyle: "full",
  });
  $("headline").textContent = digest.due ? `${counted(digest.due, "question")} due` : "Nothing is due";
  $("lede").textContent = digest.due ? `${digest.reviews} to review, ${digest.new} new.` : "";
  $("start").hidden = !digest.due;

  const changes = digest.changed.slice(0, MOST_CHANGES).map(change);
  const more = digest.changed.length - changes.length;
  if (more) changes.push(element("li", { className: "muted" }, `and ${more} more`));
  $("changed").replaceChildren(...orElse(changes, "li", "None since yesterday."));

  const misses = await Promise.all(digest.missed.map(miss));
  $("missed").replaceChildren(...orElse(misses, "p", "Nothing."));
}

const orElse = (nodes, tag, text) =>
  nodes.length ? nodes : [element(tag, { className: "muted" }, text)];

const change = ({ folder, path, kind }) =>
  element("li", {}, element("bdi", {}, `${folder}/${path}`), element("span", {}, kind));

async function miss({ id, question, answer, your_answer: yours }) {
  return element(
    "article",
    { className: "miss" },
    element("h3", { className: "question", dir: "auto" }, question),
    element(
      "p",
      { className: "muted" },
      yours ? `You wrote “${yours}”. ` : "",
      `Your notes say “${answer}”.`,
    ),
    await sourceOf(id, 1),
  );
}

action(show)();
