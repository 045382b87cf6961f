// How far the server is with work on many wells or files (core/base/progress.py).

import { ask } from "./server.js";

const POLL_MS = 300;

/** Tell `show` the count, or "" when there is none, now and then for as long as `wanted()` holds. */
export async function followCount(wanted, show) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const answer = wanted() && (await ask("api/count").catch(() => null));
    if (!answer || !wanted()) return;
    show(answer.words);
  }
}
