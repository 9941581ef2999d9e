// Sorts and filters the whole of a table, of which a few rows are drawn. The URL keeps what the reader chose.
// A cell is [text, a number's value if that differs, link]. Rows stay within their group, since groups are never pooled.

const collator = new Intl.Collator("en", { numeric: true });

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Orders two cells in a direction, 1 or -1, with the unknown last either way. */
function compareCells([a, valueOfA], [b, valueOfB], isText, direction) {
  if (a === "" || b === "") return (a === "") - (b === "");
  return direction * (isText ? collator.compare(a, b) : Number(valueOfA || a) - Number(valueOfB || b));
}

/**
 * The tests that a filter stands for, each of a text and its column's heading. A word may be part of a longer one.
 * A number must be whole, and goes with the word before it: "tier 3" is found as it stands, or as a 3 under "Tier".
 */
function termsOf(filter) {
  const literal = (text) => text.replace(/[^\w\s]/g, "\\$&");
  const isNumber = (word) => /^-?\d+([.,]\d+)*%?$/.test(word);
  const words = filter.toLowerCase().split(/\s+/).map((word) => word.replace(/,$/, "")).filter(Boolean);
  return words.flatMap((word, i) => {
    if (!isNumber(word)) return isNumber(words[i + 1] ?? "") ? [] : [(text) => text.includes(word)];
    const before = i > 0 && !isNumber(words[i - 1]) ? words[i - 1] : "";
    const number = `(?<!\\d[.,]?)${literal(word)}(?![.,]?\\d)`;
    const [alone, phrase] = [new RegExp(number), new RegExp(`${literal(before)}[\\s=]*${number}`)];
    return [(text, heading) => phrase.test(text) || (heading.includes(before) && alone.test(text))];
  });
}

/** How many rows each group gets, if so many are dealt out in turn. */
function dealOut(groups, most) {
  const shares = groups.map(() => 0);
  for (let left = most, dealt = true; left > 0 && dealt; ) {
    dealt = false;
    groups.forEach(([, rows], i) => {
      if (left > 0 && shares[i] < rows.length) [shares[i], left, dealt] = [shares[i] + 1, left - 1, true];
    });
  }
  return shares;
}

/** The groups with the rows that pass a filter, in a column's order. A minus before its name means descending. */
function chosenRows(columns, groups, filter, sort) {
  const terms = termsOf(filter);
  const headings = columns.map(({ text }) => text.toLowerCase());
  const passes = (title, row) => terms.every((term) =>
    term(title.toLowerCase(), "") || headings.some((heading, i) => term(row[i][0].toLowerCase(), heading)));
  const chosen = groups.map(([title, rows]) => [title, rows.filter((row) => passes(title, row))]).filter(([, rows]) => rows.length);
  const by = columns.findIndex(({ name }) => name === sort.replace(/^-/, ""));
  if (by < 0) return chosen;
  const order = (a, b) => compareCells(a[by], b[by], columns[by].isText, sort.startsWith("-") ? -1 : 1);
  chosen.forEach(([, rows]) => rows.sort(order));
  return chosen.sort(([, a], [, b]) => order(a[0], b[0]));
}

function bodyOf(columns, title, rows, drawn) {
  const cell = ([text, , link], { isText }) =>
    element("td", { className: isText ? "t" : "" }, link ? element("a", { href: `#${link}` }, text) : text);
  const aside = drawn < rows.length ? [" ", element("small", {}, `${counted(drawn)} of ${counted(rows.length)}`)] : [];
  const heading = element("th", { className: "group", scope: "rowgroup", colSpan: columns.length }, element("span", {}, title, ...aside));
  return element("tbody", {}, ...(title ? [element("tr", {}, heading)] : []),
    ...rows.slice(0, drawn).map((row) => element("tr", {}, ...columns.map((column, i) => cell(row[i], column)))));
}

function makeInteractive(card) {
  const job = card.id.replace("table-", "");
  const [whole, table, filter, status, more, allColumns] =
    [".whole", "table", "[type=search]", "output", ".filter button", "[type=checkbox]"].map((selector) => card.querySelector(selector));
  const wanted = () => ["filter", "sort", "columns"].map((key) => address.get(`${key}.${job}`) ?? "");
  let content;
  let most = Number(whole.dataset.drawn);
  let shown = JSON.stringify([["", "", ""], most]);

  function drawHead(columns, sort) {
    const focused = document.activeElement.closest("thead") === table.tHead && document.activeElement.closest("th").title;
    table.tHead.rows[0].replaceChildren(...columns.map(({ name, text, isText }) => {
      const heading = element("th", { scope: "col", title: name, className: isText ? "t" : "" }, element("button", { type: "button" }, text));
      if (allColumns.checked) heading.append(element("code", {}, name));
      if (sort.replace(/^-/, "") === name) heading.setAttribute("aria-sort", sort === name ? "ascending" : "descending");
      return heading;
    }));
    all(table, "thead th").find((heading) => heading.title === focused)?.firstChild.focus({ preventScroll: true });
  }

  async function draw() {
    const state = () => JSON.stringify([wanted(), most]);
    if (state() === shown) return;
    card.open = true;
    card.setAttribute("aria-busy", "true");
    const [everyColumn, answering, groups] = await (content ??= unpack(whole.dataset.packed).then(JSON.parse));
    shown = state();
    const [words, sort, breadth] = wanted();
    if (filter.value !== words) filter.value = words;
    allColumns.checked = breadth === "all";
    const columns = allColumns.checked ? everyColumn : everyColumn.slice(0, answering);
    const chosen = chosenRows(columns, groups, words, sort);
    const shares = dealOut(chosen, most);
    drawHead(columns, sort);
    [...table.tBodies].forEach((body) => body.remove());
    table.append(...chosen.flatMap(([title, rows], i) => (shares[i] ? [bodyOf(columns, title, rows, shares[i])] : [])));
    const [held, matching] = [groups, chosen].map((some) => some.reduce((sum, [, rows]) => sum + rows.length, 0));
    more.hidden = matching <= most;
    status.value = (more.hidden ? "" : `Showing ${counted(most)} of `)
      + (words.trim() ? `${counted(matching)} match${matching === 1 ? "" : "es"} in ` : "") + `${counted(held)} row${held === 1 ? "" : "s"}`;
    card.removeAttribute("aria-busy");
  }

  function choose(key, value) {
    address.note({ [`${key}.${job}`]: value });
    table.parentElement.scrollTop = 0;
    draw();
  }

  for (const heading of all(table, "thead th")) heading.append(element("button", { type: "button" }, ...heading.childNodes));
  table.tHead.addEventListener("click", ({ target }) => {
    const heading = target.closest("th");
    const turns = heading.matches(".t") ? [heading.title, `-${heading.title}`] : [`-${heading.title}`, heading.title];
    choose("sort", turns[turns.indexOf(wanted()[1]) + 1]);
  });
  filter.addEventListener("input", () => choose("filter", filter.value));
  allColumns.addEventListener("change", () => choose("columns", allColumns.checked && "all"));
  more.addEventListener("click", () => {
    most *= 5;
    draw();
  });
  address.watch(draw);
}

all(document, "details.table").forEach(makeInteractive);
