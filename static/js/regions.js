// Tells the server which regions this page holds, so that a reply brings only the others.
// In place of one that is held, a reply has an empty <template> with its name and digest, and morph.js leaves it alone.
// A digest says nothing of the regions inside: those that changed come in that <template>, each in one of its own.
// A region with data-fold lies in a <details>. If it changes while that is closed, a stub comes, until it is opened.
import { isUnfolded } from "./focus.js";

const MOST_LISTED = 600; // a proxy may refuse a longer header; the rest are simply sent again
const UNSETTLED = "[data-dirty], [data-hold][open]";
const edited = new WeakSet(); // regions that may differ from the HTML that their digest stands for

const regionAround = (element) => element?.closest("[data-region]");
const isUnsettled = (region) => region.closest(UNSETTLED) || [...region.querySelectorAll(UNSETTLED)].some((one) => regionAround(one) === region);
const regionsIn = (root) => [...root.querySelectorAll("[data-region]")];
const checksum = (region) => regionsIn(region).reduce((sum, inner) => sum ^ parseInt(inner.dataset.digest.slice(0, 7), 16), 0);
export const isInUse = (fold) => isUnfolded(fold) || Boolean(fold.closest("[data-dirty]") ?? fold.querySelector("[data-dirty]"));
export const awaitsFold = (live) => [...live.querySelectorAll("[data-stub]")].some(isInUse);
export const isPlaceholder = (node) => node.nodeName === "TEMPLATE" && node.hasAttribute("data-region");
export const carriedBy = (placeholder) => [...placeholder.content.children].map((one) => one.content.firstElementChild);

/** The regions of a reply, with those that its placeholders carry. */
const regionsSent = (root) => regionsIn(root).flatMap((one) => [one, ...(isPlaceholder(one) ? carriedBy(one) : []).flatMap((inner) => regionsSent(inner.parentNode))]);

/** The headers of a request. If it sends a form, `closing` is the fold that will be closed when its reply comes. */
export function heldRegions(live, closing) {
  const held = regionsIn(live).filter((region) => !isPlaceholder(region) && !edited.has(region) && !isUnsettled(region));
  const open = [...live.querySelectorAll("[data-fold], [data-stub]")].filter((fold) => isInUse(fold) && !closing?.contains(fold));
  return {
    "X-Regions": held.slice(0, MOST_LISTED).map((region) => region.dataset.digest).join(" "),
    "X-Open-Folds": open.map(({ dataset }) => dataset.fold ?? dataset.digest).join(" "),
  };
}

addEventListener("input", ({ target }) => {
  for (const region of [target, target.form].map(regionAround)) if (region) edited.add(region);
});

/** Runs `merge`. Returns false if the reply left out a region that the page needs, as when two replies cross. */
export function mergingRegions(live, fresh, merge) {
  const expected = new Map(regionsSent(fresh).map((region) => [region.dataset.region, [{ ...region.dataset }, isPlaceholder(region)]]));
  merge();
  let complete = true;
  for (const region of regionsIn(live)) {
    if (!expected.has(region.dataset.region)) continue; // inside one that was left out
    const [sent, leftOut] = expected.get(region.dataset.region);
    const differs = leftOut && (isPlaceholder(region) || region.dataset.digest !== sent.digest || (sent.checksum && checksum(region) !== Number(sent.checksum)));
    // Whatever is amiss inside it, the next reply sends all of it.
    if (differs) for (const one of [region, ...regionsIn(region)]) edited.add(one);
    else if (!leftOut) edited[isUnsettled(region) ? "add" : "delete"](region);
    complete &&= !differs;
  }
  // A form that was not sent again needs the new key too, or its next use would count as a repeat of its last.
  for (const field of live.querySelectorAll("[data-region] form:not([data-dirty]) input[name=key]")) field.value = live.dataset.commandKey;
  for (const field of live.querySelectorAll("[data-region] input[name=csrfmiddlewaretoken]")) field.value = live.dataset.csrfToken;
  return complete && !awaitsFold(live);
}
