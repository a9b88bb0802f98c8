// Every page works as links and forms. These modules make it fluent.
import "./copy.js";
import "./drafts.js";
import "./forms.js";
import "./links.js";
import "./live.js";
import "./numbers.js";
import "./odds.js";
import "./waiting.js";

document.documentElement.classList.add("scripted");

addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(event.target)) menu.open = false;
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
});
