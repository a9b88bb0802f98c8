// Long text is kept in this browser as it is typed, so that it survives a closed tab or an expired sign-in.
// `data-draft` holds the key, which begins with its member's id. `data-fresh` says that the server's copy is newer.

const PREFIX = "andanzas.draft.";
const OWNER = " account"; // kept among a draft's fields, under a name that none has
const LEAVING = "andanzas.leaving";
const { account } = document.body.dataset;
const NOT_KEPT = new Set(["csrfmiddlewaretoken", "next", "by_hand", "cursor", "draft"]);
const keyOf = (element) => PREFIX + element.closest("[data-draft]").dataset.draft;
const fieldsOf = (form) => [...form.querySelectorAll("input[name]:not([type=file]), select, textarea")].filter((field) => !NOT_KEPT.has(field.name));
// An entry's suggested number is not kept, since someone else may take it meanwhile.
const suggested = (field) => field.name === "number" && field.value === field.defaultValue;
// Ticks share a name, so each is kept under its value too.
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const slot = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const held = (field) => (isTick(field) ? "checked" : "value");
const valuesOf = (form) => Object.fromEntries(fieldsOf(form).filter((f) => !suggested(f)).map((f) => [slot(f), f[held(f)]]));

function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // storage is off or full: the form still works
  }
}

function fill(form, values) {
  for (const field of fieldsOf(form)) if (slot(field) in values) field[held(field)] = values[slot(field)];
}

const keep = (form) => storage((store) => store.setItem(keyOf(form), JSON.stringify({ ...valuesOf(form), [OWNER]: account })));

export function forget(form) {
  if (form.closest("[data-draft]")) storage((store) => store.removeItem(keyOf(form)));
}

// Whoever signs out on purpose leaves nothing for the next person to read. Other accounts' drafts stay.
// It is done on the next page, which tells whether they did leave: deleting an account can be refused.
addEventListener("submit", ({ target }) => target.matches("[data-leaving]") && storage((store) => store.setItem(LEAVING, account)));
storage((store) => {
  const left = store.getItem(LEAVING);
  store.removeItem(LEAVING);
  if (!left || left === account) return;
  for (const [key, draft] of Object.entries(store)) {
    if (key.startsWith(PREFIX) && (JSON.parse(draft)[OWNER] ?? left) === left) store.removeItem(key);
  }
});

// A form too large to keep as a draft asks before it is left.
addEventListener("submit", ({ target }) => target.removeAttribute("data-guard"));
addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-guard][data-dirty]")) event.preventDefault();
});

for (const saved of document.querySelectorAll("[data-saved-draft]")) {
  storage((store) => store.removeItem(PREFIX + saved.dataset.savedDraft));
}

for (const box of document.querySelectorAll("[data-draft]")) {
  const form = box.querySelector("form");
  const served = valuesOf(form);
  const draft = storage((store) => JSON.parse(store.getItem(keyOf(form))));
  form.addEventListener("input", () => keep(form));
  if (box.hasAttribute("data-fresh")) {
    keep(form);
  } else if (draft && fieldsOf(form).some((f) => f.type !== "hidden" && slot(f) in draft && draft[slot(f)] !== served[slot(f)])) {
    fill(form, draft);
    for (const fold of form.querySelectorAll("details[data-opens-for-ticks]")) fold.open = Boolean(fold.querySelector(":checked"));
    form.setAttribute("data-dirty", "");
    if (box.matches("details")) box.open = true;
    const notice = box.querySelector("[data-restored]");
    notice?.removeAttribute("hidden");
    box.querySelector("[data-discard]")?.addEventListener("click", () => {
      form.reset();
      fill(form, served);
      forget(form);
      notice.hidden = true;
    });
  }
}
