// The socket to the web server, opened again for as long as the page wants it.

// The server sends something every two seconds. A dead link can take minutes to say that it is.
const SILENCE = 7000;
const RETRY = 1000;
const PATIENCE = 3000;
// Once this many sockets in a row have failed while the server answers, something is in their way.
const BLOCKED_AFTER = 3;

export class Link {
  constructor(path, onFrame, onLoss) {
    Object.assign(this, { path, onFrame, onLoss, failures: 0 });
    const hurry = () => this.isWaiting && !document.hidden && this.probe();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  get isWaiting() {
    return this.isWanted && !this.socket;
  }

  get isBlocked() {
    return this.failures > BLOCKED_AFTER;
  }

  open() {
    this.close();
    this.isWanted = true;
    const theme = document.documentElement.dataset.theme;
    const origin = location.origin.replace("http", "ws");
    this.socket = new WebSocket(`${origin}${this.path}?theme=${theme}`);
    this.socket.onclose = () => this.lose();
    this.socket.onmessage = ({ data }) => {
      this.failures = 0;
      this.after(SILENCE, () => this.lose());
      const frame = JSON.parse(data);
      if (frame.ping) this.send({ type: "pong" });
      this.onFrame(frame);
    };
    this.after(SILENCE, () => this.lose());
  }

  close() {
    this.isWanted = false;
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }

  // Nothing is kept for later: by then it would answer another question.
  send(gesture) {
    const isOpen = Boolean(this.socket) && this.socket.readyState === WebSocket.OPEN;
    if (isOpen) this.socket.send(JSON.stringify(gesture));
    return isOpen;
  }

  reopenIn(delay) {
    this.close();
    this.isWanted = true;
    this.after(delay, () => this.probe());
  }

  lose() {
    this.failures += 1;
    this.reopenIn(RETRY);
    this.onLoss();
  }

  // Each socket that fails makes Firefox hold the next one back for longer, up to a minute. So no
  // socket is tried until the server has answered a plain request.
  probe() {
    this.after(RETRY, () => this.probe());
    const request = new AbortController();
    setTimeout(() => request.abort(), PATIENCE);
    fetch(location.pathname, { method: "HEAD", signal: request.signal }).then(
      (answer) => {
        if (!this.isWaiting) return;
        // Another evening may be at this address by now, to which our ticket is no good.
        if (answer.headers.get("Pan-Page") !== "door") return this.open();
        this.close();
        location.reload();
      },
      () => {
        const wasBlocked = this.isBlocked;
        this.failures = 0;
        if (wasBlocked && this.isWaiting) this.onLoss();
      },
    );
  }

  after(delay, act) {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, delay);
  }
}
