// What a form holds, as plain values that can be stored and put back.

const NOT_KEPT = new Set(["csrfmiddlewaretoken", "next", "by_hand", "draft", "draft_id", "at", "told_in", "suggested"]);
const IDS = new Set(["key", "uuid"]); // these name what the form will create

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const isHidden = (field) => field.type === "hidden";
const held = (field) => (isTick(field) ? "checked" : "value");
/** `was` holds the version that a form began from. */
const isGuard = (field) => isHidden(field) && field.name === "was";

export const fieldsOf = (form) => [...form.querySelectorAll("input[name]:not([type=file]), select[name], textarea[name]")].filter((field) => !NOT_KEPT.has(field.name) && !field.closest(".clash, [data-row]"));
/** The cookie comes first, since signing in again in any tab changes the token. */
export const csrfTokenOf = (form) => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? form.elements.csrfmiddlewaretoken.value;

export const isTyped = (field) => !isTick(field) && !isHidden(field) && !field.matches("select");

/** Each field under a name of its own. Ticks share a name, and so go by their value too. */
function slotsOf(form) {
  const slots = new Map();
  for (const field of fieldsOf(form)) {
    let slot = isTick(field) ? `${field.name}=${field.value}` : field.name;
    while (slots.has(slot)) slot += "+";
    slots.set(slot, field);
  }
  return [...slots];
}

export function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (!field.matches("select")) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), field.length ? 0 : -1);
}

export const valuesOf = (form, kept = () => true) => Object.fromEntries(slotsOf(form).filter(([, field]) => kept(field)).map(([slot, field]) => [slot, field[held(field)]]));

/** What the reader changed. A form that has a guard is kept whole, since its values go with that version. */
export function changesOf(form) {
  const fields = fieldsOf(form);
  const whole = fields.some(isGuard) && fields.some(isChanged);
  return valuesOf(form, (field) => whole || IDS.has(field.name) || isChanged(field));
}

export const withoutIds = (values) => Object.fromEntries(Object.entries(values).filter(([slot]) => !IDS.has(slot)));
export const sharesFields = (form, values) => slotsOf(form).some(([slot, field]) => !isHidden(field) && slot in values);

/** Returns the fields in sight that it changed. If there are none, the form's hidden fields stay as they are too. */
export function fill(form, values) {
  const offered = (field, value) => !field.matches("select") || [...field.options].some((option) => option.value === value);
  const differing = slotsOf(form).filter(([slot, field]) => slot in values && values[slot] !== field[held(field)] && offered(field, values[slot]));
  const seen = differing.map(([, field]) => field).filter((field) => !isHidden(field));
  if (seen.length) for (const [slot, field] of differing) field[held(field)] = values[slot];
  return seen;
}
