// Where drafts are kept: this browser's localStorage, under the form's key and an id of the draft's own.
//
// A draft is its form's values. What is known about it is kept among them, under names that begin with a space.

const PREFIX = "andanzas.draft.";
const SAVED_COOKIES = /saved-draft-\w+/g; // set by core/middleware.py
const ABOUT = ["account", "tab", "open", "sentTo", "page", "title", "typedAt", "expires"];

export const { account } = document.body.dataset;
export const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((number) => number.toString(36)).join("");

/** With storage off or full, forms still work. */
export function safely(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** It lasts as long as the tab does, through reloads. */
export const tab = safely(() => sessionStorage.getItem("andanzas.tab")) ?? newId();
safely(() => sessionStorage.setItem("andanzas.tab", tab));

const nameOf = ({ key, id }) => PREFIX + key + (id ? `#${id}` : "");

function parse([name, text]) {
  const [key, id] = name.slice(PREFIX.length).split("#");
  const draft = { key, id, values: JSON.parse(text) };
  for (const fact of ABOUT) {
    draft[fact] = draft.values[` ${fact}`];
    delete draft.values[` ${fact}`];
  }
  return draft;
}

export function allDrafts() {
  const stored = safely(() => Object.entries(localStorage)) ?? [];
  return stored.filter(([name]) => name.startsWith(PREFIX)).map((entry) => safely(() => parse(entry))).filter(Boolean);
}

export function store(draft) {
  const about = Object.fromEntries(ABOUT.map((fact) => [` ${fact}`, draft[fact]]));
  safely(() => localStorage.setItem(nameOf(draft), JSON.stringify({ ...draft.values, ...about })));
}

export const remove = (draft) => safely(() => localStorage.removeItem(nameOf(draft)));
export const isStored = (draft) => Boolean(safely(() => localStorage.getItem(nameOf(draft))));

/** Drops the drafts that the server has saved, and those whose time is up. */
export function tidy() {
  const saved = document.cookie.match(SAVED_COOKIES) ?? [];
  for (const draft of allDrafts()) if (saved.includes(`saved-draft-${draft.id}`) || draft.expires < Date.now()) remove(draft);
  for (const cookie of saved) document.cookie = `${cookie}=; Max-Age=0; Path=/`;
}
