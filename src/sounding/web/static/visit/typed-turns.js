// Typed turns are sent one after another, so the next can be typed while the last is being read.
// What is not yet sent survives a reload. It is kept in this tab, and only until the visit's page loads again.

import { call, submitting } from "../forms.js";
import { refreshAll } from "../live.js";

// A turn is usually read well within this time, and a notice that came and went with each would distract.
const SLOW_MS = 3000;
const unread = document.getElementById("unread");

export class TypedTurns {
  #waiting = [];
  #sending = Promise.resolve();

  constructor(address, form) {
    this.address = address;
    this.form = form;
    this.#putBack();
    addEventListener("pagehide", () => this.#keep());
  }

  get hasWords() {
    return this.#waiting.length > 0 || this.form.elements.text.value.trim() !== "";
  }

  takeFromForm() {
    const { text, role } = this.form.elements;
    if (text.value.trim()) {
      this.#waiting.push({ text: text.value, role: role.value, request_id: crypto.randomUUID() });
      text.value = "";
      role.value = role.value === "interviewer" ? "patient" : "interviewer";
    }
    this.#send();
  }

  async allSent() {
    await this.#sending;
    return !this.hasWords;
  }

  forget() {
    this.#waiting = [];
    this.form.reset();
  }

  #keep() {
    const { text, role } = this.form.elements;
    const kept = { waiting: this.#waiting, text: text.value, role: role.value };
    if (this.hasWords) sessionStorage.setItem(this.address, JSON.stringify(kept));
    else sessionStorage.removeItem(this.address);
  }

  #putBack() {
    const kept = JSON.parse(sessionStorage.getItem(this.address));
    sessionStorage.removeItem(this.address);
    if (!kept) return;
    const { text, role } = this.form.elements;
    text.value = kept.text;
    role.value = kept.role;
    this.#waiting = kept.waiting;
    this.#send();
  }

  #send() {
    this.#sending = this.#sending.then(() => submitting(this.form, () => this.#sendWaiting()));
  }

  async #sendWaiting() {
    while (this.#waiting.length) {
      const slow = setInterval(() => this.#sayHowFarBehind(), SLOW_MS);
      try {
        await call("POST", `${this.address}/text`, this.#waiting[0]);
      } catch (refusal) {
        throw this.#afterRefusal(refusal);
      } finally {
        clearInterval(slow);
        unread.hidden = true;
      }
      this.#waiting.shift();
      await refreshAll();
    }
  }

  #sayHowFarBehind() {
    const count = this.#waiting.length;
    unread.textContent = `The guide is ${count} typed ${count === 1 ? "entry" : "entries"} behind. Nothing will be skipped.`;
    unread.hidden = false;
  }

  // Text that needs changing goes back into the box. Any other keeps its id, so it counts once if it did arrive.
  #afterRefusal(refusal) {
    if ([404, 409, 413, 422].includes(refusal.status)) {
      const { text, role } = this.form.elements;
      const refused = this.#waiting.shift();
      text.value = `${refused.text}\n${text.value}`.trim();
      role.value = refused.role;
      return refusal;
    }
    setTimeout(() => this.#send(), 3000);
    return new Error(`${refusal.status ? refusal.message : "Sounding cannot be reached."} What you typed is kept, and will be sent.`);
  }
}
