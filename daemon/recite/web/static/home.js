import { $, action, api, counted, element, message } from "./page.js";

const BUSY_POLL_MS = 700;
const IDLE_POLL_MS = 3000;

let latest = null;

async function refresh() {
  const status = await api("status");
  if (JSON.stringify(status) === JSON.stringify(latest)) return;
  const first = status.due ? await api("quiz/preview") : null;
  latest = status;
  showHeadline(status, first);
  $("activities").replaceChildren(...status.activities.map(activity));
  $("problems").replaceChildren(
    ...status.problems.map((text) => element("p", { className: "notice problem" }, ...message(text))),
  );
  showNotes(status);
  $("writer").textContent =
    status.writer === "builtin"
      ? "The built-in writer, from the definitions and key terms in your notes."
      : status.writer;
  $("writer-advice").replaceChildren(...message(status.writer_advice ?? ""));
  showPopups(status);
}

function showHeadline({ due, questions, activities }, first) {
  let [headline, lede] = ["You are up to date", "Recite will offer a quiz when something is due."];
  if (due) {
    [headline, lede] = [`${counted(due, "question")} due`, "Here is the first."];
  } else if (!questions && activities.length) {
    [headline, lede] = ["Getting ready…", "Your first question will appear here."];
  } else if (!questions) {
    headline = "No questions yet";
    lede = "Recite asks about definitions and key terms. Save a note that has some.";
  }
  $("headline").textContent = headline;
  $("lede").textContent = lede;
  $("first").hidden = !first;
  $("first-question").textContent = first?.question ?? "";
}

function activity({ label, done, total }) {
  const share = total ? `${Math.floor((100 * done) / total)}%` : "";
  const bar = element("progress", total ? { value: done, max: total } : {});
  return element("label", { className: "activity" }, label, element("span", {}, share), bar);
}

function showNotes(status) {
  for (const name of ["notes", "passages", "questions"]) {
    $(name).textContent = status[name].toLocaleString();
  }
  const row = (name, detail) =>
    element("li", {}, element("bdi", {}, name), element("span", {}, ...message(detail)));
  $("folders").replaceChildren(...status.folders.map(({ name, path }) => row(name, path)));
  const [summary, list] = $("skipped").children;
  $("skipped").hidden = !status.skipped.length;
  summary.textContent = `${counted(status.skipped.length, "file")} skipped`;
  list.replaceChildren(...status.skipped.map(({ path, reason }) => row(path, reason)));
}

function showPopups({ paused, snoozed_until: until }) {
  const time = until && new Date(until).toLocaleTimeString([], { timeStyle: "short" });
  $("popups").textContent = paused
    ? "Paused, along with the daily batch of new questions."
    : until
      ? `Snoozed until ${time}.`
      : "Offered when something is due, outside your quiet hours.";
  $("pause").textContent = paused ? "Resume" : "Pause";
  $("snooze").hidden = paused;
}

async function offerAutostart(choice) {
  $("autostart").hidden = !(await api("autostart", choice)).offer;
}

async function poll() {
  if (!document.hidden) await action(refresh)();
  setTimeout(poll, latest?.activities.length || !latest?.questions ? BUSY_POLL_MS : IDLE_POLL_MS);
}

$("snooze").onclick = action(() => api("snooze", {}).then(refresh));
$("pause").onclick = action(() => api("pause", { paused: !latest.paused }).then(refresh));
$("autostart-yes").onclick = action(() => offerAutostart({ enabled: true }));
$("autostart-no").onclick = action(() => offerAutostart({ enabled: false }));

action(offerAutostart)();
poll();
