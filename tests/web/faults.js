// What is too small on this page, or out of reach. Nobody can scroll a wall, so there all must fit.
() => {
  const faults = [];
  const isWall = document.documentElement.classList.contains("wall");
  const smallestText = isWall ? innerHeight / 42 : 16;
  const note = (what, element) => faults.push(`${what}: ${element.outerHTML.slice(0, 90)}`);
  const hasText = (element) => [...element.childNodes].some((node) => node.data && node.data.trim());

  if (document.documentElement.scrollWidth > innerWidth) faults.push("it scrolls sideways");
  for (const element of document.querySelectorAll("body *")) {
    if (element.matches("svg *, .sprites, .unseen, .confetti *")) continue;
    const box = element.getBoundingClientRect();
    const style = getComputedStyle(element);
    if (!box.width || !box.height) continue;
    if (box.left < -1 || box.right > innerWidth + 1) note("off the side", element);
    if (hasText(element) && parseFloat(style.fontSize) < smallestText) note("small text", element);
    if (element.matches("button, a, input") && Math.min(box.width, box.height) < 44) {
      note("small target", element);
    }
    const holdsAll = isWall && element.matches("main, .felt, .tables li, .side, #dock, .players");
    if (holdsAll && element.scrollHeight > element.clientHeight + 2) note("cut off", element);
    const isAName = isWall && element.matches("bdi, #caption p") && style.display !== "inline";
    if (isAName && element.scrollWidth > element.clientWidth + 1) note("cut short", element);
    if (element.matches("button") && element.scrollWidth > element.clientWidth + 1) note("spills", element);
    const isPinned = document.documentElement.scrollHeight <= innerHeight;
    if (element.matches("nav button") && isPinned && box.bottom > innerHeight + 1) note("below", element);
  }
  if (isWall) return faults;

  // With no scrolling, the question in front is in sight, and so are its first choices.
  const isInSight = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return bottom === top || (isOnTop(top + 3) && isOnTop(bottom - 3));
  };
  const isBoxed = document.querySelector(".dialog");
  const asked = isBoxed ? "#prompt, .dialog input, .dialog button:first-child" : "#caption p, #question button:nth-child(-n + 4)";
  const isRoomy = innerHeight >= 45 * parseFloat(getComputedStyle(document.body).fontSize);
  const table = isRoomy && !isBoxed ? ", .players li, .GameDisplay .felt:not(.ranking)" : "";
  for (const element of document.querySelectorAll(asked + table)) {
    if (!isInSight(element)) note("out of sight", element);
  }
  return faults;
}
