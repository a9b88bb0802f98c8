// A button with data-insert types that text into the field that data-into names: at the caret, or with data-replace
// in place of all that it holds.
import { replace, withCursor } from "./typing.js";

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-insert]");
  if (!button) return;
  const field = withCursor(document.getElementById(button.dataset.into));
  const [start, end] = "replace" in button.dataset ? [0, field.value.length] : [field.selectionStart, field.selectionEnd];
  const gap = /[^\s(]$/.test(field.value.slice(0, start)) ? " " : "";
  replace(field, start, end, gap + button.dataset.insert);
});
