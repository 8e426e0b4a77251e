// After damage: what was set aside, and the backup that would bring the history back.

import { $, action, api, element, fill } from "./page.js";

const REOPENING_MS = 500;

const box = element("section", { id: "loss", className: "notice problem", role: "alert", hidden: true });

export async function offerBackup() {
  const offer = await api("loss").catch(() => null); // the page's own requests report a failure
  box.hidden = !offer;
  if (!offer) return;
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
  location.assign("/");
}
