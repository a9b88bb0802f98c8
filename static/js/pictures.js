// A picture field shows the file that has just been chosen, and goes back to what is saved when its form is reset.

const clear = (within) => within.querySelectorAll(".picture-field canvas").forEach((canvas) => canvas.remove());

addEventListener("change", async ({ target }) => {
  const field = target.matches("[type=file]") && target.closest(".picture-field");
  if (!field) return;
  clear(field);
  // The server says what is wrong with a file that is no picture.
  const bitmap = target.files[0] && (await createImageBitmap(target.files[0]).catch(() => null));
  if (!bitmap) return;
  const canvas = Object.assign(document.createElement("canvas"), { className: "thumbnail", width: 144, height: 144 });
  const side = Math.min(bitmap.width, bitmap.height);
  canvas.getContext("2d").drawImage(bitmap, (bitmap.width - side) / 2, (bitmap.height - side) * 0.3, side, side, 0, 0, 144, 144);
  canvas.dataset.client = "";
  field.prepend(canvas);
});
addEventListener("reset", ({ target }) => clear(target));
