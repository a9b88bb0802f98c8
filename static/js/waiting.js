// How many things wait for the reader in all their campaigns. It asks even in a hidden tab, whose title is all that shows.
import { localiseTimes } from "./times.js";

const EVERY_MS = 60_000;

async function ask() {
  const response = await fetch(document.body.dataset.waiting, { headers: { "HX-Request": "true" } }).catch(() => null);
  const fresh = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html").getElementById("yours");
  if (!fresh) return;
  const count = Number(fresh.dataset.count);
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  localiseTimes(fresh);
  document.getElementById("yours")?.replaceWith(fresh);
}

if (document.body.dataset.waiting) {
  setInterval(ask, EVERY_MS);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
}
