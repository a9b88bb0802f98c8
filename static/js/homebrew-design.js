// The designer's form: its sample is drawn again by the server as it is edited, and a picker types names into formulas.
import { replace, withCursor } from "./typing.js";

const PAUSE_MS = 400;
let latest = 0;
let timer;

async function redraw() {
  const asked = ++latest;
  const body = new URLSearchParams(new FormData(document.getElementById("part")));
  const sample = document.getElementById("sample");
  const text = await fetch(location.href, { method: "POST", body }).then((reply) => (reply.ok ? reply.text() : ""), () => "");
  if (asked !== latest) return;
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("sample");
  sample.classList.toggle("behind", !fresh); // with no signal, it is no longer the form's sample
  if (!fresh) return;
  if (sample.querySelector("details[open]")) fresh.querySelector("details")?.setAttribute("open", "");
  sample.replaceChildren(...fresh.children);
}

function insertName(picker) {
  const [name, input] = [picker.value, withCursor(picker.parentElement.querySelector("input"))];
  picker.value = "";
  if (!name) return;
  const joint = /[\p{L}\p{N})%]\s*$/u.exec(input.value.slice(0, input.selectionStart));
  replace(input, input.selectionStart, input.selectionEnd, (joint ? `${joint[0].endsWith(" ") ? "" : " "}+ ` : "") + name);
}

/** The shared pickers of effects know nothing of names, so each amount is given the list as they are drawn. */
function offerNames() {
  const names = document.querySelector(".amounts select");
  for (const input of names ? document.querySelectorAll("#part :not(.formula) > [name$=-amount]") : []) {
    const [focused, start, end] = [input === document.activeElement, input.selectionStart, input.selectionEnd];
    const box = Object.assign(document.createElement("span"), { className: "formula" });
    input.replaceWith(box);
    box.append(input, names.cloneNode(true));
    if (!focused) continue;
    input.focus({ preventScroll: true });
    input.setSelectionRange(start, end);
  }
}

offerNames();
new MutationObserver(offerNames).observe(document.getElementById("live"), { childList: true, subtree: true });
addEventListener("change", ({ target }) => target.matches("select.names") && insertName(target));
addEventListener("input", ({ target }) => {
  if (target.form?.getAttribute("id") !== "part" || target.matches(".names")) return;
  clearTimeout(timer);
  timer = setTimeout(redraw, PAUSE_MS);
});
addEventListener("click", (event) => {
  const link = event.target.closest("a[data-axis]");
  if (!link) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  redraw().then(() => document.querySelector("[data-axis][aria-current]")?.focus());
});
