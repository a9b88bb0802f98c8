// An uploaded map's picture. Leaflet's own tile layer blanks tiles with a data: address, which our policy forbids.

export const TILE = 512;

export const Tiles = L.GridLayer.extend({
  initialize(bounds, depth) {
    this.dense = Number(devicePixelRatio > 1.5); // such a screen gets the next zoom's tiles, at half their size
    L.setOptions(this, { bounds, tileSize: TILE >> this.dense, minZoom: -4, minNativeZoom: 0, maxNativeZoom: depth - this.dense });
  },

  createTile({ x, y, z }, done) {
    const tile = Object.assign(new Image(), { alt: "", spot: { x, y, z: z + this.dense } });
    tile.addEventListener("load", () => done(null, tile), { once: true });
    tile.src = L.Util.template(this.url, tile.spot);
    return tile;
  },

  /** The tiles that are shown stay until their replacements have come. */
  showFrom(url) {
    if (url === this.url) return;
    this.url = url;
    this.load(() => true);
  },

  retry() {
    this.load((tile) => tile.complete && !tile.naturalWidth);
  },

  load(wanted) {
    for (const tile of this.getContainer()?.querySelectorAll("img") ?? []) if (wanted(tile)) tile.src = L.Util.template(this.url, tile.spot);
  },
});
