// While "@" or "[[" is being typed, the editor's toolbar gives way to the players, pages or dice that could follow.
import { areaOf, isEditor, replace, selection } from "./typing.js";

const FRESH_MS = 30_000;
const MOST_SHOWN = 30;
const REACH = 130; // no name is longer
const DICE = /^\d*d[\d%][-+\dd%\s]*$/i;
let known = [];
let loadedAt = 0;
let open = null; // what a suggestion would replace: { area, from, to, typed, kind, words }
let wantsDice = false;

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const listOf = (area) => area.closest(".writing").querySelector(".suggestions");
const matches = (option, typed) => ` ${fold(`${option.dataset.name} ${option.dataset.aliases ?? ""}`)}`.includes(` ${fold(typed.trimStart())}`);

async function load(area) {
  if (Date.now() - loadedAt < FRESH_MS) return;
  loadedAt = Date.now();
  try {
    const reply = await fetch(area.closest(".writing").dataset.suggestions, { redirect: "error" });
    if (!reply.ok) throw new Error(reply.statusText);
    known = [...new DOMParser().parseFromString(await reply.text(), "text/html").querySelectorAll("[data-kind]")];
    if (open) show(open);
  } catch {
    loadedAt = 0; // names can be typed in full meanwhile
  }
}

function beingTyped(area) {
  const { value, selectionStart: at, selectionEnd } = area;
  const before = value.slice(Math.max(0, at - REACH), at);
  const link = before.match(/\[\[([^[\]|\n]*)$/);
  const mention = before.match(/(?:^|[^\p{L}\p{N}@/\\])@((?:[^\s@][^\n@]*)?)$/u);
  if (at !== selectionEnd || !(link || mention)) return null;
  if (!link) return { area, from: at - mention[1].length - 1, to: at, typed: mention[1], kind: "person" };
  const rest = value.slice(at, at + REACH).match(/^[^[\]\n]*\]\]/)?.[0] ?? "";
  const words = rest.match(/\|(.*)\]\]/)?.[1];
  return { area, from: at - link[0].length, to: at + rest.length, typed: link[1], kind: wantsDice ? "dice" : "page", words };
}

function optionsFor({ area, typed, kind, selected }) {
  const alike = known.filter((option) => option.dataset.kind === kind);
  const found = alike.filter((option) => matches(option, typed) && !(kind === "dice" && option.dataset.name === typed));
  if (selected) return [...new Set([...found, ...alike])];
  const die = kind !== "person" && DICE.test(typed) && area.form.querySelector("[data-suggest=dice]") && known.find((option) => option.dataset.kind === "dice")?.cloneNode(true);
  if (!die) return found;
  die.dataset.name = die.querySelector("span").textContent = typed.trim();
  return [die, ...found];
}

function highlight(area, option) {
  for (const other of listOf(area).children) other.setAttribute("aria-selected", other === option);
  area.setAttribute("aria-activedescendant", option.id);
  listOf(area).scrollLeft = option.offsetLeft - 40;
}

function close() {
  if (open) Object.assign(listOf(open.area), { hidden: true }).removeAttribute("id");
  open?.area.removeAttribute("aria-activedescendant");
  open = null;
}

function show(wanted) {
  close();
  open = wanted;
  wantsDice &&= Boolean(wanted);
  if (!wanted) return;
  const { area } = wanted;
  const options = optionsFor(wanted).slice(0, MOST_SHOWN);
  options.forEach((option, at) => Object.assign(option, { id: `suggestion-${at}`, tabIndex: -1 }).setAttribute("role", "option"));
  listOf(area).replaceChildren(...options);
  Object.assign(listOf(area), { id: "suggestions", hidden: !options.length }); // a page can have several editors
  area.setAttribute("aria-controls", listOf(area).id);
  if (options.length) highlight(area, options[0]);
}

/** A secret page's name goes inside a secret, unless it is in one already. */
function accept(option) {
  const { area, from, to, words, kind } = open;
  const { name } = option.dataset;
  const before = area.value.slice(0, from);
  const link = words && words !== name ? `[[${name}|${words}]]` : `[[${name}]]`;
  const forGmsOnly = area.form.querySelector("select[name=secret], input[name=secret]:checked")?.value === "on";
  const inSecret = forGmsOnly || before.lastIndexOf("{{") > before.lastIndexOf("}}");
  if (kind === "person") replace(area, from, to + (area.value[to] === " "), `@${name} `);
  else replace(area, from, to, option.hasAttribute("data-secret") && !inSecret ? `{{${link}}}` : link);
  show(null);
}

/** A tool types the opening mark. Selected words become a link at once, which a suggestion can then lead elsewhere. */
function begin(area, kind) {
  const { from, to, words } = selection(area);
  if (words && kind !== "person") {
    replace(area, from, to, `[[${words}]]`);
    return show(kind === "page" ? { area, from, to: to + 4, typed: words, words, kind, selected: true } : null);
  }
  const space = /[\p{L}\p{N}.,;:!?\]]/u.test(area.value[from - 1] ?? "") ? " " : "";
  if (kind === "person") replace(area, from, to, `${space}@${words}`);
  else if (!beingTyped(area) || beingTyped(area).kind === "person") replace(area, from, to, `${space}[[]]`, 2);
  wantsDice = kind === "dice";
  area.focus();
  show(beingTyped(area));
}

function follow(area) {
  show(beingTyped(area));
  if (open) load(area);
}

addEventListener("focusin", ({ target }) => isEditor(target) && load(target));
addEventListener("focusout", ({ target, relatedTarget }) => isEditor(target) && !relatedTarget?.closest(".suggestions") && show(null));
addEventListener("input", ({ target }) => isEditor(target) && target === document.activeElement && follow(target));
addEventListener("reset", ({ target }) => target === open?.area.form && show(null));
addEventListener("keyup", ({ target, key }) => open && isEditor(target) && /^(Arrow(Left|Right)|Home|End|Page)/.test(key) && follow(target));

addEventListener("click", ({ target }) => {
  const [tool, option] = ["[data-suggest]", ".suggestions > *"].map((selector) => target.closest?.(selector));
  if (tool) begin(areaOf(tool), tool.dataset.suggest);
  else if (option && open) accept(option);
  else if (open) show(null);
});

addEventListener("keydown", (event) => {
  if (!open || event.target !== open.area || listOf(open.area).hidden || event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey) return;
  const options = [...listOf(open.area).children];
  const at = options.findIndex((option) => option.getAttribute("aria-selected") === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) highlight(open.area, options.at((at + step) % options.length));
  else if (event.key === "Escape") show(null);
  else if ((event.key === "Enter" && (!open.selected || at > 0)) || event.key === "Tab") accept(options[at]);
  else return;
  event.preventDefault();
});
