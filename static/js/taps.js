// A live update can put another button under a finger that is about to tap. That button ignores taps for a moment.

const WAIT_MS = 700;
const NO_PART_OF_THE_AIM = new Set(["csrfmiddlewaretoken", "next", "key"]);

/** What pressing it would do, and to what. */
function aimOf(button) {
  if (!button.form) return button.value; // a figure on the board, while no attack is offered
  const hidden = [...button.form.querySelectorAll("[type=hidden]")].filter((field) => !NO_PART_OF_THE_AIM.has(field.name));
  return JSON.stringify([button.form.getAttribute("action"), button.getAttribute("formaction"), ...[button, ...hidden].map((field) => [field.name, field.value])]);
}

function buttonsInSight(root) {
  return [...root.querySelectorAll("form button:not([type=button], details:not([open]) *), button[form]")]
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => box.height && box.bottom > 0 && box.top < innerHeight)
    .map((place) => ({ ...place, aim: aimOf(place.button) }));
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Runs a change that the reader did not ask for. */
export function guardingTaps(root, change) {
  const before = buttonsInSight(root);
  change();
  for (const { button, box, aim } of buttonsInSight(root)) {
    if (!before.some((old) => old.aim !== aim && overlap(old.box, box))) continue;
    button.setAttribute("data-swapped", "");
    setTimeout(() => button.removeAttribute("data-swapped"), WAIT_MS);
  }
}

// The styles stop a finger, and this stops the keyboard.
addEventListener("submit", (event) => {
  if (!event.submitter?.hasAttribute("data-swapped") || event.submitter !== document.activeElement) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);
