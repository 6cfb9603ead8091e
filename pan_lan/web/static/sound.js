// Every sound is a few notes, made here: [starts, lasts, from Hz, to Hz, wave, loudness].

const SOUNDS = {
  turn: [[0, 0.12, 660, 660, "sine", 0.2], [0.12, 0.22, 880, 880, "sine", 0.2]],
  flip: [[0, 0.08, 300, 900, "triangle", 0.15]],
  take: [[0, 0.1, 523, 523, "triangle", 0.2], [0.09, 0.18, 784, 784, "triangle", 0.2]],
  breath: [0, 0.2, 0.6, 0.8].map((start) => [start, 0.14, 150, 70, "triangle", 0.4]),
  click: [[0, 0.03, 2200, 900, "square", 0.12], [0.06, 0.03, 1500, 700, "square", 0.1]],
  pan: [[0, 0.12, 900, 60, "square", 0.35], [0.25, 0.6, 420, 140, "sawtooth", 0.1]],
  win: [523, 659, 784, 1047].map((hz, note) => [note * 0.12, 0.3, hz, hz, "triangle", 0.2]),
};
const BUZZES = { turn: [60, 60, 60], pan: [200] };
const MUTED = "pan-lan.muted";

const button = document.getElementById("sound");
// A wall is silent until someone asks for its sound.
const isWall = document.documentElement.classList.contains("wall");
let isMuted = isWall || document.cookie.includes(`${MUTED}=true`);
let audio;

button.setAttribute("aria-pressed", !isMuted);
button.addEventListener("click", () => {
  isMuted = !isMuted;
  button.setAttribute("aria-pressed", !isMuted);
  if (!isWall) document.cookie = `${MUTED}=${isMuted}; path=/; max-age=31536000; samesite=lax`;
});

// A browser allows sound once the page has been touched. Some count the tap at the door.
function wake() {
  if (isMuted && audio) audio.suspend();
  if (isMuted || !window.AudioContext) return;
  // Otherwise an iPhone's silent switch mutes the page, whatever its speaker button shows.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  audio = audio || new AudioContext();
  audio.resume().catch(() => {});
}
addEventListener("click", wake);
wake();

// An older iPhone obeys its silent switch, and the page cannot tell how that is set.
export function whenSoundMayBeSilenced(advise) {
  if (navigator.audioSession || !/iPhone|iPad/.test(navigator.userAgent)) return;
  button.addEventListener("click", () => isMuted || advise());
}

export function play(name) {
  if (isMuted) return;
  if (BUZZES[name] && navigator.vibrate) navigator.vibrate(BUZZES[name]);
  if (!audio || audio.state !== "running") return;
  for (const [starts, lasts, from, to, type, loudness] of SOUNDS[name] || []) {
    const [note, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + starts];
    note.type = type;
    note.frequency.setValueAtTime(from, at);
    note.frequency.exponentialRampToValueAtTime(to, at + lasts);
    volume.gain.setValueAtTime(loudness, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + lasts);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + lasts);
  }
}
