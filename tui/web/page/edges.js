// Shows that a part scrolls, since a phone has no scroll bars: it fades out where there is more.

import { h, patch } from "./dom.js";

const SLACK = 6; // pixels of padding, which are not worth scrolling to

export const arrows = h("div");

let request = 0;

/** By the next paint, marks each edge that has more beyond it, and points to what is below. */
export function markEdges() {
  cancelAnimationFrame(request);
  request = requestAnimationFrame(mark);
}

function mark() {
  const parts = [...document.querySelectorAll(".scrolls")].map((part) => {
    const hidden = part.scrollHeight - part.clientHeight;
    const above = part.scrollTop + (part.matches(".from-the-end") ? hidden : 0);
    return { part, above, below: hidden - above, box: part.getBoundingClientRect() };
  });
  const pointers = parts.map(({ part, above, below, box }) => {
    part.toggleAttribute("data-above", above > SLACK);
    const goesOn = part.toggleAttribute("data-below", below > SLACK);
    const place = { "--x": `${box.x + box.width / 2}px`, "--y": `${box.bottom}px` };
    return goesOn && !part.closest("[inert]") && h("i.more-below", place);
  });
  patch(arrows, pointers);
}

for (const change of ["scroll", "resize", "toggle", "animationend"]) {
  addEventListener(change, markEdges, { capture: true });
}
