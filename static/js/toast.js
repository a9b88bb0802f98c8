// A result that floats over the page for a moment, wherever it hides nothing that the reader needs next.
import { isUnfolded } from "./focus.js";

const MS_A_LINE = 400;
const MARGIN = 6;
const LEAST_ROOM = 56; // in less, a roll cannot be read
const CONTROLS = "button, summary, .button, input, select";
// A field beside its label keeps its last choice. Sparing it too would leave no room on a small screen.
const NEEDED = `#undo > summary, main :is(.step, .finish, .checks) :is(${CONTROLS}):not(.beside *), main .primary`;
const WANTED = "main .step-head, #composer textarea";
const toast = document.getElementById("toast");
let timer;

/** The bands of the screen, from the top down, that have none of these boxes in them. */
function gapsBetween(boxes) {
  const gaps = [];
  let top = 0;
  for (const box of [...boxes.sort((a, b) => a.top - b.top), { top: innerHeight, bottom: innerHeight }]) {
    if (box.top > top) gaps.push({ bottom: box.top, room: box.top - top - 2 * MARGIN });
    top = Math.max(top, box.bottom);
  }
  return gaps;
}

const tallest = (gaps) => gaps.sort((a, b) => b.room - a.room)[0];

/** It goes in the lowest gap that holds it. Failing that it scrolls in the tallest, and may cover the tabs.
 * It covers the composer, or the heading that says whose turn it is, only if it could not be read otherwise. */
export function placeToast() {
  if (!toast || toast.hidden) return;
  toast.style.removeProperty("--room");
  const { left, height } = toast.getBoundingClientRect();
  const tabs = document.querySelector(".tabs").getBoundingClientRect();
  const floor = tabs.top > innerHeight / 2 ? tabs.top : innerHeight;
  const boxesOf = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter(isUnfolded)
      .map((element) => element.getBoundingClientRect())
      .filter((box) => box.right > left && box.top < floor)
      .map(({ top, bottom }) => ({ top, bottom: Math.min(bottom, floor) }));
  const needed = boxesOf(NEEDED);
  const spared = [...needed, ...boxesOf(WANTED)];
  const gap =
    gapsBetween([...spared, { top: floor, bottom: innerHeight }]).reverse().find(({ room }) => room >= height) ??
    tallest(gapsBetween(spared).filter(({ room }) => room >= Math.min(height, LEAST_ROOM))) ??
    tallest(gapsBetween(needed));
  toast.style.setProperty("--above", `${innerHeight - gap.bottom + MARGIN}px`);
  toast.style.setProperty("--room", `${gap.room}px`);
}

export function showToast(item, ms) {
  if (!toast) return;
  toast.firstElementChild.replaceChildren(item);
  toast.className = "toast";
  toast.hidden = false;
  placeToast();
  clearTimeout(timer);
  timer = setTimeout(hideToast, ms + MS_A_LINE * item.querySelectorAll(".line").length);
}

export function hideToast() {
  if (!toast) return;
  clearTimeout(timer);
  toast.className = "";
  toast.hidden = true;
  toast.firstElementChild.replaceChildren();
}

if (toast) {
  toast.querySelector("button").addEventListener("click", hideToast);
  toast.addEventListener("scroll", () => clearTimeout(timer), true);
  addEventListener("pointerdown", (event) => toast.contains(event.target) || hideToast());
  addEventListener("keydown", (event) => ["Escape", "Tab"].includes(event.key) && hideToast());
}
