// Showing the players: a GM's tap on any picture asks who is to see it, and a player closes what is shown at once.
import { trouble } from "./notices.js";

const live = document.getElementById("live");
const PICTURE = /\/diary\/pictures\/(\w+)\/$/;
let dialog;

/** The address of the page that shows what was tapped. A picture in a link or a control keeps what that does. */
function showPageOf(target) {
  const base = live.dataset.showUrl;
  if (!base || !live.contains(target)) return null;
  const control = target.closest("a, button, label, summary, .picture-field");
  if (control?.pathname === base) return new URL(control.href);
  if (control && !PICTURE.test(control.pathname ?? "")) return null;
  const source = control?.pathname ?? (target.matches("img") ? new URL(target.src).pathname : "");
  const picture = source.match(PICTURE)?.[1];
  return picture ? new URL(`${base}?picture=${picture}`, location) : null;
}

async function ask(url) {
  url.searchParams.set("next", live.dataset.url);
  const response = await fetch(url, { headers: { "HX-Request": "true" } });
  const question = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("show");
  if (!question) return trouble("failed");
  dialog?.remove();
  dialog = Object.assign(document.createElement("dialog"), { className: "showing" });
  dialog.setAttribute("aria-labelledby", "show-title");
  dialog.append(question);
  document.body.append(dialog);
  htmx.process(dialog);
  dialog.addEventListener("close", ({ target }) => target.remove());
  dialog.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 200 && dialog.close());
  dialog.showModal();
}

addEventListener("click", (event) => {
  if (!live || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (dialog?.contains(event.target) && event.target.closest("[data-close]")) {
    event.preventDefault();
    return dialog.close();
  }
  const url = showPageOf(event.target);
  if (!url) return;
  event.preventDefault();
  ask(url).catch(() => trouble("failed"));
});

const inFront = () => document.querySelector(".in-front:not([hidden])");

// It goes without waiting for the server, so that a lost signal never leaves a page covered.
addEventListener("submit", ({ target }) => target.closest(".in-front")?.setAttribute("hidden", ""));
addEventListener("keydown", (event) => event.key === "Escape" && inFront()?.querySelector("button").click());
// Following a link in it leads to a page that it would cover again.
addEventListener("click", (event) => {
  const form = event.target.closest(".in-front a") && inFront().querySelector("form");
  if (form) navigator.sendBeacon(form.action, new FormData(form));
});

// It takes the keyboard when it appears, but not from someone who is typing.
let announced;
function takeFocus() {
  const shown = inFront();
  if (shown && shown !== announced && !document.activeElement.matches("input, textarea, select")) shown.querySelector(".handout").focus();
  announced = shown;
}
addEventListener("merged", takeFocus);
takeFocus();
