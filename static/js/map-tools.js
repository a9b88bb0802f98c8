// The GM's tools. Each fills in and sends one of the page's ordinary forms, from taps on the map.
// What has been tapped is kept here until the server accepts it, so that neither a merge nor a lost signal loses it.

const INK = "#b5392a";
const BRUSH = 26; // its radius, in px
const LEAST_BRUSH = 128; // in units
const OVERHANG = 150; // the clouds are drawn about this far over what is clear

const formOf = (tool) => document.querySelector(`#tool-${tool} form`);
const latLng = ({ x, y }) => [y, x];
const moveButton = () => document.querySelector("[data-move]");

function fill(form, values) {
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.dispatchEvent(new Event("input", { bubbles: true }));
  form.setAttribute("data-dirty", "");
}

const send = (form) => form.matches(".htmx-request") || htmx.trigger(form, "submit");

class Tools {
  spot = null; // where the new pin goes
  road = []; // its first pin, and then its bends
  strokes = [];
  strokesSent = 0;
  does = "clear"; // what the brush does, which its form forgets each time that it is sent
  stroke = null; // the one under the finger
  moving = null; // the id of the pin

  constructor(map) {
    this.map = map;
    this.sketch = L.layerGroup().addTo(map.leaflet);
    map.leaflet.createPane("sketch").style.zIndex = 450;
    this.listening = new AbortController();
    const listen = (target, type, handle) => target.addEventListener(type, handle.bind(this), { capture: true, signal: this.listening.signal });
    listen(window, "toggle", this.toggled);
    listen(window, "change", ({ target }) => target.name === "does" && (this.does = target.value));
    listen(window, "click", this.clicked);
    listen(window, "accepted", this.accepted);
    listen(window, "connected", this.sendStrokes);
    listen(window, "htmx:responseError", this.answered);
    listen(map.element, "pointerdown", this.pressed);
    listen(window, "pointermove", this.dragged);
    listen(window, "pointerup", this.released);
    listen(window, "pointercancel", this.released);
  }

  get tool() {
    return this.moving ? "move" : document.querySelector("[data-tool][open]")?.dataset.tool;
  }

  remove() {
    this.listening.abort();
  }

  toggled({ target }) {
    if (!target.matches("details[data-tool]")) return;
    if (target.open) this.moving = null;
    // Older browsers do not close the other <details> of the same name.
    if (target.open) for (const other of document.querySelectorAll("details[data-tool]")) other.open = other === target;
    this.update();
  }

  clicked({ target }) {
    if (target.closest("[data-back]")) this.road.pop();
    else if (target.closest("[data-move]")) this.moving = this.moving ? null : this.map.chosen;
    else if (target.closest("#road-ends button")) formOf("road").elements.bends.value = "";
    else return;
    if (this.moving) this.map.frame.scrollIntoView({ block: "nearest" });
    this.update();
  }

  accepted({ target }) {
    if (target === formOf("pin")) this.spot = null;
    if (target === formOf("road")) {
      const { terrain } = target.elements; // the next road is likely to begin as this one ended
      if (terrain && this.terrain) fill(target, { terrain: this.terrain });
      this.road = [];
    }
    if (target === formOf("fog")) {
      target.elements.does.value = this.does;
      this.answered({ target });
    }
  }

  /** The server has answered for the strokes that were sent, so sending them again would not help. */
  answered({ target, detail }) {
    if (target !== formOf("fog") || detail?.xhr.status >= 429) return;
    this.strokes.splice(0, this.strokesSent);
    this.strokesSent = 0;
  }

  /** Returns whether a tool took the tap. */
  tapped(point, pin) {
    const tool = this.tool;
    if (tool === "pin") this.placePin(point);
    if (tool === "road") this.extendRoad(point, pin);
    if (tool === "move") this.movePin(point);
    this.update();
    return Boolean(tool);
  }

  shares({ x, y }) {
    return { x: ((100 * x) / this.map.width).toFixed(2), y: ((100 * y) / this.map.height).toFixed(2) };
  }

