// Small helps with entering figures: plus and minus buttons, and running sums.

addEventListener("click", (event) => {
  const button = event.target.closest(".stepper button");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  const count = Number(field.value) + Number(button.dataset.step);
  field.value = Math.max(Math.min(count, Number(field.max || Infinity)), Number(field.min || -Infinity)) || "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

function addUp() {
  for (const sum of document.querySelectorAll("[data-sum]")) {
    const lines = [...sum.form.querySelectorAll("[data-adds]")].map((field) => Number(field.value || field.defaultValue));
    sum.value = Math.max(lines.reduce((total, line) => total + line, 0), 0);
  }
  for (const left of document.querySelectorAll("[data-points]")) {
    const spent = [...left.closest("fieldset").querySelectorAll("input[type=number]")].map((field) => Number(field.value));
    left.value = spent.reduce((points, line) => points - line, Number(left.dataset.points));
  }
}
addEventListener("input", addUp);
addEventListener("merged", addUp);
