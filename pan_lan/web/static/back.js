// The browser's Back button, and the gesture that does the same. The page stands one step into its
// own history, so that Back reaches this script first.

const GUARD = "pan-lan";

// `goBack` tells whether the game has dealt with it. If not, the browser leaves the page.
export function catchBack(goBack) {
  if (history.state !== GUARD) history.pushState(GUARD, "");
  addEventListener("popstate", () => {
    if (history.state === GUARD) return;
    // Chrome would skip a new step that was added with no tap, so the same one is used again.
    if (goBack()) history.forward();
    else history.back();
  });
}
