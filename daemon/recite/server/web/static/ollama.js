// Getting a language model: what it would add, installing Ollama, the download and the first questions.

import { firstQuestions } from "./first-questions.js";
import { action, announce, api, element, fill, message, toast } from "./page.js";
import { citationView } from "./source.js";
import { activity, poll, whenChanged } from "./watching.js";

const PULLING_POLL_MS = 400;
const IDLE_POLL_MS = 2500;
const COVERAGE_POLL_MS = 3000;
const HAS_MODEL = ["ready", "elsewhere"];

const gigabytes = (bytes) => (bytes / 1e9).toLocaleString([], { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const download = ({ model, size }) => `\`${model}\`, one download of ${size ? `${gigabytes(size)} GB` : "usually a few gigabytes"}`;
const paragraph = (text, className = "muted") => element("p", { className }, message(text));

const STATES = {
  unwanted: () => ({
    content: paragraph("You have chosen the built-in writer, so Recite does not look for Ollama. You can change that in Settings."),
  }),
  elsewhere: ({ model }) => ({
    content: paragraph(`You have chosen \`${model}\` on an OpenAI-compatible server, so Recite does not look for Ollama. You can change that in Settings.`),
  }),
  too_small: ({ problem }) => ({ badge: ["Too little memory", "middling"], content: paragraph(problem) }),
  unreachable: (status) =>
    status.instructions
      ? {
          badge: ["Waiting for Ollama", ""],
          content: [steps(status.instructions), paragraph(`This page will notice, and offer ${download(status)}. It runs on this computer.`)],
        }
      : { badge: ["Ollama cannot be used", "middling"], content: paragraph(status.problem) },
  lacks_model: (status) => ({
    badge: ["Ollama was found", "accent"],
    content: [
      paragraph(`It needs the model ${download(status)}. None of your notes are sent anywhere.`),
      status.problem && paragraph(status.problem, "notice problem"),
    ],
    button: [status.problem ? "Try again" : "Download the model", "pull"],
  }),
  pulling: () => ({ content: paragraph("You can study, or close this window, while it downloads."), button: ["Cancel the download", "cancel"] }),
  ready: ({ model }) => ({
    badge: ["Ready", "good"],
    content: paragraph(`\`${model}\` will write questions in the off-peak hours, or when your computer is idle.`),
  }),
};

function steps({ text, link, command }) {
  const copy = action(() => navigator.clipboard.writeText(command).then(() => toast("Copied")));
  return [
    element("p", {}, text, " ", link && element("a", { href: link, target: "_blank", rel: "noreferrer" }, link.replace("https://", ""))),
    command && element("p", { className: "command" }, element("code", {}, command), element("button", { className: "small", onclick: copy }, "Copy")),
  ];
}

/** What the built-in writer covers of these notes, and what it leaves to a model. */
function gain(coverage) {
  return [
    coverage && [
      element("p", {}, element("strong", {}, coverage.summary)),
      element("progress", { max: coverage.sections, value: coverage.askable, ariaHidden: true }),
      coverage.examples.length > 0 && paragraph(`It has no question on ${coverage.examples.length > 1 ? "these" : "this"}, for example:`),
      coverage.examples.map((each) => citationView(each)),
    ],
    paragraph("A language model reads whole sections, and also asks why, how and what happens if."),
  ];
}

/** Keep `place` showing how things stand. `onState` hears of each new state. */
export function watchOllama(place, onState = () => {}) {
  let latest;
  const [covered, words, bar, written] = ["gain", "", "", ""].map((className) => element("div", { className }));
  // One button serves every state, so that it keeps the focus. Each of its jobs has its own turn,
  // or a click on "Download" would be lost while "Cancel" is still finishing.
  const job = (name) => action(() => api(`model/${name}`, {}).then(lookNow));
  const jobs = { pull: job("pull"), cancel: job("cancel") };
  const button = element("button", { hidden: true, onclick: (event) => jobs[button.value](event) });
  fill(place, covered, words, bar, element("div", { className: "actions" }, button), written).classList.add("model");
  const showFirstQuestions = firstQuestions(written);

  const describe = whenChanged((status) => {
    const { badge, content, button: offer } = STATES[status.state](status);
    fill(words, badge && element("span", { className: `badge ${badge[1]}` }, badge[0]), content);
    [button.textContent, button.value] = offer ?? ["", ""];
    button.hidden = button.parentNode.hidden = !offer;
    button.classList.toggle("primary", button.value === "pull");
    covered.hidden = HAS_MODEL.includes(status.state);
    written.hidden = status.state !== "ready";
    if (latest) announce(words.innerText);
    if (status.state === "ready") showFirstQuestions();
    onState(status.state);
  });

  function show({ done, total, ...status }) {
    describe(status);
    const amount = total ? `${gigabytes(done)} of ${gigabytes(total)} GB` : "";
    fill(bar, status.state === "pulling" && activity({ label: `Downloading ${status.model}`, done, total }, amount));
    const isFirst = !latest;
    latest = status;
    if (isFirst) poll(count, () => COVERAGE_POLL_MS);
  }

  const showGain = whenChanged((coverage) => fill(covered, gain(coverage)));
  const count = async () => covered.hidden || place.closest("[hidden]") || showGain(await api("model/coverage"));
  const lookNow = poll(() => api("model").then(show), () => (latest?.state === "pulling" ? PULLING_POLL_MS : IDLE_POLL_MS));
}
