// The window's key, and the pass that it yields once the daemon has shown that it has the key too.
//
// A browser keeps IndexedDB apart for each port, as it does not cookies. The key is never sent,
// and is stored so that no script can read it out. `server/access.py` has the other half.

const HMAC = { name: "HMAC", hash: "SHA-256" };
const STORE = "keys";
const NAME = "window";
const REMEDY = "Open a new window from the tray icon, or run `recite open`.";

export const NO_ANSWER = `Recite has stopped. This window carries on once it is running again. ${REMEDY}`;
const NOT_SIGNED_IN = `This window is not signed in to Recite. ${REMEDY}`;
const STRANGER = `What answers at this address is not the Recite that opened this window. ${REMEDY}`;

const bytes = (text) => new TextEncoder().encode(text);
const hex = (data) => [...new Uint8Array(data)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const signed = async (key, text) => hex(await crypto.subtle.sign(HMAC, key, bytes(text)));

// The page that a link leads to brings the key, and takes the link's place in the history.
const signIn = document.querySelector("meta[name=sign-in]");
if (signIn) {
  sessionStorage.setItem(NAME, signIn.dataset.key); // in case the page is left before it is stored
  history.replaceState(null, "", signIn.dataset.path);
  signIn.remove();
}

const database = openDatabase();
let latestPass, isLeaving;
addEventListener("pagehide", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));

/**
 * What to send with the next request. Any program may take the port of a daemon that has stopped,
 * so the daemon is challenged every time, but for a page that is closing and cannot wait.
 */
export async function pass() {
  if (isLeaving && latestPass) return latestPass;
  try {
    return (latestPass = await earnPass());
  } catch (error) {
    latestPass = null;
    throw error;
  }
}

async function earnPass() {
  const key = await result((await database).transaction(STORE).objectStore(STORE).get(NAME));
  if (!key) throw new Error(NOT_SIGNED_IN);
  const challenge = crypto.randomUUID();
  const response = await fetch(`/proof/${challenge}`, { redirect: "manual" }).catch(() => null);
  if (!response || response.status === 503) throw new Error(NO_ANSWER);
  const reply = await response.json().catch(() => null);
  if (reply?.proof !== (await signed(key, `daemon ${reply?.run} ${challenge}`))) throw new Error(STRANGER);
  return signed(key, `window ${reply.run}`);
}

async function openDatabase() {
  const opening = indexedDB.open("recite");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const opened = await result(opening);
  const given = sessionStorage.getItem(NAME);
  if (given) {
    const key = await crypto.subtle.importKey("raw", bytes(given), HMAC, false, ["sign"]);
    const writing = opened.transaction(STORE, "readwrite");
    writing.objectStore(STORE).put(key, NAME);
    await new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: () => reject(writing.error) }));
    sessionStorage.removeItem(NAME);
  }
  return opened;
}

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
