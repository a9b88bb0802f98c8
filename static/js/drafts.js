// What is typed in any form is kept in this browser until it is saved, so that it survives a reload or a closed tab.
//
// Each open form writes a draft of its own, so that two tabs never overwrite each other's. On a form or around it:
//   data-draft     a key for a form that is the same on several pages, or differs within one address
//   data-fresh     the server has drawn the form with unsaved input, which is newer than any draft
//   data-no-draft  it holds a secret or a confirmation, and is never kept
import { account, allDrafts, isStored, newId, remove, store, tab, tidy } from "./draft-storage.js";
import { changesOf, fieldsOf, fill, isChanged, isTyped, sharesFields, valuesOf, withoutIds } from "./fields.js";
import { unfold } from "./focus.js";
import { markUnsaved, part } from "./notices.js";

const BRIEF_MS = 24 * 3600 * 1000;
const drafts = new Map(); // of the forms on this page that hold something unsaved
const seen = new WeakSet();

const isKeepable = (form) => account && form.matches("main form[method=post]") && !form.closest("[data-no-draft]") && !form.querySelector("[type=password]");
const boxOf = (form) => (form.closest("[data-draft]")?.querySelector("form") === form ? form.closest("[data-draft]") : null);
const addressOf = (form) => new URL(form.getAttribute("action") ?? "", location.href).pathname;
/** A roll's target or a figure on a sheet belongs to the moment, and means nothing a week later. */
const isBrief = (form) => addressOf(form).includes("/do/") && !form.matches(".creation") && !form.querySelector("textarea");

/** In one of these a tick is work too. In any other form it only chooses what a button will do. */
const isEditor = (form) => boxOf(form) || form.matches(".creation") || (!isBrief(form) && form.querySelector("[name$=was]"));

function keyOf(form) {
  if (boxOf(form)) return boxOf(form).dataset.draft;
  const alike = () => [...document.querySelectorAll("main form")].filter((other) => addressOf(other) === addressOf(form));
  return [account, location.pathname + location.search, form.dataset.key || form.id || addressOf(form) + alike().indexOf(form)].join(":");
}

/** `whole` is for a form whose every value is unsaved, and not only those that differ from how it was drawn. */
function keep(form, { key, whole } = {}) {
  const draft = drafts.get(form) ?? { key: key ?? keyOf(form), id: newId(), whole };
  const changed = fieldsOf(form).filter(isChanged);
  if (!draft.whole && !changed.some((field) => isTyped(field) || isEditor(form))) return drop(form);
  // An entry's suggested number is not kept, since someone else may take it meanwhile.
  const allButNumber = (field) => field.name !== "number" || draft.whole || isChanged(field);
  Object.assign(draft, {
    values: draft.whole || boxOf(form) ? valuesOf(form, allButNumber) : changesOf(form),
    account,
    tab,
    open: true,
    sentTo: undefined,
    page: draft.page ?? location.pathname + location.search,
    title: document.title.replace(/^\(\d+\) | · Andanzas$/g, ""),
    typedAt: Date.now(),
    expires: isBrief(form) ? Date.now() + BRIEF_MS : undefined,
  });
  drafts.set(form, draft);
  store(draft);
}

function drop(form) {
  if (drafts.has(form)) remove(drafts.get(form));
  drafts.delete(form);
}

export function forget(form) {
  drop(form);
  for (const notice of (boxOf(form) ?? form).querySelectorAll("[data-restored]")) notice.hidden = true;
}

function show(form, notice) {
  notice.dataset.client = "";
  form.prepend(notice);
  return notice;
}

/** A draft that is `open` may still be on a page elsewhere, so it comes without the ids of what that page will create. */
function restore(form, draft) {
  const served = valuesOf(form, (field) => field.type === "hidden");
  const filled = fill(form, draft.open ? withoutIds(draft.values) : draft.values);
  remove(draft);
  if (!filled.length) return;
  filled.forEach(unfold);
  for (const fold of form.querySelectorAll("details[data-opens-for-ticks]")) fold.open = Boolean(fold.querySelector("input:checked"));
  filled[0].dispatchEvent(new Event("input", { bubbles: true })); // which keeps it again, as this page's own
  if (form.matches(".figure, .joined")) return markUnsaved(form, "unsaved");
  filled[0].dispatchEvent(new Event("change", { bubbles: true })); // for the form's preview
  const notice = (boxOf(form) ?? form).querySelector("[data-restored]") ?? show(form, part("restored"));
  notice.hidden = false;
  notice.querySelector("[data-discard]").onclick = () => {
    form.reset();
    for (const field of fieldsOf(form)) if (field.type === "hidden" && field.name in served) field.value = served[field.name];
    filled[0].dispatchEvent(new Event("change", { bubbles: true }));
  };
}

