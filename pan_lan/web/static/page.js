// Shows each frame that the server sends. The page has no rule and no word of its own.
// These scripts run in Chromium 77, as in many televisions, so they are written in ES2019.

import { catchBack } from "./back.js";
import { byId, dataOf, find, textOf } from "./find.js";
import { Follower } from "./follow.js";
import { listen, restoreDraft } from "./gestures.js";
import { pictureOf } from "./keepsake.js";
import { Link } from "./link.js";
import { LostHost } from "./lost.js";
import { morph } from "./morph.js";
import { play, whenSoundMayBeSilenced } from "./sound.js";
import { showTheTurn, takeTurns } from "./turns.js";

const TOAST = { news: 4000, warning: 6000, lasting: 20000, said: 3500 };
const MOST_SAID = 2;
const WALL_RETRY = 10000;

const root = document.documentElement;
const isWall = root.classList.contains("wall");
const base = isWall ? "/wall" : "";
const follower = new Follower(base);
const lostHost = new LostHost(byId("lost"), () => byId("lost").focus());
const link = new Link(`${base}/socket`, show, () => {
  follower.start();
  if (link.isBlocked) {
    lostHost.stop();
    return say(labels.blocked || byId("link").dataset.blocked);
  }
  say((follower.next && follower.next.while_offline) || offline);
  // The podium needs no host, and says more than the last standings would.
  if (!find(".podium, #ending")) lostHost.start();
});

let labels = {};
let offline = byId("link").dataset.offline;
let look, cue, opener, results;

function show(frame) {
  if (isWall && byId("ending") && !frame.ending) return location.reload();
  follower.stop();
  lostHost.stop();
  if (frame.to_the_door) return goToTheDoor();
  if (frame.next_page) follower.learn(frame.next_page);
  if (frame.labels) relabel(frame.labels);
  if (frame.look) dress(frame.look);
  if (frame.regions) draw(frame.regions);
  if (frame.results) pictureOf(frame.results).then(offerToKeep);
  if (frame.bell) play("turn");
  if (frame.toasts) frame.toasts.forEach(toast);
  say(frame.closed === "for-now" ? (offline = labels.closed) : "");
  if (frame.closed === "for-good") finish();
  if (frame.ending) end(frame.ending);
  if (results) offerToKeep(results);
}

function offerToKeep(picture) {
  results = picture;
  root.classList.add("has-results");
  for (const keep of document.querySelectorAll(".keep")) keep.href = picture;
}

function draw(regions) {
  const [dialog, body] = [find(".dialog"), byId("stage").firstElementChild];
  const focused = document.activeElement;
  for (const [id, html] of Object.entries(regions)) morph(byId(id), html);
  if ("stage" in regions) lostHost.remember(byId("stage").querySelector(".ranks"));
  showTheTurn();
  // The choices are as tall as their words need, and notices must stay above them.
  root.style.setProperty("--dock", `${innerHeight - byId("dock").getBoundingClientRect().top}px`);
  if (byId("stage").firstElementChild !== body) find("main").scrollTop = 0;
  moveFocus(dialog, find(".dialog"));
  keepFocus(focused);
  write(byId("announcement"), textOf("[data-announce]"));
  const heard = cue;
  cue = dataOf("[data-cue]").cue;
  if (cue !== heard) play(cue);
}

// Into a box as it opens, and back to what opened it.
function moveFocus(before, dialog) {
  if (dialog && !before) opener = document.activeElement;
  byId("table").inert = Boolean(dialog);
  root.classList.toggle("boxed", Boolean(dialog));
  const input = find(".dialog input:not(.search)");
  if (input && dialog !== before) restoreDraft(input);
  if (dialog && !dialog.contains(document.activeElement)) (input || dialog).focus();
  if (before && !dialog && opener) opener.focus({ preventScroll: true });
}

// A choice that is gone leaves the focus among the choices, and not at the top of the page.
function keepFocus(focused) {
  const isLost = document.activeElement === document.body || document.activeElement.disabled;
  if (!isLost || focused === document.body) return;
  (focused.isConnected && !focused.disabled ? focused : byId("dock")).focus({ preventScroll: true });
}

// A screen reader says a text again whenever it is set.
function write(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

// What changes after the first frame was chosen, and is kept for the next visit.
function dress(wanted) {
  for (const [name, value] of Object.entries(wanted)) {
    if (look && look[name] !== value) {
      document.cookie = `pan-lan.${name}=${value}; path=/; max-age=31536000; samesite=lax`;
    }
  }
  look = wanted;
  root.lang = look.language;
  root.dataset.theme = look.theme;
  root.dataset.still = look.reduced_motion;
}

function relabel(words) {
  labels = words;
  offline = isWall ? labels.wall_offline : labels.offline;
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", labels[element.dataset.label]);
  }
  for (const element of document.querySelectorAll("[data-text]")) write(element, labels[element.dataset.text]);
}

function say(words) {
  const banner = byId("link");
  write(banner, words);
  banner.hidden = !words;
  root.classList.toggle("offline", Boolean(words));
}

function toast({ text, kind, speaker }) {
  const note = Object.assign(document.createElement("p"), { textContent: text, className: kind });
  if (speaker) note.prepend(Object.assign(document.createElement("bdi"), { textContent: speaker }), " ");
  byId("news").append(note);
  for (const old of [...byId("news").querySelectorAll(".said")].slice(0, -MOST_SAID)) old.remove();
  setTimeout(() => note.remove(), TOAST[kind]);
}

// The server has stopped with the evening, so no button would do anything.
function finish() {
  root.classList.add("finished");
  draw({ box: "", question: "", shortcuts: "" });
  offline = "";
  if (!isWall) link.close();
}

function goToTheDoor() {
  link.close();
  location.replace(`${base}/door`);
}

function end(html) {
  morph(byId("box"), html);
  byId("table").hidden = true;
  byId("ending").focus();
  const again = find("[data-again]");
  const needsTheDoor = Boolean(dataOf("[data-again]").again);
  if (again) again.href = needsTheDoor ? `${base}/${again.dataset.again}` : location.pathname;
  // Nobody is there to touch a wall, so it tries again by itself.
  if (isWall && !needsTheDoor) link.reopenIn(WALL_RETRY);
  else link.close();
}

// During a short outage nobody can be asked, so Back does nothing.
function goBack() {
  const mayComeBack = link.isWanted && !link.isBlocked && !root.classList.contains("lost");
  return link.send({ type: "back" }) || mayComeBack;
}

if (isWall) {
  takeTurns();
} else {
  listen((gesture) => link.send(gesture));
  catchBack(goBack);
  whenSoundMayBeSilenced(() => toast({ text: labels.silent_switch, kind: "warning" }));
}
link.open();
