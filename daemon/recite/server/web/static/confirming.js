// Code from an assistant or an import, which is run only once the student has read it.

import { codeBlock } from "./code.js";
import { $, action, api, counted, dialog, element, fill, toast } from "./page.js";
import { citationLink } from "./source.js";
import { rich } from "./text.js";
import { reasonInWords, sourceInWords } from "./vocabulary.js";
import { dotted } from "./wording.js";

/** `onAdded` is called when one has entered the bank. */
export async function showWaiting(onAdded) {
  const waiting = await api("code");
  const then = (run) =>
    action(async () => {
      await run();
      await showWaiting(onAdded);
      ($("waiting").querySelector("button") ?? $("questions")).focus();
    });
  const row = (each) =>
    element(
      "li",
      { className: "entry" },
      rich(each.question.split("\n")[0], "p", { id: `waiting-${each.id}`, className: "question" }),
      element("p", { className: "about muted small" }, dotted(sourceInWords(each.source), citationLink(each.citation))),
      element("div", { className: "moves" }, button(each, "Read the code", then(() => review(each, onAdded))), button(each, "Reject", then(() => reject(each)))),
    );
  $("waiting").hidden = !waiting.length;
  fill(
    $("waiting"),
    element("h2", {}, `${counted(waiting.length, "code question")} waiting for you`),
    element("p", { className: "muted" }, "This code came from outside. It is neither run nor asked until you have read it."),
    element("ul", { className: "card rows listing" }, waiting.map(row)),
  );
}

const button = ({ id }, label, onclick) => element("button", { className: "quiet small", "aria-describedby": `waiting-${id}`, onclick }, label);

async function review({ id, checksum, question, solution, tests, reaches }, onAdded) {
  let fate;
  const content = [
    rich(question, "p", { className: "question" }),
    element("div", {}, element("strong", {}, "This would be run, on your machine and with your rights"), codeBlock([solution, ...tests].join("\n\n"))),
    reaches.length > 0 && element("p", { className: "notice problem" }, `It does more than compute. It uses: ${reaches.join(", ")}.`),
  ];
  const submit = async () => (fate = await api(`code/${id}/confirm`, { checksum }));
  if (!(await dialog({ title: "Run this code?", content, confirm: "Run it", cancel: "Not now", submit }))) return;
  if (!fate.accepted) return dialog({ title: "It was not added", content: rich(`${reasonInWords(fate.reason)}. ${fate.detail ?? ""}`, "p"), cancel: "Close" });
  await onAdded();
  toast("Checked and added.");
}

async function reject({ id }) {
  await api(`code/${id}/reject`, {});
  toast("Rejected. Nothing was run.");
}
