// The shared screen: it keeps up to date, fits what it shows, fills the display on a tap, and stays awake.
// A television's browser is seldom updated, so this is ES5 and imports nothing.
(function () {
  "use strict";

  var POLL_MS = 1500;
  var TIMEOUT_MS = 10000;
  var HINT_MS = 8000;
  var LEGIBLE = 0.7; // the zoom under which a board becomes a crowd, and a long result is cut instead
  var root = document.documentElement;
  var shownTag = "";

  function byId(id) {
    return document.getElementById(id);
  }

  function all(within, selector) {
    return Array.prototype.slice.call(within.querySelectorAll(selector));
  }

  function ignore() {}

  /** Sets the largest zoom in a range at which something fits, or else the smallest. Says whether it does. */
  function zoomToFit(property, from, to, fits) {
    for (var zoom = from; ; zoom = Math.max(zoom * 0.93, to)) {
      root.style.setProperty(property, zoom);
      if (fits()) return true;
      if (zoom === to) return false;
    }
  }

  function fit() {
    var stage = byId("stage");
    var results = byId("results");
    if (!stage) return; // the link has been revoked
    function staged() {
      return stage.scrollHeight <= stage.clientHeight + 1;
    }
    root.classList.remove("crowded");
    if (!zoomToFit("--stage", stage.querySelector(".route") ? 1 : 1.2, LEGIBLE, staged)) {
      root.classList.add("crowded");
      zoomToFit("--stage", 1, 0.2, staged);
    }
    var text = document.querySelector("#shown .prose");
    if (text) {
      zoomToFit("--shown", 1, 0.4, function () {
        return text.parentNode.scrollHeight <= text.parentNode.clientHeight + 1;
      });
    }
    zoomToFit("--results", 1, LEGIBLE, function () {
      return results.querySelector("li").getBoundingClientRect().height <= results.clientHeight * 0.94;
    });
  }

  /** Tells a screen reader of the events that this screen does not show yet, oldest first. */
  function announce(page) {
    var news = all(page, ".event").filter(function (event) {
      return !document.querySelector('.event[data-key="' + event.getAttribute("data-key") + '"]');
    });
    if (news.length) byId("spoken").textContent = news.reverse().map(function (event) { return event.textContent; }).join(" ");
  }

  function show(page) {
    // Andanzas has been upgraded, and the page needs its new styles and script.
    if (page.querySelector("script").src !== document.querySelector("script").src) return location.reload();
    announce(page);
    root.lang = page.documentElement.lang;
    document.title = page.title;
    // A part that has not changed is left alone, or its dice would tumble again.
    all(document, "#live > *, [data-words]").forEach(function (part) {
      var fresh = page.getElementById(part.id).innerHTML;
      if (part.innerHTML !== fresh) part.innerHTML = fresh;
    });
    fit();
    document.body.dispatchEvent(new CustomEvent("merged", { bubbles: true }));
  }

  function poll() {
    if (document.hidden) return setTimeout(poll, POLL_MS);
    var request = new XMLHttpRequest();
    request.open("GET", location.pathname);
    request.timeout = TIMEOUT_MS;
    request.setRequestHeader("Accept-Language", root.lang); // a revoked link has no language of its own
    if (shownTag) request.setRequestHeader("If-None-Match", shownTag);
    request.onloadend = function () {
      var page = request.responseText && new DOMParser().parseFromString(request.responseText, "text/html");
      if (page && page.getElementById("revoked")) {
        document.title = page.title;
        document.body.innerHTML = page.body.innerHTML;
        return;
      }
      setTimeout(poll, POLL_MS);
      var fresh = page && page.getElementById("live");
      byId("offline").hidden = Boolean(fresh) || request.status === 304;
      if (fresh) {
        show(page);
        shownTag = request.getResponseHeader("ETag");
      }
    };
    request.send();
  }

  // Browsers grant this only over HTTPS or on localhost, and take it back whenever the page is hidden.
  function stayAwake() {
    if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(ignore);
  }

  function toggleFullScreen() {
    hint.hidden = true;
    stayAwake(); // Safari waits for a gesture
    (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()).catch(ignore);
  }

  setTimeout(poll, POLL_MS);
  fit();
  addEventListener("load", fit);
  // A picture that came later may need room. Those of the board have theirs already, and there may be dozens.
  document.addEventListener("load", function (event) {
    if (!byId("board") || !byId("board").contains(event.target)) fit();
  }, true);
  addEventListener("resize", fit);
  if (document.fonts) document.fonts.ready.then(fit);
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);

  var hint = byId("full-screen");
  if (document.fullscreenEnabled) {
    addEventListener("click", toggleFullScreen);
    addEventListener("keydown", function (event) {
      if (event.key === "Enter") toggleFullScreen();
    });
    hint.hidden = false;
    setTimeout(function () {
      hint.hidden = true;
    }, HINT_MS);
  }
})();
