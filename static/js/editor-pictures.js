// A picture that is pasted, dropped or chosen is sent at once, and becomes a line of the text.
import { csrfTokenOf } from "./fields.js";
import { say } from "./notices.js";
import { areaOf, isEditor, replace } from "./typing.js";

const PLACED = /\]\(img:([0-9a-f]{10})\)/g;
const MOST_SHOWN = 50;
const pending = new WeakMap(); // for a form, a promise of whether its pictures all arrived

function place(area, mark) {
  const at = area.selectionEnd;
  const before = area.value.slice(0, at);
  const gap = before.trim() ? "\n\n".slice(before.match(/\n{0,2}$/)[0].length) : "";
  const elsewhere = document.activeElement;
  replace(area, at, at, `${gap}${mark}${area.value.startsWith("\n\n", at) ? "" : "\n\n"}`);
  if (elsewhere.matches("input, select")) elsewhere.focus(); // they went on to another field while it was on its way
}

/** Resolves to its mark, or to what is wrong. */
async function upload(area, file) {
  const { upload: address, failed } = area.closest(".writing").dataset;
  const body = new FormData();
  body.set("picture", file);
  body.set("text", area.value);
  try {
    const reply = await fetch(address, { method: "POST", body, headers: { "X-CSRFToken": csrfTokenOf(area.form), "HX-Request": "true" } });
    if (reply.headers.get("Content-Type") === "application/json") return await reply.json();
    const refusal = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("#errors");
    return { problem: refusal?.textContent.trim() || failed };
  } catch {
    return { problem: failed };
  }
}

async function addAll(area, files) {
  const box = area.closest(".writing");
  const status = box.querySelector(".uploading");
  const problems = [];
  status.classList.remove("error");
  status.textContent = box.dataset.adding;
  say(status.textContent);
  for (const file of files) {
    const { mark, problem } = await upload(area, file);
    if (mark) place(area, mark);
    else problems.push(`${file.name}: ${problem}`);
  }
  status.classList.toggle("error", problems.length > 0);
  status.textContent = problems.join(" ") || box.dataset.added;
  say(status.textContent);
  return !problems.length;
}

function add(area, files) {
  area.focus();
  const arrived = Promise.resolve(pending.get(area.form) ?? true).then(async (earlier) => (await addAll(area, files)) && earlier);
  pending.set(area.form, arrived);
  arrived.then(() => pending.get(area.form) === arrived && pending.delete(area.form));
}

// A form that is sent meanwhile waits for its pictures, and is not sent without them.
const waiting = new WeakSet();
addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!pending.has(form)) return;
  event.preventDefault();
  event.stopPropagation();
  if (waiting.has(form)) return;
  waiting.add(form);
  const arrived = await pending.get(form);
  waiting.delete(form);
  if (arrived) (submitter ?? form.querySelector("button.primary")).click();
}, true);

addEventListener("paste", (event) => {
  if (!isEditor(event.target)) return;
  const files = [...event.clipboardData.files];
  const words = event.clipboardData.getData("text/plain");
  // A word processor copies a picture of the words along with them, and a file manager the file's name.
  if (!files.length || (words && !words.includes(files[0].name))) return;
  event.preventDefault();
  add(event.target, files);
});

for (const moment of ["dragover", "drop"]) {
  addEventListener(moment, (event) => {
    if (!event.target.closest?.(".writing") || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (moment === "drop") add(areaOf(event.target), [...event.dataTransfer.files]);
  });
}

let chooser;
addEventListener("click", (event) => {
  const button = event.target.closest?.("[data-choose-picture], .pictures > [name=insert]");
  if (!button) return;
  event.preventDefault();
  const area = areaOf(button);
  if (button.value) return place(area, button.value);
  chooser?.remove();
  chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", multiple: true, hidden: true });
  document.body.append(chooser); // an iPhone may never report the choice of an input that is not in the page
  chooser.onchange = () => add(area, [...chooser.files]);
  chooser.click();
});

/** Under the text box are the pictures that its lines place. */
function showPlaced(area) {
  const box = area.closest(".writing");
  const strip = box.querySelector(".placed");
  const codes = [...new Set([...area.value.matchAll(PLACED)].map((found) => found[1]))].slice(0, MOST_SHOWN);
  if (codes.join() === [...strip.children].map((image) => image.title).join()) return;
  const thumbnail = (code) => Object.assign(new Image(), { src: box.dataset.thumbnail.replace("CODE", code), className: "thumbnail", alt: "", title: code });
  strip.replaceChildren(...codes.map(thumbnail));
}

addEventListener("input", ({ target }) => isEditor(target) && showPlaced(target));
addEventListener("reset", ({ target }) => {
  const area = target.querySelector(".writing textarea");
  if (!area) return;
  target.querySelector(".uploading").textContent = "";
  setTimeout(() => showPlaced(area));
});
document.querySelectorAll(".writing textarea").forEach(showPlaced);
