// Whoever signs out on purpose leaves no draft for the next person to read, and so is asked first if they have any.
import { account, allDrafts, remove, safely } from "./draft-storage.js";
import { part } from "./notices.js";
import { turnOff } from "./push.js";

const LEAVING = "andanzas.leaving";
const draftsOf = (name) => allDrafts().filter((draft) => (draft.account ?? name) === name);

function ask(form, drafts) {
  const question = part("unsaved-drafts");
  for (const [page, title] of new Map(drafts.filter((draft) => draft.page).map((draft) => [draft.page, draft.title]))) {
    const line = question.querySelector("ul").appendChild(document.createElement("li"));
    line.append(Object.assign(document.createElement("a"), { href: page, textContent: title }));
  }
  question.querySelector("[data-leave]").onclick = () => {
    safely(() => localStorage.setItem(LEAVING, account));
    form.submit();
  };
  const dialog = document.getElementById("dialog");
  dialog.replaceChildren(question);
  dialog.showModal();
  question.querySelector("[data-close]").focus();
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-leaving]")) return;
  const drafts = draftsOf(account);
  // Deleting an account asks for its password, which is question enough.
  if (!drafts.length || form.querySelector("[type=password]")) return safely(() => localStorage.setItem(LEAVING, account));
  event.preventDefault();
  ask(form, drafts);
});

// The drafts and the notices go on the next page, which tells whether they did leave: deleting an account can be refused.
const left = safely(() => localStorage.getItem(LEAVING));
safely(() => localStorage.removeItem(LEAVING));
if (left && left !== account) {
  draftsOf(left).forEach(remove);
  turnOff();
}
