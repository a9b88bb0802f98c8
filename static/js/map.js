// Pans and zooms a map. The server draws it as one SVG, in `.map-still`, and Leaflet shows a copy in `.map-live`, which
// merges leave alone. So the view survives a merge, and the copy is replaced whenever the drawing changes.
import { safely } from "./draft-storage.js";
import { refresh } from "./live.js";
import { TILE, Tiles } from "./map-tiles.js";
import { equip } from "./map-tools.js";
import { trouble } from "./notices.js";

const SIDE = 8192; // the units in a map's longer side, which is one tile at zoom 0
const REACH = 24; // how near, in px, a tap must be to a pin or a road
const crs = L.extend({}, L.CRS.Simple, { transformation: new L.Transformation(TILE / SIDE, 0, TILE / SIDE, 0) });
const numbers = (text) => text.match(/-?\d+/g).map(Number);
const still = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A road's path is made of `M` and relative `l` commands only. */
function pointsOf(path) {
  return path.getAttribute("d").split("M").slice(1).flatMap((line) => {
    const steps = numbers(line);
    const points = [L.point(steps[0], steps[1])];
    for (let at = 2; at < steps.length; at += 2) points.push(points.at(-1).add([steps[at], steps[at + 1]]));
    return points;
  });
}

class LiveMap {
  constructor(frame) {
    this.frame = frame;
    this.element = frame.querySelector(".map-live");
    this.identity = LiveMap.identityOf(frame);
    [this.width, this.height] = numbers(frame.dataset.size);
    this.bounds = L.latLngBounds([0, 0], [this.height, this.width]);
    this.element.hidden = false;
    this.leaflet = L.map(this.element, {
      crs, zoomSnap: 0, minZoom: -2, maxZoom: 4.5, maxBounds: this.bounds.pad(0.15), wheelPxPerZoomLevel: 45,
      zoomControl: false, attributionControl: false, boxZoom: false, zoomAnimation: !still, fadeAnimation: !still, inertia: !still,
    });
    this.svg = L.SVG.create("svg");
    this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    this.svg.setAttribute("aria-hidden", "true"); // the page's list says the same
    this.svg.setAttribute("font-family", frame.querySelector(".map-drawing").getAttribute("font-family"));
    this.firstView();
    L.svgOverlay(this.svg, this.bounds, { className: "map-drawing" }).addTo(this.leaflet);
    this.leaflet.on("zoomend", () => this.resizeMarks());
    this.leaflet.on("moveend", () => this.rememberView());
    this.leaflet.on("click", (event) => this.tapped(event));
    this.tools = equip(this);
  }

  static identityOf = ({ dataset }) => [dataset.map, dataset.size, dataset.depth].join();

  get unitsPerPixel() {
    return SIDE / TILE / 2 ** this.leaflet.getZoom();
  }

  firstView() {
    this.leaflet.setMinZoom(this.leaflet.getBoundsZoom(this.bounds) - 0.1);
    const [y, x, zoom] = safely(() => JSON.parse(sessionStorage.getItem(`map ${this.identity}`))) ?? [];
    if (zoom !== undefined) return this.leaflet.setView([y, x], zoom);
    const spots = (selector, name) => [...this.frame.querySelectorAll(`.map-still ${selector}`)].map((one) => numbers(one.dataset[name]).reverse());
    const [focus, pins] = [spots("[data-focus]", "focus"), spots("[data-pin]", "at")];
    const filling = this.leaflet.getBoundsZoom(this.bounds, true);
    if (!pins.length || this.element.clientWidth > 700) return this.leaflet.fitBounds(this.bounds);
    // A small screen is filled, from as near the party or the middle of the pins as the map's edges allow.
    this.leaflet.setView(focus[0] ?? L.latLngBounds(pins).getCenter(), filling);
    this.leaflet.panInsideBounds(this.bounds, { animate: false });
  }

  rememberView() {
    const { lat, lng } = this.leaflet.getCenter();
    safely(() => sessionStorage.setItem(`map ${this.identity}`, JSON.stringify([lat, lng, this.leaflet.getZoom()])));
  }

  update() {
    const drawing = this.frame.querySelector(".map-still > svg");
    if (drawing.innerHTML !== this.drawn) {
      this.drawn = drawing.innerHTML;
      this.svg.replaceChildren(...drawing.cloneNode(true).children);
      for (const shared of this.svg.querySelectorAll("defs")) shared.remove();
      this.pins = [...this.svg.querySelectorAll("[data-pin]")].map((element) => ({ element, id: element.dataset.pin, url: element.getAttribute("href"), at: L.point(numbers(element.dataset.at)) }));
      this.roads = [...this.svg.querySelectorAll("[data-road]")].map((element) => ({ element, id: element.dataset.road, url: element.dataset.url }));
      for (const { element } of this.pins) for (const name of ["href", "tabindex"]) element.removeAttribute(name);
    }
    this.showTiles();
    this.showChosen();
    this.resizeMarks();
    this.tools?.update();
  }

