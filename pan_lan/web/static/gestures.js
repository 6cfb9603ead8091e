// Reports what is tapped or typed. A pick names the question that was in sight when it began.

import { dataOf, find, textOf } from "./find.js";

// For this long after a tap, the second half of a double tap lands on nothing.
const SETTLING = 400;
const SEARCH_EVERY = 100;
// Safari ends a composition before it reports the key that did so, but gives that key this code.
const COMPOSING = 229;

const serialInSight = () => Number(dataOf("#choices").serial);
const drafts = new Map();

// A line that was being typed is still there when its box opens again.
export function restoreDraft(input) {
  if (drafts.has(textOf("#prompt"))) input.value = drafts.get(textOf("#prompt"));
}

export function listen(send) {
  let touched, settling, searching;

  function report(gesture) {
    document.body.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => document.body.classList.remove("settling"), SETTLING);
    return send(gesture);
  }

  function pick(button, serial) {
    const [place, input] = [Number(button.dataset.place), find("#box input")];
    const text = input ? input.value : "";
    if (report({ type: "pick", serial, place, text })) drafts.delete(textOf("#prompt"));
  }

  addEventListener("pointerdown", () => (touched = serialInSight()));
  addEventListener("input", ({ target }) => {
    if (!target.matches(".search")) return drafts.set(textOf("#prompt"), target.value);
    // A held key repeats faster than the server allows.
    searching = searching || setTimeout(() => {
      searching = undefined;
      send({ type: "write", text: target.value });
    }, SEARCH_EVERY);
  });

  addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    const isByPointer = detail > 0;
    if (button && button.matches("#choices *")) pick(button, (isByPointer && touched) || serialInSight());
    else if (button && button.dataset.press) report({ type: "press", key: button.dataset.press });
    else if (target.matches("body:not(.settling) .veil")) report({ type: "escape" });
  });

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.isComposing || event.keyCode === COMPOSING) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isASlip = event.repeat || target.matches(".settling :not(input), .settling");
    if (key === "Enter" && isASlip) return event.preventDefault();
    if (event.repeat) return;
    if (key === "Escape") return report({ type: "escape" });
    let button;
    if (key === "Enter") {
      if (searching) return;
      if (!target.matches("button, a")) button = find("#choices .suggested");
    } else if (!target.matches("input")) {
      const scope = find("#box .dialog") || document;
      button = scope.querySelector(`[data-shortcut="${CSS.escape(key)}"]:enabled`);
    }
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}
