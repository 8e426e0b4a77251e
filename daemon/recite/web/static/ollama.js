// Whether Ollama was found, and downloading its model once the student has said yes.

import { action, announce, api, element, fill, message } from "./page.js";
import { activity, poll, whenChanged } from "./watching.js";

const PULLING_POLL_MS = 400;
const IDLE_POLL_MS = 2500;

const gigabytes = (bytes) => (bytes / 1e9).toLocaleString([], { minimumFractionDigits: 1, maximumFractionDigits: 1 });

const STATES = {
  unwanted: () => ({
    text: "You have chosen the built-in writer, so Recite does not look for Ollama. You can change that in Settings.",
  }),
  elsewhere: ({ model }) => ({
    text: `You have chosen \`${model}\` on an OpenAI-compatible server, so Recite does not look for Ollama. You can change that in Settings.`,
  }),
  unreachable: () => ({
    badge: ["Ollama was not found", ""],
    text: "Recite works without it. For more natural questions, install the free Ollama app from ollama.com and open it. This page will notice.",
  }),
  lacks_model: ({ model, problem }) => ({
    badge: ["Ollama was found", "accent"],
    text: `It needs the model \`${model}\`. That is one download, usually of a few gigabytes, and none of your notes go with it.`,
    button: [problem ? "Try again" : "Download the model", "pull"],
  }),
  pulling: () => ({ text: "You can study, or close this window, while it downloads.", button: ["Cancel the download", "cancel"] }),
  ready: ({ model }) => ({
    badge: ["Ready", "good"],
    text: `\`${model}\` will write questions while your computer is idle.`,
  }),
};

/** Keep `place` showing how things stand. `onState` hears of each new state. */
export function watchOllama(place, onState = () => {}) {
  let latest;
  const [words, bar] = [element("div"), element("div")];
  // One button serves every state, so that it keeps the focus. Each of its jobs has its own turn,
  // or a click on "Download" would be lost while "Cancel" is still finishing.
  const job = (name) => action(() => api(`ollama/${name}`, {}).then(lookNow));
  const jobs = { pull: job("pull"), cancel: job("cancel") };
  const button = element("button", { hidden: true, onclick: (event) => jobs[button.value](event) });
  fill(place, words, bar, element("div", { className: "actions" }, button));

  const describe = whenChanged((state, model, problem) => {
    const { badge, text, button: offer } = STATES[state]({ model, problem });
    const tone = state === "lacks_model" ? "notice problem" : "muted small";
    fill(
      words,
      badge && element("span", { className: `badge ${badge[1]}` }, badge[0]),
      element("p", {}, message(text)),
      problem && element("p", { className: tone }, message(problem)),
    );
    [button.textContent, button.value] = offer ?? ["", ""];
    button.hidden = button.parentNode.hidden = !offer;
    if (latest) announce(words.innerText);
    onState(state);
  });

  function show(status) {
    const { state, model, problem, done, total } = status;
    describe(state, model, problem);
    const amount = total ? `${gigabytes(done)} of ${gigabytes(total)} GB` : "";
    fill(bar, state === "pulling" && activity({ label: `Downloading ${model}`, done, total }, amount));
    latest = status;
  }

  const lookNow = poll(() => api("ollama").then(show), () => (latest?.state === "pulling" ? PULLING_POLL_MS : IDLE_POLL_MS));
}
