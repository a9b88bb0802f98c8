// Tells the server which regions this page holds, so that a reply brings only the others.
// In place of one that is held, a reply has an empty <template> with its name and digest, and morph.js leaves it alone.

const MOST_LISTED = 300; // a proxy may refuse a longer header; the rest are simply sent again
const UNSETTLED = "[data-dirty], [data-hold][open]";
const edited = new WeakSet(); // regions that may differ from the HTML that their digest stands for

const isUnsettled = (region) => region.querySelector(UNSETTLED) || region.closest(UNSETTLED);
const regionsIn = (root) => [...root.querySelectorAll("[data-region]")];
export const isPlaceholder = (node) => node.nodeName === "TEMPLATE" && node.hasAttribute("data-region");

export function heldRegions(live) {
  const held = regionsIn(live).filter((region) => !isPlaceholder(region) && !edited.has(region) && !isUnsettled(region));
  return { "X-Regions": held.slice(0, MOST_LISTED).map((region) => region.dataset.digest).join(" ") };
}

addEventListener("input", ({ target }) => {
  for (let region = target; (region = region.parentElement?.closest("[data-region]")); ) edited.add(region);
});

/** Runs `merge`. Returns false if the reply left out a region that the page no longer holds, as when two replies cross. */
export function mergingRegions(live, fresh, merge) {
  const expected = new Map(regionsIn(fresh).map((region) => [region.dataset.region, [region.dataset.digest, isPlaceholder(region)]]));
  merge();
  let complete = true;
  for (const region of regionsIn(live)) {
    if (!expected.has(region.dataset.region)) continue; // inside one that was left out
    const [digest, leftOut] = expected.get(region.dataset.region);
    if (leftOut) complete &&= !isPlaceholder(region) && region.dataset.digest === digest;
    else if (isUnsettled(region)) edited.add(region);
    else edited.delete(region);
  }
  // A form that was not sent again needs the new key too, or its next use would count as a repeat of its last.
  for (const field of live.querySelectorAll("[data-region] form:not([data-dirty]) input[name=key]")) field.value = live.dataset.commandKey;
  for (const field of live.querySelectorAll("[data-region] input[name=csrfmiddlewaretoken]")) field.value = live.dataset.csrfToken;
  return complete;
}
