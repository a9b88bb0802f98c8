// What is wrong with the open page, as sentences. It is evaluated there, after axe.
async ({ menu, coloursOnly }) => {
  const THUMB = 44;
  const DENSE = ".pawn"; // fifty enemies on a phone
  const ROWS = "li, tr, option, use, .line, .chip, .pawn, .option, .card, .offer, .count, .tick, .prose > p";
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (element) => [element.localName, ...element.classList].join(".");
  const describe = (element) => `${name(element.parentElement)} > ${name(element)}`;
  const faults = [];

  for (const asks of ["poll", "oddsUrl"]) delete document.getElementById("live")?.dataset[asks]; // no reply may undo this
  for (const fold of all("main details")) {
    fold.removeAttribute("name"); // or it would close its neighbours
    fold.open = true;
  }
  if (menu) document.querySelector(menu).open = true;
  await document.fonts.ready;
  for (const animation of document.getAnimations()) animation.cancel();
  if (document.documentElement.scrollWidth > innerWidth) faults.push("it scrolls sideways");

  for (const text of all("main .grow")) {
    if (text.offsetWidth && text.offsetHeight > 3 * text.offsetWidth) faults.push(`squeezed: ${describe(text)}`);
  }

  // axe takes its time over each element, and learns nothing from a row that is built like an earlier one.
  for (const idle of all(".icon > *, [type=hidden], .menu:not([open]) > .menu-items, .latest .event + .event")) idle.remove();
  const shape = (element) => name(element) + element.getAttributeNames() + [...element.children].map(shape);
  const seen = new Set();
  for (const row of all(ROWS)) {
    if (!row.isConnected) continue;
    const built = `${name(row.parentElement)} ${shape(row)}`;
    if (seen.has(built) && row.parentElement.children.length > 1 && !row.matches(":checked")) row.remove();
    seen.add(built);
  }

  const inASentence = (link) => getComputedStyle(link).display === "inline" && link.parentElement.closest("p, li, dd, h1, h2, h3, figcaption, blockquote");
  for (const control of all("a[href], button, summary, select, textarea, input:enabled")) {
    if (!control.checkVisibility() || control.closest(`.unseen, .skip, .spoiler, ${DENSE}`) || (control.matches("a") && inASentence(control))) continue;
    const target = control.closest("label") ?? control;
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < THUMB - 0.5) faults.push(`too small for a thumb: ${describe(target)}, ${Math.round(width)} × ${Math.round(height)}`);
  }

  const rules = coloursOnly ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...rules });
  for (const { id, nodes } of violations) for (const node of nodes) faults.push(`axe, ${id}: ${node.html.slice(0, 120)} (${node.failureSummary.split("\n")[1].trim()})`);
  return [...new Set(faults)];
}
