// The ledger: how many questions each writer offered, and why some were turned away.

import { action, address, api, counted, dialog, element, fill } from "./page.js";
import { rich } from "./text.js";
import { reasonInWords, sourceInWords } from "./vocabulary.js";
import { dotted, fileOf, percent } from "./wording.js";

export async function showLedger() {
  const tallies = await api("ledger/tallies");
  const about = "Whoever writes a question, Recite checks it against your notes before you see it.";
  await dialog({
    title: "How your questions were checked",
    cancel: "Close",
    content: [element("p", { className: "muted" }, about, !tallies.length && " None has been written yet."), tallies.map(tally)],
  });
}

const tally = ({ source, candidates, accepted, rejected, rejection_rate: rate }) =>
  element(
    "section",
    { className: "ledger" },
    element("h3", {}, sourceInWords(source)),
    source === "own"
      ? element("p", { className: "muted small" }, `You overruled the checks ${counted(accepted, "time")}.`)
      : [
          element("progress", { max: candidates, value: accepted, ariaHidden: true }),
          element("p", { className: "muted small" }, `${accepted.toLocaleString()} of ${candidates.toLocaleString()} passed, and ${percent(rate)} were turned away.`),
        ],
    Object.entries(rejected).map(([reason, count]) => rejections(source, reason, count)),
  );

function rejections(source, reason, count) {
  const list = element("ul", { className: "rows small", ariaLabel: "The latest of these" });
  const example = ({ question, answer, path }) =>
    element("li", {}, rich(question, "p"), element("p", { className: "muted" }, dotted(answer && rich(answer), path && element("bdi", {}, fileOf(path)))));
  const ontoggle = action(async () => fill(list, (await api(address("ledger/rejections", { source, reason }))).map(example)));
  const summary = element("summary", {}, reasonInWords(reason), " ", element("span", { className: "badge" }, count.toLocaleString()));
  return element("details", { ontoggle }, summary, list);
}
