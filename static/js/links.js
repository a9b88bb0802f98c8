// The diary's editor: a tap on a name links it where the cursor is, and the names narrow to what is being typed.

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// What a link would replace: the selection, an open "[[", or the word that is being typed.
function target(area) {
  const { value, selectionStart: start, selectionEnd: end } = area;
  if (start < end) {
    const selected = value.slice(start, end);
    const from = start + selected.length - selected.trimStart().length;
    return { from, to: from + selected.trim().length, typed: selected.trim(), selected: true };
  }
  const before = value.slice(Math.max(0, start - 130), start);
  const open = before.match(/\[\[([^[\]|\n]*)$/);
  if (open) {
    const rest = value.slice(end, end + 130).match(/^[^[\]|\n]*\]\]/)?.[0] ?? "";
    return { from: start - open[0].length, to: end + rest.length, typed: open[1], open: true };
  }
  const word = /^\p{L}/u.test(value.slice(end, end + 1)) ? "" : (before.match(/\p{L}{3,}$/u)?.[0] ?? "");
  return { from: start - word.length, to: end, typed: word };
}

function matches(button, typed) {
  return ` ${fold(`${button.dataset.name} ${button.dataset.aliases}`)}`.includes(` ${fold(typed.trim())}`);
}

function replace(area, from, to, text, back = 0) {
  area.focus();
  area.setSelectionRange(from, to);
  // Only this way of writing can be undone from the keyboard.
  if (!document.execCommand("insertText", false, text)) {
    area.setRangeText(text, from, to, "end");
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }
  area.setSelectionRange(from + text.length - back, from + text.length - back);
}

function link(area, button) {
  let { from, to, typed, selected, open } = target(area);
  const { name } = button.dataset;
  if (!name) {
    if (!open) replace(area, from, to, `[[${typed}]]`, selected ? 0 : 2);
    return area.focus();
  }
  if (!selected && !open && !matches(button, typed)) from = to;
  const before = area.value.slice(0, from);
  let mark = selected && typed && typed !== name ? `[[${name}|${typed}]]` : `[[${name}]]`;
  const inSecret = before.lastIndexOf("{{") > before.lastIndexOf("}}") || area.form.elements.secret?.value;
  if (button.hasAttribute("data-secret") && !inSecret) mark = `{{${mark}}}`;
  replace(area, from, to, (/[\p{L}\p{N}.,;:!?]$/u.test(before) && !selected ? " " : "") + mark);
}

for (const bar of document.querySelectorAll("[data-names]")) {
  const form = bar.closest("form");
  const area = form.elements.text;
  const buttons = [...bar.querySelectorAll("[data-name]")];
  let visited = false;

  const narrow = () => {
    const { typed, open } = target(area);
    const found = new Set(buttons.filter((button) => matches(button, typed)));
    for (const button of buttons) {
      button.hidden = Boolean(open) && !found.has(button);
      button.style.order = found.has(button) ? 0 : 1;
    }
    bar.scrollLeft = 0;
  };
  area.addEventListener("focus", () => (visited = true));
  for (const event of ["input", "select", "click", "keyup"]) area.addEventListener(event, narrow);

  bar.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault()); // the keyboard stays up
  bar.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    if (!visited) area.setSelectionRange(area.value.length, area.value.length);
    link(area, button);
    narrow();
  });

  // The server puts a picture where the cursor was. It counts characters, where a browser counts UTF-16 units.
  if (form.elements.cursor.value) {
    const at = [...area.value].slice(0, Number(form.elements.cursor.value)).join("").length;
    area.setSelectionRange(at, at);
    area.focus();
  }
  form.addEventListener("submit", () => {
    form.elements.cursor.value = visited ? [...area.value.slice(0, area.selectionEnd)].length : "";
  });
}