function offer(form, draft) {
  const notice = show(form, part("elsewhere"));
  form.addEventListener("input", () => notice.remove()); // it would replace what has been typed here
  notice.querySelector("button").onclick = () => {
    notice.remove();
    const latest = allDrafts().find(({ id }) => id === draft.id);
    if (latest) restore(form, latest);
  };
}

/** A form sent without htmx lists its drafts. Once it is saved, the server names them in a cookie, and `tidy` drops them. */
function carry(form, id) {
  if (form.querySelector(`[name=draft_id][value="${id}"]`)) return;
  const field = Object.assign(document.createElement("input"), { type: "hidden", name: "draft_id", value: id });
  field.dataset.client = "";
  form.append(field);
}

// A phone that unloads a tab to free memory gives it no chance to close its drafts.
const cameBack = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

/** Decides what a newly seen form does with the stored drafts: it replaces one, restores one, or offers one. */
function prepare(form, stored, sent) {
  const key = stored.length ? keyOf(form) : "";
  const waiting = stored.filter((draft) => draft.key === key).sort((a, b) => (b.tab === tab) - (a.tab === tab) || b.typedAt - a.typedAt);
  const answers = sent?.sentTo === addressOf(form); // the form is on the page that replied to `sent`
  if ((answers && sharesFields(form, sent.values)) || form.matches("[data-dirty]") || boxOf(form)?.hasAttribute("data-fresh")) {
    for (const older of answers ? [sent] : waiting.filter((draft) => draft.tab === tab && !draft.open)) remove(older);
    form.setAttribute("data-dirty", "");
    return keep(form, { key: answers ? sent.key : undefined, whole: true });
  }
  if (answers) carry(form, sent.id);
  const free = waiting.find((draft) => !draft.open || (draft.tab === tab && cameBack));
  if (free) restore(form, free);
  else if (waiting.length && !isBrief(form)) offer(form, waiting[0]);
}

function prepareNewForms() {
  for (const [form, draft] of drafts) {
    if (form.isConnected) continue;
    store({ ...draft, open: false }); // an update took its form away, and a later one may bring it back
    drafts.delete(form);
  }
  const forms = [...document.querySelectorAll("main form")].filter((form) => !seen.has(form) && isKeepable(form));
  const stored = forms.length ? allDrafts().filter((draft) => (draft.account ?? account) === account) : [];
  const sentHere = stored.filter((draft) => draft.tab === tab && draft.sentTo === location.pathname).sort((a, b) => b.typedAt - a.typedAt);
  for (const form of forms) {
    seen.add(form);
    prepare(form, stored, "posted" in document.body.dataset && sentHere.find(isStored) || undefined);
  }
}

addEventListener("input", ({ target }) => target.form && isKeepable(target.form) && keep(target.form));
addEventListener("reset", ({ target }) => forget(target));
addEventListener("merged", prepareNewForms);

addEventListener("submit", ({ target, submitter, defaultPrevented }) => {
  const draft = drafts.get(target);
  if (!draft || defaultPrevented) return; // HTMX sends it, and forms.js hears the reply
  draft.sentTo = submitter?.hasAttribute("formaction") ? new URL(submitter.formAction).pathname : addressOf(target);
  store(draft);
  carry(target, draft.id);
});

addEventListener("pagehide", () => {
  for (const draft of drafts.values()) if (isStored(draft)) store({ ...draft, open: false });
});

// Back and Forward can show a page as it was left, though its draft has since been saved or taken up by another tab.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  tidy();
  if ([...drafts.values()].every(isStored)) drafts.forEach(store);
  else location.reload();
});

tidy();
// Once every module has run, so that each hears of the restored input.
addEventListener("DOMContentLoaded", prepareNewForms);
