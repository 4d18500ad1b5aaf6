// Keeps the boards on a page up to date, and connects again whenever the cabinet has been out of reach.
// It is plain ES5, since a television's browser may be old.
(function () {
  "use strict";
  var SILENCE_MS = 25000; // the server sends something every ten seconds
  var RETRY_MS = 1000;
  var MAX_RETRY_MS = 4000;
  var main = document.getElementById("panels");
  var version = main.getAttribute("data-version");
  var source, timer, retryMs = RETRY_MS;

  function rows(part) {
    return [].slice.call(part.querySelectorAll("li:not(.free)"));
  }

  // A row without its place, which changes whenever another comes in above it.
  function words(row) {
    return [].map.call(row.querySelectorAll("span, b, small, em"), function (cell) { return cell.textContent; }).join("\n");
  }

  function fill(part, html) {
    var before = rows(part).map(words);
    part.innerHTML = html; // the server has escaped every name and title in it
    var fresh = rows(part).filter(function (row) { return before.indexOf(words(row)) < 0; });
    fresh.forEach(function (row) { row.className += " fresh"; });
    setTimeout(function () { fresh.forEach(function (row) { row.classList.remove("fresh"); }); }, 8000);
    return fresh.length > 0;
  }

  function update(edition) {
    if (edition.stamp !== main.getAttribute("data-stamp")) {
      location.reload(); // another look, language or event
      return;
    }
    var next = main.firstElementChild, changed = [];
    edition.parts.forEach(function (entry) {
      var part = document.getElementById(entry[0]);
      if (!part) {
        part = document.createElement("div");
        part.id = entry[0];
        part.className = "slot";
      }
      if (part === next) next = next.nextElementSibling;
      else if (part.id !== "latest") main.insertBefore(part, next);
      if (entry[1] !== null && fill(part, entry[1])) changed.push(part);
    });
    while (next) {
      var gone = next;
      next = next.nextElementSibling;
      main.removeChild(gone);
    }
    version = edition.version;
    main.dispatchEvent(new CustomEvent("boards", { detail: changed }));
  }

  function disconnect() {
    clearTimeout(timer);
    if (source) source.close();
  }

  function heard() {
    document.body.className = "is-live";
    retryMs = RETRY_MS;
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  // The wait varies, so that a room full of phones does not come back in one instant.
  function lost() {
    disconnect();
    document.body.className = "is-offline";
    timer = setTimeout(connect, retryMs * (0.5 + Math.random() / 2));
    retryMs = Math.min(MAX_RETRY_MS, retryMs * 2);
  }

  function connect() {
    disconnect();
    if (document.hidden) return; // a phone in a pocket leaves its place to another
    timer = setTimeout(lost, SILENCE_MS);
    source = new EventSource("/events?seen=" + version);
    source.onerror = lost;
    source.addEventListener("ping", heard);
    source.onmessage = function (message) {
      heard();
      update(JSON.parse(message.data));
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
})();
