// Sending a test pop-up, asking whether it was seen, and falling back to another style if not.

import { action, api, element, fill, message } from "./page.js";

const SEEN = {
  standard: "Good. Quizzes will be offered that way.",
  dialog: "Good. Quizzes will be offered in that dialog. Settings, under Pop-ups, can switch back.",
  window: "Good. The quiz will open by itself. Settings, under Pop-ups, can switch back.",
};

/** The button and its questions. `onFallback` is awaited when the saved style may have changed. */
export function popupTest({ onSeen, onFallback }) {
  const said = element("p", { role: "status" });
  const buttons = element("div", { className: "actions" });
  const turn = {};
  const button = (label, run) => element("button", { onclick: action(run, turn) }, label);
  const again = button("Send a test pop-up", () => send({}));

  function show(words, ...choices) {
    fill(said, message(words));
    fill(buttons, choices);
    choices[0].focus();
  }

  function finish(style) {
    show(SEEN[style], again);
    onSeen?.();
  }

  async function send(body) {
    fill(said, "Sending…");
    try {
      const { style, question } = await api("popups/test", body);
      show(question, button("Yes, I saw it", () => finish(style)), button("No", () => send({ unseen: style })));
    } catch (error) {
      show(error.message, again);
    }
    if (body.unseen) await onFallback?.();
  }

  return element("div", { className: "popup-test" }, said, fill(buttons, again));
}
