// What has been typed and not yet sent. It outlasts a reload, and goes when the window is closed.

const nameOf = (key) => `draft ${key}`;

/** The draft that is kept under a key, or null. */
export const draftOf = (key) => JSON.parse(sessionStorage.getItem(nameOf(key)));

/** Keep what `read` gives, after every change to a field within `node`. */
export function keepDraft(key, node, read) {
  node.addEventListener("input", () => sessionStorage.setItem(nameOf(key), JSON.stringify(read())));
}

export const dropDraft = (key) => sessionStorage.removeItem(nameOf(key));
