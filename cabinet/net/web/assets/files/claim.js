// A second tap would find the code used, and hide the answer to the first.
(function () {
  "use strict";
  var PATIENCE_MS = 8000;
  var button = document.querySelector("button");
  button.form.addEventListener("submit", function () {
    button.disabled = true;
    setTimeout(function () { button.disabled = false; }, PATIENCE_MS);
  });
})();
