// What every page needs: the API, and ways to build the page that keep text as text.

export const $ = (id) => document.getElementById(id);

/** Children that are strings become text nodes, so nothing in a note is ever read as HTML. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const counted = (number, noun) =>
  `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

/** A GET, or a POST when there is a body. A failure is thrown with its cause and remedy. */
export async function api(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: true };
  let response;
  try {
    response = await fetch(`/api/${route}`, body && { ...post, body: JSON.stringify(body) });
  } catch {
    throw new Error("Recite has stopped. Open a new window from the tray icon, or run `recite open`.");
  }
  const reply = await response.json();
  if (!response.ok) throw new Error(`${reply.cause} ${reply.remedy}`);
  return reply;
}

/** Messages set commands in backticks. */
export const message = (text) =>
  text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** Wrap an action so that its failure is shown. While it runs, no other that shares `turn` starts. */
export function action(run, turn = {}) {
  return async (event) => {
    event?.preventDefault();
    if (turn.isTaken) return;
    turn.isTaken = true;
    try {
      await run();
      $("error").hidden = true;
    } catch (error) {
      $("error").replaceChildren(...message(error.message));
      $("error").hidden = false;
    } finally {
      turn.isTaken = false;
    }
  };
}

document.querySelector(`nav a[href="${location.pathname}"]`).setAttribute("aria-current", "page");
