"use strict";
// Adds sorting, filtering, tooltips and trees to a page that can be read without them.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const copyOf = (id) => document.getElementById(id).content.cloneNode(true);
const dataRows = (body) => [...body.rows].filter((row) => !row.querySelector(".group"));

// Tables. Rows stay within their group, since groups are never pooled.

const collator = new Intl.Collator("en", { numeric: true });

function valueOf(cell) {
  const text = cell.dataset.value ?? cell.textContent;
  if (text === "") return null;
  return cell.classList.contains("t") || Number.isNaN(Number(text)) ? text : Number(text);
}

/** Orders two values in a direction, 1 or -1, with the unknown last either way. */
function compare(a, b, direction) {
  if (a === null || b === null) return (a === null) - (b === null);
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
}

function makeSortable(table) {
  const asGiven = [...table.tBodies].map((body) => [body, dataRows(body)]);
  const headings = all(table, "thead th");
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    const turns = heading.classList.contains("t") ? ["ascending", "descending"] : ["descending", "ascending"];
    button.addEventListener("click", () => {
      const order = turns[turns.indexOf(heading.getAttribute("aria-sort")) + 1];
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      if (order) heading.setAttribute("aria-sort", order);
      const direction = order === "ascending" ? 1 : -1;
      const byColumn = (a, b) => compare(valueOf(a.cells[column]), valueOf(b.cells[column]), direction);
      for (const [body, rows] of asGiven) body.append(...(order ? [...rows].sort(byColumn) : rows));
    });
  });
}

function makeFilterable(table) {
  const filter = copyOf("filter");
  const input = filter.querySelector("input");
  const status = filter.querySelector("output");
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const body of table.tBodies) {
      const rows = dataRows(body);
      const group = body.querySelector(".group")?.textContent ?? "";
      for (const row of rows) {
        const text = [group, ...[...row.cells].map((cell) => cell.textContent)].join(" ").toLowerCase();
        row.hidden = !words.every((word) => text.includes(word));
      }
      body.hidden = rows.every((row) => row.hidden);
    }
    const rows = [...table.tBodies].flatMap(dataRows);
    status.value = words.length ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows` : "";
  });
  table.parentElement.before(filter);
}

// Tooltips. A browser shows an SVG title late, and never on a tap or for the keyboard.

const tip = document.getElementById("tip");

function showTip(event) {
  const shape = event.target.closest?.(".plot a, .plot [aria-label]");
  tip.hidden = !shape;
  if (!shape) return;
  tip.textContent = shape.getAttribute("aria-label");
  const box = shape.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  tip.style.left = `${scrollX + Math.max(8, Math.min(room, box.left + (box.width - tip.offsetWidth) / 2))}px`;
  tip.style.top = `${scrollY + box.top - tip.offsetHeight - 8}px`;
}

// Trees. Each is markup that was escaped and gzipped when the page was made.

const dialog = document.querySelector("dialog");
const view = dialog.querySelector(".view");

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** Marks the calls to a callee, unfolds the way to them, and returns them. */
function mark(callee) {
  const calls = all(view, ".sites span").filter((name) => name.textContent === callee).map((name) => name.parentElement);
  for (const call of calls) {
    call.classList.add("marked");
    for (let fold = call.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
  return calls;
}

async function openEntry(entry) {
  const holder = entry.dataset.holder && document.getElementById(entry.dataset.holder);
  const tree = holder ? await unpack(holder.dataset.packed) : "";
  const [name, ...words] = entry.cloneNode(true).children;
  dialog.querySelector("h2").textContent = name.textContent;
  view.innerHTML = tree;
  view.prepend(...words);
  all(dialog, "[data-unfold]").forEach((button) => (button.hidden = !view.querySelector("details")));
  const [first] = mark(entry.dataset.marked);
  dialog.showModal();
  tip.hidden = true;
  view.scrollTop = 0;
  first?.scrollIntoView({ block: "nearest" });
}

const entryAt = (hash) => (/^#tree-\d+$/.test(hash) ? document.querySelector(hash) : null);

function onClick(event) {
  const entry = entryAt(event.target.closest("a")?.getAttribute("href"));
  if (entry) {
    event.preventDefault();
    openEntry(entry);
  } else if (event.target === dialog || event.target.matches("[data-close]")) {
    dialog.close();
  } else if (event.target.matches("[data-unfold]")) {
    all(view, "details").forEach((fold) => (fold.open = event.target.dataset.unfold === "yes"));
  }
}

for (const table of all(document, ".scroll table")) {
  makeSortable(table);
  makeFilterable(table);
}
for (const title of all(document, ".plot title")) {
  if (!title.closest("a")) title.parentElement.setAttribute("aria-label", title.textContent);
  title.remove();
}
// A line that broke after an option's dashes would read as another command.
for (const command of all(document, ".command code")) {
  const parts = command.textContent.split(/(--[a-z-]+)/);
  command.replaceChildren(...parts.map((text, i) => (i % 2 ? Object.assign(document.createElement("span"), { textContent: text }) : text)));
}
for (const type of ["pointerover", "focusin"]) document.addEventListener(type, showTip);
document.addEventListener("keydown", (event) => (tip.hidden ||= event.key === "Escape"));
document.addEventListener("click", onClick);
if (entryAt(location.hash)) openEntry(entryAt(location.hash));
