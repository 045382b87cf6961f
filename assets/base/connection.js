// Every request passes through here, Dash's too. It is given its pass, and one that goes unanswered starts a watch for
// the server's return.

import { byId } from "./dom.js";
import { tell } from "./events.js";
import { showProgress } from "./progress.js";
import { passHeader, plainFetch, renewPass, signedIn } from "./sign_in.js";

const RETRY_MS = 1000;
let watching = false;

/** Why the server cannot be reached, or "". */
export let outage = "";

/** A pass ends with the server's run, so a refused request is made once more, with a new one. */
async function fetchWithPass(url, options = {}) {
  const send = () => {
    const headers = { ...Object.fromEntries(new Headers(options.headers)), ...passHeader() };
    return plainFetch(url, { ...options, headers });
  };
  const response = await send();
  return response.status === 401 && (await renewPass()) ? send() : response;
}

async function watch() {
  if (watching) return;
  watching = true;
  for (;;) {
    const response = await fetchWithPass("api/ping").catch(() => null);
    if (response?.ok) break;
    const reason = response ? "this browser is no longer signed in" : "FaciesLab is not answering";
    if (reason !== outage) {
      outage = reason;
      tell("disconnected", { signedOut: Boolean(response) });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  watching = false;
  outage = "";
  tell("reconnected");
}

// Dash has no setting for a header, and it drops a callback whose request fails without a word. So `fetch` is wrapped.
window.fetch = async (url, options) => {
  await signedIn;
  const answer = fetchWithPass(url, options);
  // Our own requests show their progress where their results will go.
  if (!String(url).startsWith("api/")) showProgress(byId("page"), answer);
  answer.then(
    (response) => response.status === 401 && watch(),
    (error) => error.name !== "AbortError" && watch(),
  );
  return answer;
};
