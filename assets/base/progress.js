// Marks a card, or the page, as busy once it has waited long enough to notice. progress.css draws the mark.

export const SLOW_MS = 500;

/** For each box that is waiting: on how many answers, and the timer that will mark it. */
const waits = new Map();

/** Show progress on these boxes until `answer` settles, and give its result. Waits that overlap count as one. */
export async function withProgress(boxes, answer) {
  const present = boxes.filter(Boolean);
  for (const box of present) {
    if (!waits.has(box))
      waits.set(box, { count: 0, timer: setTimeout(() => box.setAttribute("aria-busy", "true"), SLOW_MS) });
    waits.get(box).count++;
  }
  try {
    return await answer;
  } finally {
    for (const box of present) {
      if (--waits.get(box).count) continue;
      clearTimeout(waits.get(box).timer);
      waits.delete(box);
      box.removeAttribute("aria-busy");
    }
  }
}
