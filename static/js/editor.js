// The editor of every text: its toolbar. See also suggestions.js and editor-pictures.js.
import "./editor-pictures.js";
import "./suggestions.js";
import { areaOf, isEditor, replace, selection } from "./typing.js";

const SHORTCUTS = { b: "**", i: "*" };

function isAround(area, from, to, open, close) {
  const [before, after] = [area.value.slice(0, from), area.value.slice(to)];
  const onlyBold = open === "*" && /(^|[^*])\*\*$/.test(before.slice(-3));
  return before.endsWith(open) && after.startsWith(close) && !onlyBold;
}

/** Puts marks around the selection, or takes them off. At the end of marked words, it steps out of them. */
function surround(area, open) {
  const close = open.replaceAll("{", "}");
  const { from, to, words } = selection(area);
  if (isAround(area, from, to, open, close)) {
    replace(area, from - open.length, to + close.length, words);
    area.setSelectionRange(from - open.length, to - open.length);
  } else if (!words && area.value.startsWith(close, to) && /[^\s*]/.test(area.value[to - 1] ?? "")) {
    area.focus();
    area.setSelectionRange(to + close.length, to + close.length);
  } else {
    replace(area, from, to, open + words + close);
    area.setSelectionRange(from + open.length, to + open.length);
  }
}

/** Begins each selected line with a mark, or takes it off. */
function markLines(area, mark) {
  const { from, to } = selection(area);
  const start = area.value.slice(0, from).lastIndexOf("\n") + 1;
  const end = to + area.value.slice(to).search(/\n|$/);
  const lines = area.value.slice(start, end).split("\n");
  const marked = lines.every((line) => line.startsWith(mark));
  replace(area, start, end, lines.map((line) => (marked ? line.slice(mark.length) : mark + line)).join("\n"));
}

// The text box keeps the focus, so a phone's keyboard stays up.
addEventListener("mousedown", (event) => event.target.closest?.(".toolbar :is(button, summary)") && event.preventDefault());

addEventListener("click", ({ target }) => {
  const button = target.closest?.(".toolbar :is([data-around], [data-line])");
  if (!button) return;
  if (button.dataset.line) markLines(areaOf(button), button.dataset.line);
  else surround(areaOf(button), button.dataset.around);
  button.closest("details")?.removeAttribute("open");
});

addEventListener("keydown", (event) => {
  if (!isEditor(event.target) || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
  if (event.key === "Enter") event.target.form.querySelector("button.primary")?.click();
  else if (SHORTCUTS[event.key]) surround(event.target, SHORTCUTS[event.key]);
  else return;
  event.preventDefault();
});

/** The composer's fold says whose voice is chosen inside it. */
function showVoice() {
  for (const name of document.querySelectorAll("[data-voice]")) {
    const { voice, speaker } = name.closest("form").elements;
    name.textContent = (voice.value === "npc" && speaker?.value) || voice.selectedOptions[0]?.text;
  }
}

for (const change of ["input", "merged"]) addEventListener(change, showVoice);
// Once a post is sent its folds close, unless the next one will be a whisper too.
addEventListener("reset", ({ target }) => {
  if (!target.matches(".composer")) return;
  setTimeout(() => {
    showVoice();
    for (const fold of target.querySelectorAll("details")) fold.open = Boolean(fold.querySelector("input:checked"));
  });
});
