// Shows the boards a few at a time, and goes straight to one that has a new score.
(function () {
  "use strict";
  var TURN_MS = 12000;
  var MAX_SIDE_BY_SIDE = 3;
  var main = document.getElementById("panels");
  var first = 0, timer;

  function slots() {
    return [].filter.call(main.children, function (slot) { return !slot.querySelector(".repeat"); });
  }

  function room() {
    return Math.min(slots().length, innerWidth > innerHeight ? MAX_SIDE_BY_SIDE : 1);
  }

  function show() {
    var all = slots(), count = room();
    first = Math.max(0, Math.min(first, all.length - count));
    var shown = all.slice(first, first + count);
    main.className = "of-" + count;
    [].forEach.call(main.children, function (slot) { slot.className = shown.indexOf(slot) < 0 ? "slot" : "slot shown"; });
  }

  function stay() {
    show();
    clearTimeout(timer);
    timer = setTimeout(turn, TURN_MS);
  }

  function turn() {
    first = first + room() < slots().length ? first + room() : 0;
    stay();
  }

  main.addEventListener("boards", function (event) {
    var all = slots();
    var places = event.detail.map(function (slot) { return all.indexOf(slot); }).filter(function (place) { return place >= 0; });
    if (!places.length) return show();
    if (!places.some(function (place) { return place >= first && place < first + room(); })) {
      first = places[0] - places[0] % room();
    }
    stay();
  });
  addEventListener("resize", show);
  stay();
})();
