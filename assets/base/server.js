// Requests to the server's plain routes.

import "./connection.js";

const FAILED = "That failed unexpectedly. Your study is unharmed; the terminal that runs FaciesLab has the details.";

function unanswered() {
  throw Object.assign(new Error("FaciesLab cannot be reached."), { unanswered: true });
}

/**
 * Send JSON to the server, and give its JSON or, for a file, the response. Any failure throws a message for the user:
 * with `unanswered` set if the server is gone, `refused` for a refusal, and `passing` for a trouble that may pass.
 */
export async function ask(url, method = "GET", body = undefined, more = {}) {
  const options = { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json" }, ...more };
  /** @type {any} */
  const response = await fetch(url, options).catch(unanswered);
  if (response.status === 401) unanswered();
  if (!response.ok) throw new Error(FAILED);
  if (response.headers.has("Content-Disposition")) return response;
  const answer = await response.json().catch(unanswered);
  const { problem, passing } = answer;
  if (problem) throw Object.assign(new Error(problem), { refused: !passing, passing });
  return answer;
}
