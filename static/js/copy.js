// The clipboard API needs HTTPS, which a table's own network lacks, so the older command is the fallback.
addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  let source;
  for (let around = button; !source; around = around.parentElement) source = around.querySelector("[data-copy-source]");
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    if (!document.execCommand("copy")) return;
  }
  button.lastChild.textContent = ` ${button.dataset.done}`;
});