  placePin(point) {
    const form = formOf("pin");
    this.spot = point;
    fill(form, this.shares(point));
    // A page would tell the players of a place that the fog still hides.
    if (this.map.svg.querySelector(".map-cloud")?.isPointInFill(Object.assign(this.map.svg.createSVGPoint(), point))) form.elements.make_page.checked = false;
    form.elements.name.focus();
  }

  movePin(point) {
    const form = document.querySelector(".pin-form");
    this.moving = null;
    fill(form, this.shares(point));
    send(form);
  }

  extendRoad(point, pin) {
    const form = formOf("road");
    this.terrain = form.elements.terrain?.value ?? "";
    const [start, ...bends] = this.road;
    if (!start) return pin && this.road.push({ ...pin.at, id: pin.id });
    if (!pin) return this.road.push({ ...point, terrain: this.terrain });
    if (pin.id === start.id) return (this.road = []);
    fill(form, { start: start.id, end: pin.id, bends: bends.map(({ x, y, terrain }) => [x, y, encodeURIComponent(terrain)].join()).join(" ") });
    send(form);
  }

  pressed(event) {
    if (this.tool !== "fog" || event.button) return;
    const radius = Math.round(Math.max(BRUSH * this.map.unitsPerPixel, LEAST_BRUSH));
    // A second finger means a pinch.
    this.stroke = event.isPrimary ? { does: this.does, radius, points: [] } : null;
    this.dragged(event);
    this.draw();
  }

  dragged(event) {
    if (!this.stroke) return;
    const { points, radius } = this.stroke;
    const point = this.map.pointAt(this.map.leaflet.mouseEventToLatLng(event));
    if (points.length && point.distanceTo(points.at(-1)) < radius / 3) return;
    points.push(point);
    this.draw();
  }

  released({ type }) {
    if (!this.stroke) return;
    if (type === "pointerup") this.strokes.push(this.stroke);
    this.stroke = null;
    this.sendStrokes();
    this.draw();
  }

  sendStrokes() {
    const form = formOf("fog");
    if (!this.strokes.length || !form || form.matches(".htmx-request")) return;
    this.strokesSent = this.strokes.length;
    fill(form, { strokes: this.strokes.map(({ does, radius, points }) => [does, radius + (does === "clear") * OVERHANG, ...points.map(({ x, y }) => `${x},${y}`)].join(" ")).join(";") });
    send(form);
  }

  update() {
    const { element, leaflet, chosen } = this.map;
    if (this.moving !== chosen || !moveButton()) this.moving = null;
    const tool = this.tool;
    moveButton()?.setAttribute("aria-pressed", tool === "move");
    if (tool) element.dataset.using = tool;
    else delete element.dataset.using;
    leaflet.dragging[tool === "fog" ? "disable" : "enable"]();
    leaflet.doubleClickZoom[tool ? "disable" : "enable"]();
    this.draw();
  }

  draw() {
    const style = { pane: "sketch", color: INK, interactive: false };
    const dot = (point, radius) => L.circleMarker(latLng(point), { ...style, radius, fillColor: "#fffaf0", fillOpacity: 1 }).addTo(this.sketch);
    this.sketch.clearLayers();
    if (this.tool === "pin" && this.spot) dot(this.spot, 9);
    if (this.tool === "road") {
      L.polyline(this.road.map(latLng), { ...style, weight: 4 }).addTo(this.sketch);
      this.road.forEach((point, index) => dot(point, index ? 5 : 9));
    }
    for (const { does, radius, points } of [...this.strokes, this.stroke].filter(Boolean)) {
      const brush = { ...style, color: does === "clear" ? "#fff3b8" : "#6f6a70", opacity: 0.55, weight: (2 * radius) / this.map.unitsPerPixel };
      L.polyline([...points, points.at(-1).add([30, 0])].map(latLng), brush).addTo(this.sketch);
    }
  }
}

export const equip = (map) => document.getElementById("map-tools") && new Tools(map);
