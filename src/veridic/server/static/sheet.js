// A text being checked: its marks, its tally and its exports. Claims that were left waiting go on after a reload.
import { titleOf } from "./compose.js";
import { coalesced, complain, counted, fill, find, make, say } from "./dom.js";
import { OUTCOMES, outcomeOf, settle, worstFirst } from "./outcomes.js";
import { markOf, Panel } from "./panel.js";
import { rendered, request, rowsOf } from "./server.js";
import * as store from "./store.js";

const CLAIMS_A_REQUEST = 1000;
const view = find("#sheet-view");
const status = find("#sheet-status");

function paint(entry) {
  const mark = markOf(entry);
  const { name, sign } = OUTCOMES.get(outcomeOf(entry));
  mark.className = `claim ${outcomeOf(entry)}`;
  mark.title = entry.ruling ? `${name}, by your verdict` : name;
  mark.dataset.tag = `${sign}${entry.index + 1}${entry.ruling ? "*" : ""}`;
}

async function showTally({ entries }, signal) {
  const counts = {};
  for (const outcome of entries.map(outcomeOf)) counts[outcome] = (counts[outcome] ?? 0) + 1;
  fill(find("#tally"), await rendered("tally", counts, signal));
  view.classList.toggle("unfinished", "waiting" in counts);
}

async function checkWaiting({ entries }, changed, signal) {
  const left = () => entries.filter((entry) => entry.waiting);
  const total = entries.length;
  let done = total - left().length;
  const progress = () => say(status, `Checked ${done.toLocaleString("en")} of ${counted(total, "claim")}…`, done, total);
  try {
    for (let due = left(); due.length; due = left()) {
      progress();
      const claims = due.slice(0, CLAIMS_A_REQUEST).map(({ result, topic }) => ({ claim: result.claim, topic }));
      for await (const result of rowsOf(await request("POST", "v1/claims", { claims }, signal))) {
        const entry = due[result.id - 1];
        done += 1;
        progress();
        if (!entry.waiting) continue; // it was reworded meanwhile
        settle(entry, result);
        changed(entry);
      }
    }
    say(status);
  } catch (error) {
    if (!signal.aborted) say(status, `Stopped with ${counted(left().length, "claim")} unchecked. Press Check again to go on.`);
    throw error;
  }
}

function download(blob, name) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function exportCorrections() {
  const ruled = (await store.everything("entries")).filter((entry) => entry.ruling);
  if (!ruled.length) throw new Error("There are no corrections yet. Select a claim, and overrule its verdict.");
  const lines = await rendered("corrections", ruled);
  const count = lines.split("\n").length - 1;
  if (count) download(new Blob([lines]), "corrections.jsonl");
  const rest = count < ruled.length ? ` ${counted(ruled.length - count, "verdict")} left out: training needs the sentence that decides a claim.` : "";
  say(status, `${counted(count, "correction")} exported.${rest}`);
}

async function exportAs(format, sheet) {
  find("#export").open = false;
  find("#export summary").focus();
  if (format === "corrections") return exportCorrections();
  download(await (await request("POST", `page/show/report/${format}`, sheet)).blob(), `fact-check.${format}`);
}

export async function showSheet(id, signal) {
  for (const part of ["#tally", "#marked", "#sheet-view h1"]) find(part).replaceChildren();
  find(".panel").hidden = true;
  const sheet = await store.loadSheet(id);
  if (!sheet) return location.replace("#check");
  const { entries, report } = sheet;
  const isBare = entries.length === 1 && entries[0].importance === null;
  view.classList.toggle("bare", isBare);
  find("#sheet-view h1").textContent = isBare ? "One claim" : titleOf(report);
  say(status, "Opening…", 0);
  fill(find("#marked"), await rendered("text", sheet, signal).finally(() => say(status)));
  entries.forEach(paint);

  const refresh = coalesced(() => Promise.all([showTally(sheet, signal), panel.follow()]));
  const changed = async (entry) => {
    await store.saveEntries([entry]);
    if (signal.aborted) return;
    paint(entry);
    await Promise.all([refresh(), panel.redraw(entry)]);
  };
  const panel = new Panel(sheet, changed, signal);
  const check = coalesced(() => checkWaiting(sheet, changed, signal));
  const on = (selector, action) => find(selector).addEventListener("click", action, { signal });
  on("#export div", ({ target }) => target.closest("button") && exportAs(target.closest("button").value, sheet));
  on("#tally", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    const first = worstFirst(entries).find((entry) => link.hash === `#${outcomeOf(entry)}-first`);
    if (first) panel.select(first);
  });
  on("#recheck", async () => {
    complain();
    const again = entries.some((entry) => entry.waiting) ? [] : entries.filter((entry) => !entry.ruling);
    for (const entry of again) paint(Object.assign(entry, { waiting: true }));
    await store.saveEntries(again);
    await check();
  });
  await Promise.all([refresh(), check()]);
}

document.addEventListener("click", ({ target }) => target.closest("#export") || (find("#export").open = false));
find("#export").addEventListener("keydown", ({ key }) => key === "Escape" && (find("#export").open = false));
