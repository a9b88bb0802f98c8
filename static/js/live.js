// Keeps the open page up to date: one cheap poll, and its changed regions fetched only when the poll says so.
import { closedBy, keepingFocus } from "./focus.js";
import { morph } from "./morph.js";
import { announce, failureIsShown, trouble, troubleTold } from "./notices.js";
import { awaitsFold, heldRegions, mergingRegions } from "./regions.js";
import { guardingTaps } from "./taps.js";
import { localiseTimes } from "./times.js";

const POLL_MS = 1500;
const POLL_TIMEOUT_MS = 10_000;
const PAGE_TIMEOUT_MS = 30_000;
const SENDING = "form.htmx-request:not([enctype])"; // an upload may take minutes, and holds nothing up
const live = document.getElementById("live");

/** As `AbortSignal.timeout`, which iOS 15 lacks. */
function abortAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** The server has said that this page is not there for its reader, and asking again would not help. */
export function shutOut(reply) {
  delete live.dataset.poll;
  trouble(reply.getElementById("not-a-member") ? "left" : "gone");
}

/** Newest first, though a thread tells them the other way round. */
function eventsIn(root) {
  const events = [...root.querySelectorAll(".latest .event")];
  return root.querySelector(".timeline") ? events.reverse() : events;
}

function merge(fresh, { own, asked }) {
  // An older page has been overtaken by a later reply. If none has come, a backup was restored.
  if (Number(fresh.dataset.revision) < Number(live.dataset.revision) && asked !== live.dataset.revision) return;
  const seen = new Set(eventsIn(live).map((event) => event.dataset.key));
  localiseTimes(fresh);
  const change = () => keepingFocus(() => {
    if (!mergingRegions(live, fresh, () => morph(live, fresh))) live.dataset.revision = ""; // the next poll fetches the rest
  });
  if (own) change();
  else guardingTaps(live, change);
  localiseTimes(live); // a time in a region that was kept gains its date at midnight
  htmx.process(live);
  htmx.trigger(document.body, "merged");
  // Older events can come into a stream too, when it makes room for more.
  const events = eventsIn(live);
  const known = events.findIndex((event) => seen.has(event.dataset.key));
  announce(known < 0 ? events : events.slice(0, known), { own });
}

export async function refresh() {
  const asked = live.dataset.revision;
  const signal = abortAfter(PAGE_TIMEOUT_MS);
  const response = await fetch(live.dataset.url, { headers: { "HX-Request": "true", ...heldRegions(live) }, signal });
  // Leaving the page for the sign-in form is the reader's choice: they may be in the middle of a sentence.
  if (response.headers.has("HX-Redirect")) return trouble("signed-out");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.status >= 500 || response.status === 429) return troubleTold("offline", page);
  if (!response.ok) return shutOut(page);
  const fresh = page.getElementById("live");
  if (fresh && fresh.dataset.url !== live.dataset.url && response.redirected) return location.assign(fresh.dataset.url);
  // This could take away a form whose reply is still to come. That reply, or the next poll, brings the same news.
  if (fresh && !live.querySelector(SENDING)) merge(fresh, { own: false, asked });
  document.title = page.title;
  if (!failureIsShown()) trouble(null);
}

let polling = false;
async function poll() {
  if (polling || document.hidden || !live.dataset.poll) return;
  polling = true;
  try {
    const url = `${live.dataset.poll}?revision=${live.dataset.revision}`;
    const response = await fetch(url, { signal: abortAfter(POLL_TIMEOUT_MS) });
    if (response.status === 204) trouble(null, "offline");
    else await refresh();
    if (response.ok) dispatchEvent(new Event("connected"));
  } catch {
    trouble("offline");
  } finally {
    polling = false;
  }
}

if (live) {
  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      const fresh = fragment.querySelector("#live");
      if (fresh?.dataset.url === live.dataset.url && live.dataset.poll) merge(fresh, { own: true });
      else location.assign(fresh?.dataset.url ?? live.dataset.url);
      return [];
    },
  });
  addEventListener("htmx:configRequest", ({ detail }) => detail.target === live && Object.assign(detail.headers, heldRegions(live, closedBy(detail.elt))));
  // A form that has left the page meanwhile no longer inherits these from <body>.
  addEventListener("htmx:beforeSwap", ({ detail }) => {
    const sender = detail.requestConfig.elt;
    if (detail.target === live && !sender.isConnected) for (const name of ["hx-ext", "hx-swap"]) sender.setAttribute(name, "morph");
  });
  addEventListener("toggle", () => {
    if (!awaitsFold(live)) return;
    live.dataset.revision = ""; // so that the poll tries again if this fails
    refresh().catch(() => trouble("offline"));
  }, true);
  setInterval(poll, POLL_MS);
  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);
}
