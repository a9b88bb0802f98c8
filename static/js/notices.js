// Messages outside the page's content, which outlast each update: speech for screen readers, toasts and connection trouble.
import { hideToast, placeToast, showToast } from "./toast.js";

const SHOWN_MS = 7000;
const SPOKEN_KEPT = 20;
const spoken = document.getElementById("spoken");
const troubles = [...document.querySelectorAll("[data-trouble]")].map((line) => [line, [...line.childNodes]]);

/** The one place that a screen reader hears results from. It reads what is added, and nothing else. */
export function say(words) {
  const sentence = document.createElement("p");
  sentence.textContent = words.replace(/\s+/g, " ").trim();
  spoken.append(sentence);
  if (spoken.children.length > SPOKEN_KEPT) spoken.firstElementChild.remove();
}

const wordsOf = (parts) => [...parts].map((part) => part.textContent.trim().replace(/([^.!?:])$/, "$1.")).join(" ");
const whoseTurn = () => wordsOf(document.querySelectorAll("#turn .step-head > *"));
let turn = whoseTurn();
let warning;

/** Reads aloud new events, oldest first, and a new turn. Where the log is out of sight it shows the reader's own, or else the newest. */
export function announce(events, { own }) {
  const followed = own && document.querySelector("#own-event .event"); // sent when declared moves came after it
  const shown = followed ? (events.find((event) => event.dataset.key === followed.dataset.key) ?? followed) : events[0];
  for (const event of [...new Set([...events, shown])].filter(Boolean).reverse()) say(wordsOf(event.querySelectorAll(".line > p, .total, .verdict")));
  const before = turn;
  turn = whoseTurn();
  if (turn && turn !== before) say(turn);
  if (!events.length || (!own && warning?.isConnected)) return placeToast(); // or a refused tap would seem to have worked
  const { top, bottom } = shown.getBoundingClientRect();
  const box = shown.closest(".scroller")?.getBoundingClientRect() ?? { top: 0, bottom: Infinity };
  // While the table's posts are in sight, someone else's result waits below them: a toast would cover their words.
  const amongPosts = !own && shown.closest(".with-posts") && box.bottom > 120;
  const inSight = amongPosts || (shown !== followed && top >= Math.max(box.top, 0) && Math.min(bottom, top + 120) < Math.min(box.bottom, innerHeight - 70));
  const following = document.querySelector(".following") && !document.activeElement.matches("input, textarea, select");
  if (inSight || !(own || following)) hideToast();
  else showToast(shown.cloneNode(true), own ? SHOWN_MS : SHOWN_MS / 3);
}

/** A copy of one of the pieces in core/_script_parts.html. */
export const part = (name) => document.getElementById(`part-${name}`).content.firstElementChild.cloneNode(true);

/** Says on the form itself that what it shows is not saved, until it is sent again or reset. */
export function markUnsaved(form, how) {
  form.querySelector("[data-unsaved]")?.remove();
  const mark = part(how);
  Object.assign(mark.dataset, { client: "", unsaved: how });
  form.append(mark);
}

/** For a refusal whose form may be gone a moment later. Being an alert, it is read aloud by itself. */
export function warn(message) {
  warning = document.createElement("li");
  warning.append(message);
  showToast(warning, SHOWN_MS);
}

/** Shows a kind of trouble in the server's own words, if its reply has any. */
export function troubleTold(kind, reply) {
  trouble(kind);
  const line = document.querySelector(`[data-trouble=${kind}]`);
  const words = reply.getElementById("errors")?.textContent.trim();
  if (line && words) line.replaceChildren(words);
}

/** That something was not sent stays in sight, whatever the connection does, until it is tapped or a form is sent. */
export const failureIsShown = () => Boolean(document.querySelector("[data-trouble=failed]:not([hidden])"));
addEventListener("click", ({ target }) => target.closest?.("[data-trouble=failed]") && trouble(null));

/** Shows one kind of trouble, or with `null` hides them all, or only the kind named second. */
export function trouble(kind, only) {
  if (kind === "offline" && failureIsShown()) return;
  for (const [line, words] of troubles) {
    if (only && line.dataset.trouble !== only) continue;
    line.hidden = line.dataset.trouble !== kind;
    line.replaceChildren(...words);
  }
}
