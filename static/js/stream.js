// The composer and the actions around it: what is typed in it goes with the next action, in the same request.
import { say } from "./notices.js";

const MARGIN = 8;
const PREFIX = "post-";
const ACTION = /\/(do\/[^/]+|declare\/[^/]+)\/$/;
const NOT_SENT = new Set(["csrfmiddlewaretoken", "next", "draft_id"]);
const carried = new WeakMap(); // for an action's form, the text that went with it
let unanswered; // text whose request got no reply, and which may have been posted all the same

const composer = () => document.querySelector("#composing form.composer");
/** Correcting a figure is no action in the story, and neither is undo, which is outside <main>. */
const isAction = (form) => form.matches("main form:not(.figure, [hx-trigger])") && ACTION.test(form.getAttribute("action"));

addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  const words = composer();
  if (!words || !isAction(elt)) return;
  carried.delete(elt);
  formData.delete(`${PREFIX}text`); // the form's own line, for a browser without scripts
  if (!words.elements.text.value.trim() || !words.querySelector(".with-action input").checked) return;
  for (const [name, value] of new FormData(words)) if (!NOT_SENT.has(name) && typeof value === "string") formData.append(PREFIX + name, value);
  carried.set(elt, words.elements.text.value);
});

/** Whoever was being whispered to stays ticked, or the next words would be public. */
function clear(words) {
  const listeners = [...words.querySelectorAll("[name=listeners]")].map((tick) => [tick, tick.checked]);
  words.reset();
  for (const [tick, checked] of listeners) tick.checked = checked;
  words.elements.key.value = crypto.getRandomValues(new Uint32Array(3)).join("");
  if (!words.closest("#stream")) return;
  words.closest("#composer").removeAttribute("data-keep"); // so that the reply brings a new NPC's name
  if (!words.contains(document.activeElement) || document.activeElement.matches("button")) words.closest("#stream").removeAttribute("data-writing");
}

addEventListener("accepted", ({ target }) => {
  const words = composer();
  // Words that were changed on their way stay, since only the earlier ones were posted.
  if (words && (carried.get(target) === words.elements.text.value || (target === words && !words.elements.text.value))) clear(words);
  carried.delete(target);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  addEventListener(failure, ({ detail: { elt } }) => (unanswered = (elt === composer() ? elt.elements.text.value : carried.get(elt)) ?? unanswered));
}

const wordsIn = (text) => text.replace(/!?\[.*?\]+(\(.*?\))?/g, " ").match(/\p{L}+/gu) ?? [];

/** A lost reply leaves words in the composer. They go once their post arrives, or they would be added to and sent again. */
function clearIfPosted(post) {
  const words = composer();
  if (!unanswered || words?.elements.text.value !== unanswered) return;
  if (!wordsIn(unanswered).every((word) => post.querySelector(".prose").textContent.includes(word))) return;
  unanswered = undefined;
  words.querySelector("[data-unsaved]")?.remove();
  clear(words);
}

// The composer is one line until it is used. It does not shrink when it is left, which would move the button being tapped.
for (const use of ["focusin", "input"]) {
  addEventListener(use, ({ target }) => target.form?.closest("#composing")?.closest("#stream")?.setAttribute("data-writing", ""));
}

const scroller = document.getElementById("scroller");
const posts = () => [...scroller.querySelectorAll("li > .post")];
const covered = () => parseFloat(getComputedStyle(scroller).scrollPaddingTop) || 0; // by the thread's picture
const above = (element) => scroller.getBoundingClientRect().top + covered() - element.getBoundingClientRect().top;

/** The stream rests on its end, unless that would hide the beginning of something to read. */
function reveal(element) {
  if (element && above(element) > 0) scroller.scrollTop -= above(element) + MARGIN;
}

if (scroller) {
  const known = new WeakSet(posts());
  if (!location.hash) reveal(document.getElementById("unread"));
  addEventListener("accepted", ({ target }) => scroller.contains(target) || (scroller.scrollTop = 0));
  addEventListener("merged", () => {
    const fresh = posts().filter((post) => !known.has(post));
    for (const post of fresh) {
      known.add(post);
      if (post.parentElement.hasAttribute("data-mine")) clearIfPosted(post);
      say(`${scroller.dataset.newPost} ${post.querySelector("header b").textContent}`); // only who wrote: a post can be long, and can hide a spoiler
    }
    const others = fresh.find((post) => !post.parentElement.hasAttribute("data-mine"));
    if (scroller.scrollTop > -MARGIN) reveal(others); // unless the reader has scrolled back
  });
}
