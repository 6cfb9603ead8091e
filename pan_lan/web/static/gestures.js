// Reports what is tapped or typed. A pick names the question that was in sight when it began.

// For this long after a tap, the second half of a double tap lands on nothing.
const SETTLING = 400;
const SEARCH_EVERY = 100;
// Safari ends a composition before it reports the key that did so, but gives that key this code.
const COMPOSING = 229;

const find = (selector) => document.querySelector(selector);
const serialInSight = () => Number(find("#choices")?.dataset.serial);
const drafts = new Map();

// A line that was being typed is still there when its box opens again.
export function restoreDraft(input) {
  input.value = drafts.get(find("#prompt").textContent) ?? input.value;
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
    const [place, text] = [Number(button.dataset.place), find("#box input")?.value ?? ""];
    if (report({ type: "pick", serial, place, text })) drafts.delete(find("#prompt")?.textContent);
  }

  addEventListener("pointerdown", () => (touched = serialInSight()));
  addEventListener("input", ({ target }) => {
    if (!target.matches(".search")) return drafts.set(find("#prompt").textContent, target.value);
    // A held key repeats faster than the server allows.
    searching ??= setTimeout(() => {
      searching = undefined;
      send({ type: "write", text: target.value });
    }, SEARCH_EVERY);
  });

  addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    const isByPointer = detail > 0;
    if (button?.matches("#choices *")) pick(button, (isByPointer && touched) || serialInSight());
    else if (button?.dataset.press) report({ type: "press", key: button.dataset.press });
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
      const scope = find("#box .dialog") ?? document;
      button = scope.querySelector(`[data-shortcut="${CSS.escape(key)}"]:enabled`);
    }
    if (button) event.preventDefault();
    button?.click();
  });
}
