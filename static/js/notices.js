// What is said outside the page's own content, so that it outlasts each update.

const SHOWN_MS = 7000;
const toast = document.getElementById("toast");
const troubles = [...document.querySelectorAll("[data-trouble]")].map((line) => [line, [...line.childNodes]]);
let timer;

function show(visible, ms = SHOWN_MS) {
  clearTimeout(timer);
  toast.className = visible ? "toast" : "unseen";
  toast.querySelector("button").hidden = !visible;
  if (visible) timer = setTimeout(() => show(false), ms + 400 * toast.querySelectorAll(".line").length);
}

/** Reads new events to a screen reader, and shows them too where the log is out of sight. */
export function announce(events, { own }) {
  if (!events.length) return;
  const { top, bottom } = events[0].getBoundingClientRect();
  const inSight = top >= 0 && Math.min(bottom, top + 120) < innerHeight - 70;
  const following = document.querySelector(".following") && !document.activeElement.matches("input, textarea, select");
  toast.firstElementChild.replaceChildren(events[0].cloneNode(true));
  show(!inSight && Boolean(own || following), own ? SHOWN_MS : SHOWN_MS / 3);
}

/** For a refusal whose form may be gone a moment later. */
export function warn(message) {
  const item = document.createElement("li");
  item.append(message);
  toast.firstElementChild.replaceChildren(item);
  show(true);
}

/** Shows a kind of trouble in the server's own words, if its reply has any. */
export function troubleTold(kind, reply) {
  trouble(kind);
  const line = document.querySelector(`[data-trouble=${kind}]`);
  const words = reply.getElementById("errors")?.textContent.trim();
  if (line && words) line.replaceChildren(words);
}

/** Shows one kind of trouble, or with `null` hides them all, or only the kind named second. */
export function trouble(kind, only) {
  for (const [line, words] of troubles) {
    if (only && line.dataset.trouble !== only) continue;
    line.hidden = line.dataset.trouble !== kind;
    line.replaceChildren(...words);
  }
}

if (toast) {
  toast.querySelector("button").addEventListener("click", () => show(false));
  toast.addEventListener("scroll", () => clearTimeout(timer), true);
  addEventListener("pointerdown", (event) => toast.contains(event.target) || show(false));
}
