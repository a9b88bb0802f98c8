// Every page works as links and forms. These modules make it fluent.
import "./aiming.js";
import "./blows.js";
import "./copy.js";
import "./drafts.js";
import "./editor.js";
import { keepingFocus } from "./focus.js";
import "./forms.js";
import "./handouts.js";
import "./inserting.js";
import "./live.js";
import "./numbers.js";
import "./odds.js";
import "./pictures.js";
import "./push.js";
import "./signing-out.js";
import "./stream.js";
import "./waiting.js";

document.documentElement.classList.add("scripted");
// Only as the page loads: one that arrives later is news, and stays open.
if (matchMedia("(max-width: 40rem)").matches) for (const fold of document.querySelectorAll("[data-closed-on-phones]")) fold.open = false;

function closeOtherMenus({ target }) {
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(target)) menu.open = false;
}

addEventListener("click", closeOtherMenus);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  keepingFocus(() => document.querySelectorAll(".menu[open]").forEach((menu) => (menu.open = false)));
});
// An open menu would hide whatever the keyboard goes on to.
addEventListener("keyup", (event) => event.key === "Tab" && closeOtherMenus(event));
