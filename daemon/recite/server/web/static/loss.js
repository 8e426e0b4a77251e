// After damage: what was set aside, and the backup that would bring the history back.

import { $, action, api, counted, element, fill, parameters } from "./page.js";

const REOPENING_MS = 500;

const box = element("section", { id: "loss", className: "notice problem", role: "alert", hidden: true });
const outcome = element("p", { id: "restored", className: "notice", role: "status" });

export async function offerBackup() {
  const offer = await api("loss").catch(() => null); // the page's own requests report a failure
  box.hidden = !offer;
  if (!offer) return parameters.restored && !outcome.isConnected && showRestored();
  const turn = {};
  const button = (label, className, run) => element("button", { className, onclick: action(run, turn) }, label);
  fill(
    box,
    element("p", {}, offer.text),
    element(
      "div",
      { className: "actions" },
      offer.has_backup && button("Restore the backup", "small", restore),
      button(offer.has_backup ? "Carry on without it" : "Carry on", "quiet small", () => api("loss/accept", {}).then(offerBackup)),
    ),
  );
  $("error").after(box);
}

async function restore() {
  await api("loss/restore", {});
  fill(box, "Restoring…");
  while (await api("loss").catch(() => true)) await new Promise((resume) => setTimeout(resume, REOPENING_MS));
  location.assign("/?restored=1");
}

async function showRestored() {
  const restored = await api("loss/restored").catch(() => null);
  if (!restored) return;
  const { questions, answers, answers_set_aside: left } = restored;
  const rest = left ? ` ${counted(left, "other answer remains", "other answers remain")} set aside, for questions that the backup lacks.` : "";
  const text = `Restored: you have ${counted(questions, "question")} and ${counted(answers, "answer")}.${rest}`;
  $("error").after(fill(outcome, text));
}
