// Asking for more questions, and watching them being written.

import { action, announce, api, counted, dialog, element, field, fill, message, pause } from "./page.js";
import { options, subjectOptions } from "./paging.js";
import { TYPES, reasonInWords } from "./vocabulary.js";
import { activity } from "./watching.js";

const POLL_MS = 400;

/** Ask what is wanted, and show the job in `place`. Resolves when it has ended, or never began. */
export async function writeMore(place, { subject = "", topic = "" } = {}) {
  const select = (name, any, others) => element("select", { name }, options({ "": any }), others);
  const subjects = select("subject", "Any subject", await subjectOptions());
  subjects.value = subject;
  let job, order, estimate;
  await dialog({
    title: "Write more questions",
    confirm: "Write them",
    content: [
      element(
        "div",
        { className: "grid" },
        field("How many", element("input", { name: "count", type: "number", value: 10, min: 1, max: 1000, required: true })),
        field("Subject", subjects),
        field("Type", select("type", "Any type", options(TYPES))),
        field("Difficulty", select("difficulty", "Any difficulty", options({ easy: "Easy", medium: "Medium", hard: "Hard" }))),
      ),
      field("Topic", element("input", { name: "topic", value: topic, dir: "auto" }), "A heading or a note’s name. Leave it empty for any."),
    ],
    async submit({ count, ...wishes }) {
      const given = Object.entries(wishes).filter(([, value]) => value.trim());
      order = { count: Number(count), ...Object.fromEntries(given) };
      const expected = await api("jobs/estimate", order);
      estimate = expected?.must_confirm && expected;
      if (!estimate) job = await api("jobs", order);
    },
  });
  if (estimate) job = await startIfAgreed(order, estimate);
  if (job) await follow(job, place);
}

/** The job, or nothing if the student thinks better of it. */
async function startIfAgreed(order, { summary }) {
  let job;
  await dialog({
    title: "This may cost money",
    confirm: "Go ahead",
    content: [element("p", {}, summary)],
    async submit() {
      job = await api("jobs", { ...order, confirmed: true });
    },
  });
  return job;
}

async function follow(job, place) {
  let wasStopped = false;
  const bar = element("div");
  const onclick = action(() => {
    wasStopped = true;
    return api(`jobs/${job.id}/cancel`, {});
  });
  fill(place, bar, element("button", { className: "small", onclick }, "Stop")).hidden = false;
  place.classList.remove("problem");
  place.scrollIntoView({ block: "nearest" });
  while (!job.done) {
    const { accepted: done, wanted: total } = job;
    fill(bar, activity({ label: "Writing and checking questions", done, total }, `${done} of ${total}`));
    await pause(POLL_MS);
    job = await api(`jobs/${job.id}`);
  }
  place.classList.toggle("problem", Boolean(job.failure));
  announce(fill(place, element("p", {}, message(outcome(job, wasStopped)))).textContent);
}

function outcome({ accepted, wanted, rejected, failure, gave_up: gaveUp }, wasStopped) {
  if (failure) return `${failure.cause} ${failure.remedy}`;
  const reasons = Object.entries(rejected).sort(([, a], [, b]) => b - a);
  const refused = reasons.reduce((sum, [, count]) => sum + count, 0);
  const shortfall = gaveUp ? "The language model used up its tries." : "The writer found nothing more to ask there.";
  return [
    `${counted(accepted, "new question")}.`,
    accepted < wanted && !wasStopped && shortfall,
    refused && `${refused} more did not pass the checks. The commonest reason: ${reasonInWords(reasons[0][0]).toLowerCase()}.`,
  ].filter(Boolean).join(" ");
}