  showTiles() {
    const { tiles, depth } = this.frame.dataset;
    if (!tiles) return;
    this.tiles ??= new Tiles(this.bounds, Number(depth));
    this.tiles.showFrom(tiles);
    this.tiles.addTo(this.leaflet);
  }

  showChosen() {
    const id = document.getElementById("atlas")?.dataset.chosen;
    for (const one of [...this.pins, ...this.roads]) one.element.classList.toggle("chosen", one.id === id);
    const [pin, road] = [this.pins, this.roads].map((things) => things.find((one) => one.id === id));
    const course = road && pointsOf(road.element);
    const at = pin?.at ?? course?.[course.length >> 1];
    if (at && id !== this.chosen) this.leaflet.panInside([at.y, at.x], { padding: [60, 60], animate: !still });
    this.chosen = id;
  }

  /** Marks keep their size, though they shrink a little from afar. A name that would cover another waits for a closer look. */
  resizeMarks() {
    const unit = this.unitsPerPixel;
    const mark = unit * Math.min(Math.max((9 / unit) ** 0.35, 0.8), 1.35);
    this.svg.style.setProperty("--mark", mark);
    this.svg.style.setProperty("--road", Math.min(Math.max(24, 1.8 * unit), 5 * unit));
    const placed = [];
    for (const { element, at } of [...this.pins].sort((a, b) => (b.id === this.chosen) - (a.id === this.chosen))) {
      const label = element.querySelector("text");
      const half = label.textContent.length * 4 * mark;
      const crowded = placed.some((other) => Math.abs(other.at.y - at.y) < 17 * mark && Math.abs(other.at.x - at.x) < half + other.half);
      label.setAttribute("visibility", crowded ? "hidden" : "visible");
      if (!crowded) placed.push({ at, half });
    }
  }

  pointAt(latlng) {
    const within = (value, most) => Math.round(Math.min(Math.max(value, 0), most - 1));
    return L.point(within(latlng.lng, this.width), within(latlng.lat, this.height));
  }

  nearest(things, distance) {
    const measured = things.map((one) => [distance(one) / this.unitsPerPixel, one]).filter(([px]) => px <= REACH);
    return measured.sort((a, b) => a[0] - b[0])[0]?.[1];
  }

  tapped({ latlng, originalEvent }) {
    const point = this.pointAt(latlng);
    const middle = L.point(0, -8 * this.unitsPerPixel); // a pin's drawing stands above its point
    const pin = this.nearest(this.pins, ({ at }) => at.add(middle).distanceTo(point)) ?? this.pins.find(({ element }) => element.contains(originalEvent.target));
    if (this.tools?.tapped(point, pin)) return;
    const road = () => this.nearest(this.roads, ({ element }) => Math.min(...pointsOf(element).map((at) => at.distanceTo(point))));
    const url = (pin ?? road())?.url;
    if (url) choose(url);
  }
}

/** On the map's own page, a pin's card comes without loading the page again. */
async function choose(url, { focus } = {}) {
  const live = document.getElementById("live");
  if (!document.getElementById("atlas")) return location.assign(url);
  history.replaceState(null, "", (live.dataset.url = url));
  try {
    await refresh();
  } catch {
    live.dataset.revision = ""; // so that the poll brings it when the connection is back
    return trouble("offline");
  }
  const card = document.getElementById("map-card");
  if (focus) (card ?? shown.element).focus({ preventScroll: true });
  (focus ? shown.frame : card?.querySelector("header"))?.scrollIntoView({ block: "nearest", behavior: still ? "auto" : "smooth" });
}

let shown;
function show() {
  const frame = document.querySelector(".map[data-map]");
  if (shown && (shown.frame !== frame || shown.identity !== LiveMap.identityOf(frame))) {
    shown.tools?.remove();
    shown.leaflet.remove();
    shown = null;
  }
  if (frame) (shown ??= new LiveMap(frame)).update();
}

addEventListener("click", (event) => {
  const [zoom, link] = ["[data-zoom]", "a[data-choose]"].map((selector) => event.target.closest(selector));
  if (zoom) shown.leaflet.zoomIn(Number(zoom.dataset.zoom));
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  choose(link.getAttribute("href"), { focus: true });
});
addEventListener("connected", () => shown?.tiles?.retry());
addEventListener("merged", show);
show();
