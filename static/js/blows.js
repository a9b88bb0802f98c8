// Shows a hit, a miss, a heal or a fall on the figure that it happened to, once, as the page is brought up to date.
// It knows only what the board says. The television runs it too, so it is ES5 and imports nothing.
(function () {
  "use strict";

  var SHOWN_MS = 1900;
  var WOUNDS = ["unhurt", "hurt", "badly_hurt", "defeated"];
  var told = {};
  var last = look();

  function all(selector) {
    return Array.prototype.slice.call(document.querySelectorAll(selector));
  }

  /** How each figure stands now, and the blows of the log that have not been shown. */
  function look() {
    var board = document.getElementById("board");
    var seen = { fight: board && board.getAttribute("data-fight"), miss: board && board.getAttribute("data-miss"), figures: {} };
    all("#board [data-token]").forEach(function (element) {
      seen.figures[element.getAttribute("data-token")] = {
        element: element,
        hp: parseInt(element.lastElementChild.getAttribute("data-hp"), 10),
        wounds: WOUNDS.indexOf(element.getAttribute("data-wounds")),
        fallen: element.classList.contains("fallen"),
        damage: 0
      };
    });
    all("#board [data-blow]").forEach(function (blow) {
      var figure = seen.figures[blow.getAttribute("data-on")];
      if (told[blow.getAttribute("data-key")]) return;
      told[blow.getAttribute("data-key")] = true;
      if (figure.blow !== "hit") figure.blow = blow.getAttribute("data-blow");
      figure.damage += Number(blow.getAttribute("data-damage"));
    });
    return seen;
  }

  function whatHappened(before, now) {
    var gained = now.hp - before.hp || -now.damage;
    var worse = before.wounds < 0 || now.wounds < 0 ? 0 : now.wounds - before.wounds;
    var text = gained ? (gained > 0 ? "+" : "\u2212") + Math.abs(gained) : "";
    if (now.fallen && !before.fallen) return { kind: "fall", text: text };
    if (gained > 0 || (before.fallen && !now.fallen) || (!gained && worse < 0)) return { kind: "heal", text: text };
    return { kind: gained < 0 || worse > 0 ? "hit" : now.blow, text: text };
  }

  function show(element, kind, text) {
    var mark = document.createElement("span");
    mark.className = "impact";
    mark.setAttribute("data-kind", kind);
    mark.setAttribute("data-client", "");
    mark.setAttribute("aria-hidden", "true"); // the log says it in words
    mark.setAttribute("data-text", text);
    element.insertBefore(mark, element.firstChild);
    setTimeout(function () {
      mark.remove();
    }, SHOWN_MS);
  }

  addEventListener("merged", function () {
    var before = last;
    last = look();
    if (last.fight !== before.fight || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    Object.keys(last.figures).forEach(function (id) {
      var what = before.figures[id] && whatHappened(before.figures[id], last.figures[id]);
      if (what && what.kind) show(last.figures[id].element, what.kind, what.kind === "miss" ? last.miss : what.text);
    });
  });
})();
