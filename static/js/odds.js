// The odds beside each roll in sight, asked of the server as its options are ticked. No rule is worked out here.
import { isUnfolded } from "./focus.js";

const PAUSE_MS = 120;
const live = document.getElementById("live");
let timer;
let latest = 0;

function fieldsOf(form, button, [name, value] = []) {
  const fields = new URLSearchParams(new FormData(form));
  for (const unused of ["csrfmiddlewaretoken", "next", "key"]) fields.delete(unused);
  if (button?.name) fields.set(button.name, button.value);
  if (name) fields.set(name, value);
  return fields.toString();
}

/** Each is a question, and what to do with its answer. */
function* questionsIn(form) {
  const command = form.getAttribute("action").split("/").slice(-2)[0];
  const places = [...form.querySelectorAll("[data-odds]")].filter(isUnfolded);
  const buttonOf = (place) => place.closest("button") ?? form.querySelector("button:not([type=button])");
  for (const place of places) {
    if (place.dataset.odds === "given" && !form.matches("[data-dirty]")) continue;
    yield [[command, fieldsOf(form, buttonOf(place))], (html) => (place.innerHTML = html)];
  }
  // With several rolls to choose from, an option adds something different to each: ticking it shows them all.
  if (!places.length || (places.length > 1 && !form.matches(".due"))) return;
  const gain = (name, value) => [command, fieldsOf(form, buttonOf(places[0]), [name, value]), fieldsOf(form, buttonOf(places[0]), [name, ""])];
  for (const place of [...form.querySelectorAll("[data-gain]")].filter(isUnfolded)) {
    yield [gain(place.closest("label").querySelector("input").name, "on"), (text) => (place.textContent = text)];
  }
  for (const option of [...form.querySelectorAll("[data-gains] option:not([value=''])")].filter(isUnfolded)) {
    yield [gain(option.parentElement.name, option.value), (text) => (option.label = `${option.text} ${text}`)];
  }
}

async function ask() {
  const forms = new Set([...live.querySelectorAll("form [data-odds]")].map((place) => place.closest("form")));
  const asked = [...forms].flatMap((form) => [...questionsIn(form)]);
  const turn = ++latest;
  if (!asked.length || !live.dataset.oddsUrl) return;
  const body = new URLSearchParams({
    csrfmiddlewaretoken: [...forms][0].querySelector("[name=csrfmiddlewaretoken]").value,
    questions: JSON.stringify(asked.map(([question]) => question)),
  });
  const answers = await fetch(live.dataset.oddsUrl, { method: "POST", body, headers: { "HX-Request": "true" } })
    .then((response) => response.json())
    .then((reply) => reply.answers, () => []);
  // With no answer the place is emptied: none is better than those of other options.
  if (turn === latest) asked.forEach(([, show], index) => show(answers[index] ?? ""));
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE_MS);
}

if (live) {
  addEventListener("input", ({ target }) => target.form?.querySelector("[data-odds]") && soon());
  addEventListener("toggle", ({ target }) => target.open && target.querySelector("[data-odds], [data-gain], [data-gains]") && soon(), true);
  addEventListener("merged", soon);
  ask();
}
