// Pages that are meant for paper. On one that only leads to such a page, the keys for printing print that one.

const AT_ONCE = "#print";
const button = document.querySelector("[data-print]");
const instead = document.querySelector("[data-print-instead]")?.dataset.printInstead;

if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

addEventListener("keydown", (event) => {
  if (!instead || event.key.toLowerCase() !== "p" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  event.preventDefault();
  location.assign(instead + AT_ONCE);
});

if (location.hash === AT_ONCE) {
  history.replaceState(null, "", location.pathname + location.search); // or coming back would print again
  addEventListener("load", () => document.fonts.ready.then(() => print()));
}
