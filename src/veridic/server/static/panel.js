// The selected claim: its evidence, and the forms that reword it and overrule it.
import { coalesced, complain, fill, find, make } from "./dom.js";
import { settle, worstFirst } from "./outcomes.js";
import { rendered, request } from "./server.js";
import { saveEntries } from "./store.js";

const panel = find(".panel");
const shown = find(".panel .shown");

export const markOf = (entry) => document.getElementById(`claim-${entry.index + 1}-text`);

export class Panel {
  #entries;
  #changed;
  #signal;
  #current = null;
  #drawn = null;
  #isChosen = false;
  #draw = coalesced(() => this.#drawCurrent());

  constructor({ entries }, changed, signal) {
    this.#entries = entries;
    this.#changed = changed;
    this.#signal = signal;
    const on = (target, type, action) => target.addEventListener(type, action, { signal });
    on(find("#marked"), "click", (event) => {
      const mark = event.target.closest("a.claim");
      if (!mark) return;
      event.preventDefault();
      this.select(entries[mark.hash.split("-")[1] - 1]);
    });
    for (const step of panel.querySelectorAll("[data-step]")) on(step, "click", () => this.#step(Number(step.dataset.step)));
    on(find(".panel .close"), "click", () => this.#dismiss());
    on(panel, "keydown", ({ key }) => key === "Escape" && this.#dismiss());
    for (const type of ["focusin", "pointerdown"]) on(shown, type, () => (this.#isChosen = true));
    on(shown, "input", ({ target }) => this.#keepDraft(target.form));
    on(shown, "submit", (event) => this.#submit(event));
    panel.classList.remove("raised");
    shown.replaceChildren();
  }

  // Until the checker chooses a claim, the panel shows the worst so far.
  async follow() {
    const wanted = this.#isChosen ? this.#current : worstFirst(this.#entries)[0];
    if (wanted === this.#current) this.#locate();
    else if (wanted) await this.#show(wanted);
  }

  async redraw(entry) {
    if (entry === this.#current) await this.#draw();
  }

  async select(entry) {
    this.#isChosen = true;
    panel.classList.add("raised");
    const showing = this.#show(entry);
    panel.focus({ preventScroll: true });
    markOf(entry).scrollIntoView({ block: "nearest" });
    await showing;
  }

  #show(entry) {
    if (this.#current) markOf(this.#current).removeAttribute("aria-current");
    this.#current = entry;
    markOf(entry).setAttribute("aria-current", "true");
    panel.hidden = false;
    this.#locate();
    return this.#draw();
  }

  #locate() {
    const order = worstFirst(this.#entries);
    const place = order.indexOf(this.#current);
    find(".position").textContent = `${(place + 1).toLocaleString("en")} of ${order.length.toLocaleString("en")}, worst first`;
    // A disabled button would drop the keyboard's focus.
    for (const step of panel.querySelectorAll("[data-step]")) step.ariaDisabled = !order[place + Number(step.dataset.step)];
  }

  async #step(by) {
    const order = worstFirst(this.#entries);
    const next = order[order.indexOf(this.#current) + by];
    if (!next) return;
    this.#isChosen = true;
    markOf(next).scrollIntoView({ block: "nearest" });
    await this.#show(next);
  }

  #dismiss() {
    panel.classList.remove("raised");
    markOf(this.#current).focus();
  }

  async #drawCurrent() {
    const entry = this.#current;
    if (entry.waiting) {
      shown.replaceChildren(make("p", { className: "muted" }, "Not checked yet: ", make("q", {}, entry.result.claim)));
      return;
    }
    const selected = { number: entry.index + 1, written: markOf(entry).textContent, entry };
    const html = await rendered("claim", selected, this.#signal);
    if (entry !== this.#current) return;
    const hadFocus = shown.contains(document.activeElement);
    fill(shown, html);
    this.#drawn = entry;
    for (const [name, fields] of Object.entries(entry.drafts ?? {})) {
      const form = shown.querySelector(`#${name} form`);
      if (!form) continue;
      form.parentElement.open = true;
      for (const [field, value] of Object.entries(fields)) form.elements[field].value = value;
    }
    panel.scrollTop = 0;
    if (hadFocus) panel.focus({ preventScroll: true });
  }

  async #keepDraft(form) {
    const entry = this.#drawn;
    entry.drafts = { ...entry.drafts, [form.parentElement.id]: Object.fromEntries(new FormData(form)) };
    await saveEntries([entry]);
  }

  async #submit(event) {
    event.preventDefault();
    complain();
    const [entry, form] = [this.#drawn, event.target];
    const { claim, verdict, quote, note } = Object.fromEntries(new FormData(form));
    if (claim) {
      form.ariaBusy = true;
      const response = await request("POST", "v1/check", { claim, topic: entry.topic }).finally(() => (form.ariaBusy = false));
      const earlier = entry.drafts?.overrule?.note ?? entry.ruling?.note;
      settle(entry, await response.json());
      entry.drafts = earlier ? { overrule: { note: earlier } } : {}; // a note outlives the wording that it was about
    } else {
      entry.ruling = event.submitter?.name === "withdraw" ? null : { verdict, note, quote: quote === "none" ? null : Number(quote) };
      entry.waiting = false; // a result that is still on its way must not replace this
      delete entry.drafts?.overrule;
    }
    await this.#changed(entry);
  }
}
