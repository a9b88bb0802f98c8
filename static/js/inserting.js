// A button with data-insert types that text into the field that data-into names: at the caret, or with data-replace
// in place of all that it holds.
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-insert]");
  if (!button) return;
  const field = document.getElementById(button.dataset.into);
  if ("replace" in button.dataset) field.value = button.dataset.insert;
  else {
    const [start, end] = touched.has(field) ? [field.selectionStart, field.selectionEnd] : [field.value.length, field.value.length];
    const gap = /[^\s(]$/.test(field.value.slice(0, start)) ? " " : "";
    field.setRangeText(gap + button.dataset.insert, start, end, "end");
  }
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

const touched = new WeakSet(); // any other field has its caret at the start
addEventListener("focusin", ({ target }) => touched.add(target));
