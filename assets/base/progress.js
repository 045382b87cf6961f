// Marks a card, or the page, as busy once it has waited long enough to notice. progress.css draws the mark.

export const SLOW_MS = 500;

/** For each box that is waiting: the answers that it waits for, and the timer that will mark it. */
const waits = new Map();

/** Show progress on a box until `answer` settles, or the function that this returns is called. Overlaps count as one. */
export function showProgress(box, answer) {
  const mark = () => box?.setAttribute("aria-busy", "true");
  const wait = waits.get(box) ?? { answers: new Set(), timer: setTimeout(mark, SLOW_MS) };
  waits.set(box, wait);
  wait.answers.add(answer);
  const end = () => {
    if (!wait.answers.delete(answer) || wait.answers.size) return;
    clearTimeout(wait.timer);
    waits.delete(box);
    box?.removeAttribute("aria-busy");
  };
  answer.then(end, end);
  return end;
}
