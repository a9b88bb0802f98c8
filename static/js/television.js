// The shared screen: it fits what it shows, fills the display on a tap, and stays awake.

const HINT_MS = 8000;
const LEGIBLE = 0.7; // the zoom under which a board becomes a crowd, and a long result is cut instead
const root = document.documentElement;

/** Sets the largest zoom in a range at which something fits, or else the smallest. Says whether it does. */
function zoomToFit(property, from, to, fits) {
  for (let zoom = from; ; zoom = Math.max(zoom * 0.93, to)) {
    root.style.setProperty(property, zoom);
    if (fits()) return true;
    if (zoom === to) return false;
  }
}

function fit() {
  const [stage, results] = ["stage", "results"].map((id) => document.getElementById(id));
  const staged = () => stage.scrollHeight <= stage.clientHeight + 1;
  root.classList.remove("crowded");
  if (!zoomToFit("--stage", stage.querySelector(".route") ? 1 : 1.2, LEGIBLE, staged)) {
    root.classList.add("crowded");
    zoomToFit("--stage", 1, 0.2, staged);
  }
  const newest = results.querySelector("li");
  zoomToFit("--results", 1, LEGIBLE, () => newest.getBoundingClientRect().height <= results.clientHeight * 0.94);
}

fit();
document.fonts.ready.then(fit);
addEventListener("resize", fit);
addEventListener("merged", fit);

// Browsers grant this only over HTTPS or on localhost, and take it back whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
stayAwake();
document.addEventListener("visibilitychange", stayAwake);

if (document.fullscreenEnabled) {
  const hint = document.getElementById("full-screen");
  const toggle = ({ target }) => {
    if (target.closest("a")) return;
    hint.hidden = true;
    stayAwake(); // Safari waits for a gesture
    (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()).catch(() => {});
  };
  addEventListener("click", toggle);
  addEventListener("keydown", (event) => event.key === "Enter" && toggle(event));
  hint.hidden = false;
  setTimeout(() => (hint.hidden = true), HINT_MS);
}
