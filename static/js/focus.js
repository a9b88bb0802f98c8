// The keyboard's place on a page that changes under it.

export const isUnfolded = (element) => !element.closest("details:not([open]) > :not(summary)");

/** Opens every fold that an element is in. */
export function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

/** The fold that closes once this form has been accepted, if any. */
export const closedBy = (form) => (form.matches(".figure") ? null : form.closest(".pop, .menu"));

const isShown = (element) => element.isConnected && element.getClientRects().length && isUnfolded(element);

/** Runs a change. If that takes the focused control away, focus goes to its fold, or to the part that it was in. */
export function keepingFocus(change) {
  const around = [];
  for (let element = document.activeElement; element && element !== document.body; element = element.parentElement) around.push(element);
  change();
  if (!around.length || isShown(around[0])) return;
  const part = around.find((element) => element.matches("details, form, section, main") && isShown(element));
  if (!part) return;
  const heir = part.matches("details") ? part.querySelector("summary") : part;
  if (heir === part) part.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

// On a board of many, Enter goes from whoever is ticked straight to what can be done to them.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".marking [type=checkbox]")) return;
  event.preventDefault();
  if (!event.target.checked) event.target.click();
  event.target.form.querySelector(".marks button").focus();
});
