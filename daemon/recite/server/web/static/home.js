// Today: the plan, what Recite is doing, and on a first run the set-up.

import { showDigest } from "./digest.js";
import { offerBackup } from "./loss.js";
import { watchOllama } from "./ollama.js";
import { $, action, api, counted, element, fill, link, message, parameters } from "./page.js";
import { openSetup } from "./setup.js";
import { richQuestion } from "./text.js";
import { activity, poll, showError, whenChanged } from "./watching.js";
import { LONG_DAY, dayName } from "./wording.js";

const BUSY_POLL_MS = 700;
const IDLE_POLL_MS = 3000;
// The status words these for the terminal. Here they are told with a link to the remedy.
const RETOLD = /`recite (restore|settle|start)\b/;

let status, digest, begun, showSetup;
let digestedAt = "";
let isDigesting = false;

async function refresh() {
  status = await api("status");
  begun ??= begin(status).catch((error) => {
    begun = null;
    throw error;
  });
  await begun;
  const hasFolder = status.folders.length > 0;
  $("welcome").hidden = hasFolder;
  $("plan").hidden = !hasFolder;
  $("digest").hidden = $("footer").hidden = !hasFolder || location.search.includes("setup");
  showSetup?.(status);
  fill($("activities"), !showSetup && status.activities.map((each) => activity(each)));
  showPlan();
  showProblems(status.problems, status.contradictions, status.folders, status.notes_sent_to);
  showPopups(status.offers_quizzes, status.paused, status.snoozed_until);
  showWriter(status.writer, status.writer_advice);
  refreshDigest();
}

async function begin({ folders }) {
  const suggestions = await api("folders/suggestions");
  const isNew = folders.every(({ path }) => path === suggestions.sample);
  if (isNew || parameters.setup) showSetup = openSetup(suggestions, refresh);
  else action(() => Promise.all([offerAutostart(), offerModel()]))();
}

async function offerModel() {
  if (!(await api("model/offer")).is_open) return;
  $("model-offer").hidden = false;
  watchOllama($("model"), (state) => {
    $("model-no").textContent = ["ready", "pulling", "too_small"].includes(state) ? "Hide this" : "Not now";
  });
}

/** It waits for the notes to be read, so it must not hold up the progress bars. */
async function refreshDigest() {
  const { due, questions, passages, embedded, problems } = status;
  const state = [due, questions, passages, embedded, problems, new Date().getHours()].join();
  if (isDigesting || state === digestedAt) return;
  isDigesting = true;
  try {
    let first;
    [digest, first] = await Promise.all([api("digest"), due ? api("quiz/preview") : null]);
    fill($("first-question"), first && richQuestion(first.question));
    showDigest(digest);
    showPlan();
  } catch (error) {
    showError(error);
  } finally {
    [digestedAt, isDigesting] = [state, false];
  }
}

function showPlan() {
  const [headline, lede] = plan(status);
  $("date").textContent = digest ? dayName(digest.date, LONG_DAY) : "\u00a0";
  $("headline").textContent = headline;
  $("lede").textContent = lede;
  $("start").hidden = $("first-question").hidden = !status.due;
  $("otherwise").hidden = !(status.due || digest?.askable);
  $("otherwise").textContent = status.due ? "Choose what to study" : "Study anyway";
  $("otherwise").classList.toggle("quiet", status.due > 0);
}

/** The count comes from the status at once. The rest waits for a digest that agrees with it. */
function plan({ due, questions, activities, folders }) {
  const isOnItsWay = activities.length > 0 && folders.every(({ present }) => present);
  if (!due && !(digest?.askable ?? questions) && isOnItsWay) return ["Getting ready…", "A question will appear here as soon as there is one."];
  if (digest?.due === due) return [digest.headline, digest.plan];
  return [due ? `${counted(due, "question")} due` : "Today", "\u00a0"];
}

const showProblems = whenChanged((problems, contradictions, folders, destinations) => {
  offerBackup();
  const notice = (tone, ...words) => element("p", { className: `notice ${tone}` }, words);
  fill(
    $("problems"),
    folders.filter(({ present }) => !present).map(({ path }) =>
      notice("problem", `The folder ${path} is missing. Its questions and history are kept, and return when it does. `, link("/?setup=1", "If it has moved, choose it again")),
    ),
    problems.filter((text) => !RETOLD.test(text)).map((text) => notice("problem", message(text))),
    destinations.map((each) => notice("middling", each.notice)),
    contradictions > 0 &&
      notice("middling", `Your notes disagree with each other in ${counted(contradictions, "place")}. `, link("/notes#contradictions", "Say which is right")),
  );
});

const showPopups = whenChanged((isOn, paused, until) => {
  let state = isOn ? "Pop-up quizzes are offered when something is due, at the times chosen in Settings." : "Pop-up quizzes are turned off in Settings.";
  if (paused) state = "Paused: no pop-up quizzes, and no daily batch of new questions.";
  else if (until && isOn) state = `Snoozed until ${new Date(until).toLocaleTimeString([], { timeStyle: "short" })}.`;
  $("popups").textContent = state;
  $("pause").textContent = paused ? "Resume" : "Pause";
  $("snooze").hidden = paused || !isOn;
});

const showWriter = whenChanged((writer, advice) => {
  if (writer !== "builtin") fill($("writer"), message(`Questions are written by \`${writer}\`. ${advice ?? ""}`));
  else fill($("writer"), "Questions come from the built-in writer. ", advice && link("/?setup=1", "See how much of your notes it covers, and what a language model would add"));
});

async function offerAutostart(choice) {
  $("autostart").hidden = !(await api("autostart", choice)).offer;
}

$("snooze").onclick = action(() => api("snooze", {}).then(refresh));
$("pause").onclick = action(() => api("pause", { paused: !status.paused }).then(refresh));
$("model-no").onclick = action(() => api("model/decline", {}).then(() => ($("model-offer").hidden = true)));
$("autostart-yes").onclick = action(() => offerAutostart({ enabled: true }));
$("autostart-no").onclick = action(() => offerAutostart({ enabled: false }));

addEventListener("focus", () => (digestedAt = "")); // an exam may have been set elsewhere
poll(refresh, () => (status?.activities.length || !status?.questions ? BUSY_POLL_MS : IDLE_POLL_MS));
