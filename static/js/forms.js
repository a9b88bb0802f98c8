// What happens around a form that HTMX sends: messages beside their fields, questions asked, and one tap counted once.
import { forget } from "./drafts.js";
import { refresh } from "./live.js";
import { trouble, troubleTold, warn } from "./notices.js";

const DOUBLE_TAP_MS = 450;
const dialog = document.getElementById("dialog");
let errorsShown = 0;
let asker = null; // the form on whose behalf the dialog asks for dice, or whether to go on

function clearErrors(form) {
  for (const error of form.querySelectorAll(".error[data-client]")) error.remove();
  for (const field of form.querySelectorAll("[aria-errormessage]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

function showErrors(form, errors, status) {
  if (errors.dataset.now) form.querySelector("[name=was]").value = errors.dataset.now;
  for (const error of [...errors.children]) {
    const name = CSS.escape(error.dataset.about);
    const field = form.querySelector(`[name="${name}"]:not([type=hidden], button)`);
    if (!field && !errors.dataset.now && status !== 422) {
      warn(error);
      continue;
    }
    error.id = `error-${++errorsShown}`;
    error.dataset.client = "";
    const group = form.querySelector(`[data-field="${name}"]`);
    const inline = form.matches(".figure, .joined") ? form : field?.closest(".joined");
    (group ?? inline ?? field?.closest(".field") ?? form).append(error);
    field?.setAttribute("aria-invalid", "true");
    field?.setAttribute("aria-errormessage", error.id);
    for (let fold = error.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
  form.querySelector(".error[data-client]")?.scrollIntoView({ block: "center" });
  if (status === 409) refresh();
}

function accepted(form) {
  forget(form);
  form.reset();
  if (form.matches(".creation")) scrollTo(0, 0); // its next step starts at the top
  if (!form.matches(".figure")) form.closest(".pop, .menu")?.removeAttribute("open");
}

// Enter presses a form's first button, which here would choose something for the reader.
addEventListener("keydown", (event) => event.key === "Enter" && event.target.closest("input:is([data-no-enter], [data-no-enter] *)") && event.preventDefault());

addEventListener("input", (event) => event.target.form?.setAttribute("data-dirty", ""));
addEventListener("reset", ({ target }) => {
  target.removeAttribute("data-dirty");
  clearErrors(target);
  const [was, value] = ["was", "value"].map((name) => target.querySelector(`[name=${name}]`));
  if (was && value) was.value = value.defaultValue;
});

// The server runs a repeated command once. This guards the other half of a double tap: the second touch must not
// land on whatever button the reply has just put under the finger.
let settling;
addEventListener("submit", (event) => {
  const token = event.target.querySelector("[name=csrfmiddlewaretoken]");
  const current = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && current) token.value = current; // signing in again, in any tab, changes it
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
}, true);

addEventListener("htmx:beforeSwap", ({ detail }) => {
  const sender = detail.requestConfig.elt;
  if (!sender.matches("form")) return;
  const form = (dialog.contains(sender) && asker) || sender;
  const { status, responseText } = detail.xhr;
  const done = status < 300 && !detail.xhr.getResponseHeader("HX-Reswap");
  const reply = done ? null : new DOMParser().parseFromString(responseText, "text/html");
  const [errors, question] = ["#errors", "#faces, #confirm"].map((selector) => reply?.querySelector(selector));
  clearErrors(form);
  if (status === 429 || status === 503) return troubleTold("failed", reply);
  trouble(reply && !errors && !question ? "failed" : null);
  detail.isError = Boolean(reply && !errors && !question);
  if (question) {
    asker = form;
    dialog.replaceChildren(question);
    htmx.process(dialog);
    if (!dialog.open) dialog.showModal();
    (dialog.querySelector("[aria-invalid]") ?? dialog.querySelector("[name=face], [data-close]")).focus();
    return;
  }
  dialog.close();
  if (errors) showErrors(form, errors, status);
  else if (!reply) accepted(form);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) addEventListener(failure, () => trouble("failed"));

// A reply that says to sign in again must not take the page, and what is typed on it, away.
addEventListener("htmx:beforeOnLoad", (event) => {
  const redirect = event.detail.xhr.getResponseHeader("HX-Redirect");
  const signIn = redirect?.startsWith("/accounts/login/");
  if (redirect && !signIn) forget((dialog?.contains(event.detail.elt) && asker) || event.detail.elt);
  if (signIn && document.querySelector("[data-dirty]")) {
    event.preventDefault();
    trouble("signed-out");
  }
});

dialog?.addEventListener("click", (event) => {
  if (!event.target.closest("[data-close]")) return;
  event.preventDefault();
  dialog.close();
});
