// Adds sorting, filtering and tooltips to a page that can be read without them.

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
