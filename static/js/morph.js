// Merges a reply into the open page, touching only what differs.
//
// What the reader is doing survives, because its elements do: focus, typed text, ticks and open <details>.
//   data-key     matches an element among its siblings, as an id does
//   data-keep    leaves an element's inside alone
//   data-client  marks an element that the server does not know of, and that stays
//   data-dirty   is set on a form while it holds unsaved input
//   data-hold    on a <details>, leaves it alone while it is open: what its reader sees is what they act on
//   data-region  names a part that a reply leaves out while it is unchanged: see regions.js
import { carriedBy, isInUse, isPlaceholder } from "./regions.js";

const READERS_OWN = new Set(["open", "tabindex", "data-dirty", "data-swapped", "data-writing", "aria-invalid", "aria-errormessage"]);
const overdue = new WeakMap(); // what each held <details> has yet to become

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  if (node.hasAttribute("data-region")) return `region ${node.dataset.region}`;
  const attribute = (name) => node.getAttribute(name) ?? "";
  const picks = node.matches("option, button, [type=checkbox], [type=radio]");
  const key = attribute("id") || attribute("data-key");
  // An element without a key goes by its field, so that one label never turns into another.
  const field = node.matches(".field, .tick") ? node.querySelector("[name]")?.name : "";
  return [node.nodeName, key || attribute("class").split(" ")[0], attribute("name"), field, picks && attribute("value")].join();
}

function morphAttributes(old, fresh) {
  const editing = old.closest("[data-dirty]");
  // A form that is being edited keeps the value that it began from, so that the server can tell if it went stale.
  // It keeps its key too, so that sending it again after a lost reply does it only once.
  if (editing && old.matches("input[name=was], input[name=key], input[name=uuid]")) return;
  const kept = (name) => READERS_OWN.has(name) || (editing && (name === "checked" || name === "selected"));
  for (const name of old.getAttributeNames()) if (!kept(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (!kept(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
}

function morphChildren(old, fresh) {
  const available = new Map();
  for (const child of [...old.children]) if (isPlaceholder(child)) child.remove(); // left by an incomplete reply
  for (const child of old.childNodes) {
    if (child.hasAttribute?.("data-client")) continue;
    const key = identity(child);
    if (!available.has(key)) available.set(key, []);
    available.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [available.get(identity(child))?.shift(), child]);
  // Without the option that the reader chose, a list would quietly choose another for them.
  const chosen = (child) => child.selected && !child.defaultSelected && child.index > 0 && old.closest("[data-dirty]");
  for (const unmatched of available.values()) for (const child of unmatched) if (!chosen(child)) child.remove();

  // Moving an element drops its focus, so the others move around the one that has it.
  let cursor = old.firstChild;
  for (const [match, child] of pairs) {
    while (cursor?.hasAttribute?.("data-client")) cursor = cursor.nextSibling;
    if (match && (match === cursor || match.contains(document.activeElement))) cursor = match.nextSibling;
    else old.insertBefore(match ?? child, cursor);
    if (match) (isPlaceholder(child) ? morphCarried : morph)(match, child);
  }
}

/** A region that was left out may still have changed regions inside it. */
function morphCarried(old, placeholder) {
  for (const fresh of carriedBy(placeholder)) {
    const inner = old.querySelector(`[data-region="${CSS.escape(fresh.dataset.region)}"]`);
    if (inner && !inner.closest("[data-hold][open]")) morph(inner, fresh);
  }
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (old.matches("[data-hold][open]")) {
    overdue.set(old, fresh);
  } else if (!old.hasAttribute("data-keep")) {
    overdue.delete(old);
    morphAttributes(old, fresh);
    // A fold that was opened while this reply was on its way keeps what it has, until the next.
    if (!(fresh.hasAttribute("data-stub") && isInUse(old))) morphChildren(old, fresh);
  }
}

addEventListener("toggle", ({ target }) => {
  if (target.open || !overdue.has(target)) return;
  morph(target, overdue.get(target));
  htmx.process(target);
}, true);
