// Runs before the first paint, in any browser at all, so it uses nothing newer than ES5.

(function () {
  var root = document.documentElement;
  var isWall = /wall/.test(root.className);
  // Chromium 73 and Safari 12.1 have the first. Only the wall's layout can do without the second.
  var isRecent = Object.fromEntries && (isWall || CSS.supports("width", "min(1px, 1em)"));
  if (!isRecent) {
    root.className += " too-old";
  } else if (!root.dataset.theme) {
    // Until a theme is chosen, it is the system's.
    root.dataset.theme = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
  }
})();
