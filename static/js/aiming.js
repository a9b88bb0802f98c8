// A figure on the board sends the plain attack. While another action is open, it stands for that action's targets.
import { isUnfolded } from "./focus.js";

/** The target buttons of the open action, if it is not the attack. */
function openTargets() {
  const buttons = document.querySelectorAll("#turn details[open] form:not(#attack) button[name=target]");
  return [...buttons].filter(isUnfolded);
}

function showWhoIsInReach() {
  const open = openTargets().map((button) => button.value);
  for (const aim of document.querySelectorAll(".aim")) aim.hidden = open.length ? !open.includes(aim.value) : aim.hasAttribute("data-out-of-reach");
}

addEventListener("click", (event) => {
  const open = event.target.matches(".aim") ? openTargets() : [];
  if (!open.length) return;
  event.preventDefault();
  event.stopPropagation();
  open.find((button) => button.value === event.target.value)?.click();
}, true);
addEventListener("toggle", showWhoIsInReach, true);
addEventListener("merged", showWhoIsInReach);
