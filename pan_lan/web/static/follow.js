// Going to the deputy's page, with the seat, once the evening is hosted there.

const ASK_EVERY = 1000;
const PATIENCE = 3000;

export class Follower {
  constructor(base) {
    this.base = base;
  }

  learn(next) {
    this.next = next.url ? next : null;
    if (next.is_due) this.go();
  }

  // Asking is also how the deputy counts this phone, and learns that it is not the one cut off.
  start() {
    this.timer = this.timer || setInterval(() => this.ask(), ASK_EVERY);
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
  }

  // It goes only on a yes: a phone that has merely lost the Wi-Fi must stay where it is.
  ask() {
    if (!this.next) return;
    const request = new AbortController();
    setTimeout(() => request.abort(), PATIENCE);
    const options = { method: "POST", body: this.next.ticket, signal: request.signal };
    fetch(this.target(), options).then(
      (answer) => answer.status === 200 && this.timer && this.go(),
      () => {},
    );
  }

  go() {
    if (!this.next) return;
    const target = this.target();
    target.searchParams.set("ticket", this.next.ticket);
    for (const cookie of document.cookie.split("; ").filter((each) => each.startsWith("pan-lan."))) {
      target.searchParams.set(...cookie.split("="));
    }
    this.next = null;
    location.replace(target);
  }

  target() {
    return new URL(`${this.base}/follow`, this.next.url);
  }
}
