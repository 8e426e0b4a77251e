// The main themes of a subject or a topic, in the words of the notes.

import { standing } from "./mastery.js";
import { address, api, dialog, element, fill, message } from "./page.js";
import { citationLink } from "./source.js";
import { rich } from "./text.js";

/** `mastery` is the topic's row, or nothing for the whole subject. */
export function showOverview(subject, mastery) {
  const topic = mastery?.topic;
  const body = element("div", { className: "overview" }, element("progress", { ariaLabel: "Reading the notes" }));
  const study = mastery?.questions !== 0 &&
    element("a", { className: "button primary", href: address("/quiz", { subject, topic }) }, "Study this");
  const recall = topic && element("a", { className: "button", href: address("/recall", { subject, topic }) }, "Recall it");
  // The dialog opens at once, and "Study this" is no less use if the overview cannot be made.
  api(address("overview", { subject, topic })).then(
    (overview) => fill(body, contents(overview)),
    (error) => fill(body, element("p", { className: "notice problem", role: "alert" }, message(error.message))),
  );
  const head = element("div", { className: "offer" }, element("p", { className: "muted" }, mastery && standing(mastery)), element("div", { className: "actions" }, study, recall));
  return dialog({ title: topic ?? subject, content: [head, body], cancel: "Close" });
}

const contents = ({ themes, connections }) => [
  themes.map((each) => cited(rich(each.name), each)),
  !themes.length && element("p", { className: "muted" }, "These notes have no sentence that sums them up."),
  connections.length > 0 && element("h3", { className: "connections" }, "How it connects"),
  connections.map((each) => cited([rich(each.source), " → ", rich(each.target)], each)),
];

const cited = (name, { text, citation }) =>
  element(
    "div",
    { className: "theme" },
    element("strong", {}, name),
    rich(text, "blockquote", { className: "quoted" }),
    element("p", { className: "small" }, citationLink(citation)),
  );
