// Asks the server to draw a list of effects again as it is edited: its sentences, and the pickers that each one needs.
import { csrfTokenOf } from "./fields.js";
import { unfold } from "./focus.js";
import { say } from "./notices.js";

const PAUSE_MS = 350;
let latest = 0;
let timer;
const originals = new WeakMap();

document.documentElement.classList.add("redraws-effects");

const fieldsIn = (list) => [...list.querySelectorAll("[name]:not(button)")];
const isFilled = (field) => field.type !== "checkbox" || field.checked;

function replace(list, fresh, removed) {
  const { activeElement: focused } = document;
  const inside = list.contains(focused);
  const row = focused.closest("[data-row]")?.dataset.row;
  for (const fold of removed ? [] : list.querySelectorAll("[data-row][open]")) fresh.querySelector(`[data-row="${fold.dataset.row}"]`)?.setAttribute("open", "");
  const typed = `[name="${list.dataset.effects}"]`;
  fresh.querySelector(typed).id = list.querySelector(typed).id;
  const again = inside && (focused.name ? fresh.querySelector(`[name="${focused.name}"]`) : fresh.querySelector(`[data-row="${row}"] > summary`));
  const { value, selectionStart, selectionEnd } = focused;
  // A live page leaves the list alone from here, until its form is reset.
  if (!originals.has(list)) originals.set(list, [...list.children]);
  list.setAttribute("data-keep", "");
  // The style sheet stays where it is, or the list would flash.
  for (const part of [...list.children]) if (!part.matches("link")) part.remove();
  list.append(...fresh.querySelectorAll(":scope > :not(link, script, noscript)"));
  if (!inside) return;
  (removed || !again ? list.querySelector("summary") : again).focus({ preventScroll: true });
  if (again?.type === "text") Object.assign(again, { value, selectionStart, selectionEnd });
}

async function redraw(list, removed) {
  const asked = ++latest;
  const body = new URLSearchParams(fieldsIn(list).filter(isFilled).map((field) => [field.name, field.value]));
  body.set("field", list.dataset.effects);
  body.set("language", list.dataset.language);
  body.set("csrfmiddlewaretoken", csrfTokenOf(list.closest("form")));
  try {
    const reply = await fetch(`${location.pathname.match(/^.*?\/c\/[^/]+\//)[0]}effects/`, { method: "POST", body });
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("[data-effects]");
    if (!reply.ok || !fresh) throw new Error(reply.statusText);
    if (asked === latest) replace(list, fresh, removed);
  } catch {
    const status = list.querySelector("[data-status]");
    if (!status.textContent) say(list.dataset.offline);
    status.textContent = list.dataset.offline;
    for (const picker of list.querySelectorAll(".any-effect")) picker.classList.remove("any-effect");
  }
}

addEventListener("input", ({ target, isComposing }) => {
  const list = target.closest("[data-effects]");
  if (!list) return;
  latest++; // a reply that is on its way would undo this
  clearTimeout(timer);
  if (!isComposing) timer = setTimeout(() => redraw(list, target.name.endsWith("-remove")), target.type === "text" ? PAUSE_MS : 0);
});

addEventListener("reset", ({ target: form }) => {
  for (const list of [...form.querySelectorAll("[data-effects]")].filter((one) => originals.has(one))) {
    latest++;
    list.replaceChildren(...originals.get(list));
    list.removeAttribute("data-keep");
    originals.delete(list);
  }
});

// A draft that is put back holds only the text, which the pickers then follow.
addEventListener("load", async () => {
  for (const list of document.querySelectorAll("[data-effects]")) {
    const { value, defaultValue } = list.querySelector(`[name="${list.dataset.effects}"]`);
    if (value === defaultValue) continue;
    unfold(list);
    await redraw(list);
  }
});
