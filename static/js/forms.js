// What happens around a form that HTMX sends: messages beside their fields, questions asked, and one tap counted once.
import { forget } from "./drafts.js";
import { closedBy } from "./focus.js";
import { refresh, shutOut } from "./live.js";
import { markUnsaved, trouble, troubleTold, warn } from "./notices.js";

const DOUBLE_TAP_MS = 450;
// Who may see a result stays as it was chosen, or the next roll would be public.
const STAYING = "[type=checkbox]:is([name=private], [name=blind], [name=secret]), select[name=heard], [name=listeners]";
const SENT_AFRESH = /^(csrf|post-)/; // the token, and the composer's words, which stream.js adds
const editedSinceSent = new WeakSet();
const dialog = document.getElementById("dialog");
const sendAgain = document.getElementById("send-again");
let unanswered = null; // the last request, if it has a key and got no reply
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
  if (form.matches(".figure") && !form.querySelector(".error")) notSent(form, { resend: false }); // its warning fades
  if (status !== 409) return;
  form.closest("[data-hold]")?.removeAttribute("open");
  refresh().catch(() => trouble("offline"));
}

/** A figure names the value that it replaces, so it can be sent later with no harm. Anything else is the reader's to send. */
function notSent(form, { resend }) {
  if (form.matches("[data-dirty]")) markUnsaved(form, resend && form.matches(".figure") && form.elements.was ? "unsent" : "unsaved");
}

addEventListener("connected", () => {
  for (const mark of document.querySelectorAll("form:not(.htmx-request) > [data-unsaved=unsent]")) {
    const form = mark.parentElement;
    if (editedSinceSent.has(form)) markUnsaved(form, "unsaved");
    else htmx.trigger(form, "submit");
  }
});

const announceAccepted = (form) => form.dispatchEvent(new Event("accepted", { bubbles: true }));

function accepted(form) {
  if (editedSinceSent.has(form)) {
    // More was typed while it was on its way. That stays, as an edit of what has just been saved.
    form.removeAttribute("data-dirty");
    return addEventListener("merged", () => form.querySelector("input:not([type=hidden]), textarea, select")?.dispatchEvent(new Event("input", { bubbles: true })), { once: true });
  }
  const staying = [...form.querySelectorAll(STAYING)].map((field) => [field, field.type === "checkbox" ? { checked: field.checked } : { value: field.value }]);
  form.reset();
  for (const [field, chosen] of staying) if (chosen.checked ?? true) Object.assign(field, chosen);
  if (form.matches(".creation")) scrollTo(0, 0); // its next step starts at the top
  closedBy(form)?.removeAttribute("open");
}

// Enter presses a form's first button, which here would choose something for the reader.
addEventListener("keydown", (event) => event.key === "Enter" && event.target.closest("input:is([data-no-enter], [data-no-enter] *)") && event.preventDefault());

addEventListener("input", ({ target: { form } }) => {
  if (!form) return;
  form.setAttribute("data-dirty", "");
  editedSinceSent.add(form);
});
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

addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.elt.matches("form")) return;
  editedSinceSent.delete(detail.elt);
  if (detail.triggeringEvent?.detail?.asSent) restore(detail.formData, detail.triggeringEvent.detail.asSent);
  unanswered = null;
  offerToSendAgain();
  // An upload takes as long as the connection needs. The server ends one that has stalled.
  if ([...detail.elt.querySelectorAll("[type=file]")].some((field) => field.files.length)) detail.timeout = 0;
});

addEventListener("htmx:beforeSwap", ({ detail }) => {
  const sender = detail.requestConfig.elt;
  if (!sender.matches("form")) return;
  const form = (dialog.contains(sender) && asker) || sender;
  const { status, responseText } = detail.xhr;
  const done = status < 300 && !detail.xhr.getResponseHeader("HX-Reswap");
  const reply = done ? null : new DOMParser().parseFromString(responseText, "text/html");
  const [errors, question] = ["#errors", "#faces, #confirm, #preview"].map((selector) => reply?.querySelector(selector));
  clearErrors(form);
  const turnedAway = status === 429 || status === 503;
  if (turnedAway || (reply && !errors && !question)) notSent(form, { resend: false });
  if (turnedAway) return troubleTold("failed", reply);
  if (reply?.getElementById("not-a-member")) {
    dialog.close();
    return shutOut(reply);
  }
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
  else if (!reply) {
    accepted(form);
    announceAccepted(form);
  }
});

// A tap that got no reply may have arrived all the same. Sent again with its old key it runs only once, and with its
// old turn it is refused if play has moved on. A form that was typed in keeps its key, and has its own button.
function offerToSendAgain() {
  if (sendAgain) sendAgain.hidden = !unanswered?.elt.matches("#live form:not([data-dirty])");
}

for (const change of ["merged", "input"]) addEventListener(change, offerToSendAgain);
sendAgain?.addEventListener("click", () => htmx.trigger(unanswered.elt, "submit", { asSent: unanswered.formData }));

function restore(formData, asSent) {
  for (const name of [...formData.keys()]) if (!SENT_AFRESH.test(name)) formData.delete(name);
  for (const [name, value] of asSent) if (!SENT_AFRESH.test(name)) formData.append(name, value);
}

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  addEventListener(failure, ({ detail }) => {
    trouble("failed");
    if (detail.elt.matches("form")) notSent(detail.elt, { resend: true });
    unanswered = detail.requestConfig.formData.has("key") ? detail.requestConfig : null;
    offerToSendAgain();
  });
}

// A reply that says to sign in again must not take the page, and what is typed on it, away.
addEventListener("htmx:beforeOnLoad", (event) => {
  const redirect = event.detail.xhr.getResponseHeader("HX-Redirect");
  const signIn = redirect?.startsWith("/accounts/login/");
  if (redirect && !signIn) {
    const form = (dialog?.contains(event.detail.elt) && asker) || event.detail.elt;
    forget(form);
    announceAccepted(form);
  }
  if (signIn && document.querySelector("[data-dirty]")) {
    event.preventDefault();
    trouble("signed-out");
    if (event.detail.elt.matches("form")) notSent(event.detail.elt, { resend: false });
  }
});

/** A figure whose question is declined goes back to what is saved. Other forms keep what was typed, to be corrected. */
function declined() {
  if (dialog.querySelector("#confirm") && asker.matches(".figure")) asker.reset();
}

dialog?.addEventListener("cancel", declined);
dialog?.addEventListener("click", (event) => {
  if (!event.target.closest("[data-close]")) return;
  event.preventDefault();
  declined();
  dialog.close();
});
