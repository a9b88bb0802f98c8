// What is wrong with how the open page wraps its words, as sentences. Long words are made of W.
async ({ menu, stretched }) => {
  const name = (element) => [element.localName, ...element.classList].join(".");
  const describe = (element) => `${name(element.parentElement)} > ${name(element)}`;
  const faults = new Set();

  for (const asks of ["poll", "oddsUrl"]) delete document.getElementById("live")?.dataset[asks]; // no reply may undo this
  for (const fold of document.querySelectorAll("main details")) {
    fold.removeAttribute("name"); // or it would close its neighbours
    fold.open = true;
  }
  if (menu) document.querySelector(menu).open = true;
  await document.fonts.ready;

  const range = new Range();
  const lines = () => new Set([...range.getClientRects()].map((box) => Math.round(box.bottom))).size;
  const clipped = (element) => element && (getComputedStyle(element).overflowX !== "visible" || clipped(element.parentElement));
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (!text.data.trim() || !parent.checkVisibility() || parent.closest(".unseen") || parent.offsetWidth === 1) continue;
    range.selectNodeContents(text);
    if (stretched) {
      if (range.getBoundingClientRect().right > innerWidth + 1 && !clipped(parent)) faults.add(`past the edge: ${describe(parent)}`);
    } else if (lines() > 1 && !parent.closest(".prose")) { // prose may be hyphenated, or begin with a large letter
      for (const word of text.data.matchAll(/(?<=^|\s)[\p{L}\d]{2,20}(?=\s|$)/gu)) {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (lines() > 1) faults.add(`${describe(parent)} breaks “${word[0]}”`);
      }
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.add("it scrolls sideways");
  return [...faults];
}
