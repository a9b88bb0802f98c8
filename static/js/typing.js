// Writing into a text box, as if its user had typed.

const visited = new WeakSet();
addEventListener("focusin", ({ target }) => visited.add(target));

export const isEditor = (element) => element.matches?.(".writing textarea");

/** Returns the box. If nobody has been in it yet, its cursor goes to its end. */
export function withCursor(box) {
  if (!visited.has(box)) box.setSelectionRange(box.value.length, box.value.length);
  return box;
}

/** The editor's text box that a tool belongs to. */
export const areaOf = (element) => withCursor(element.closest(".writing, form").querySelector(".writing textarea"));

/** The selection, without the spaces at its ends. */
export function selection({ value, selectionStart, selectionEnd }) {
  const selected = value.slice(selectionStart, selectionEnd);
  const from = selectionEnd - selected.trimStart().length;
  return { from, to: from + selected.trim().length, words: selected.trim() };
}

/** The cursor is left `back` characters before the end of the new text. */
export function replace(area, from, to, text, back = 0) {
  area.focus();
  area.setSelectionRange(from, to);
  // Only this way of writing can be undone from the keyboard.
  if (document.activeElement !== area || !document.execCommand("insertText", false, text)) {
    area.setRangeText(text, from, to, "end");
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }
  area.setSelectionRange(from + text.length - back, from + text.length - back);
}
