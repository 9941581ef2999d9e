"use strict";
// Search, the methods' pages, their trees and their URLs, on the demo's report.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { fileURLToPath } = require("node:url");
const { gunzipSync, gzipSync } = require("node:zlib");
const { PHONE, printed, shoot, texts, urlOf, visit } = require("./rig.js");

const PUT = "java.util.HashMap::putVal";
const HOSTILE = `</script><img src=x onerror="alert(1)">&q=#'%41 +$(id)`;

const [{ run }] = sql("SELECT run_id AS run FROM runs WHERE labels['target'] = 'javac'");
const PUT_PAGE = `#method=${PUT}&run=${run}`;

function sql(query) {
  return JSON.parse(printed(`jitlake sql --format json "${query}"`));
}

/** Waits until an element has a text. */
const shows = (page, selector, text) =>
  page.waitForFunction((s, t) => document.querySelector(s)?.textContent.includes(t), {}, selector, text);

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
const keysOf = async (page) => Object.fromEntries(new URLSearchParams(await page.evaluate(() => location.hash.slice(1))));
const back = (page) => page.evaluate(() => history.back());
const squeezed = (text) => text.replace(/\s+/g, " ").trim();

async function find(page, query) {
  await page.keyboard.press("/");
  await page.keyboard.type(query);
  await shows(page, ".results h1", `“${query}”`);
}

/** Follows a method's link, and checks that the page is that of the name in its tip, or else in its text. */
async function follow(page, link) {
  const name = await link.evaluate((a) => (a.title || a.textContent).split(/:? /)[0]);
  await link.click();
  await page.waitForFunction((wanted) => document.querySelector(".method h1")?.textContent === wanted, {}, name);
}

const overloadsOfAppend = sql("SELECT DISTINCT signature FROM methods WHERE full_name = 'java.lang.StringBuilder::append'").length;

visit("search counts, ranks exact names first, and works by keyboard", {}, async (page) => {
  await find(page, "java.lang.StringBuilder.append(");
  assert.match(await textOf(page, ".results h1"), new RegExp(`^${overloadsOfAppend} methods match`));
  assert.equal(new Set(await texts(page, ".result code")).size, overloadsOfAppend);

  await page.keyboard.press("Escape");
  await page.waitForSelector("header.overview", { visible: true });
  await page.$eval("#search", (input) => input.blur());
  await find(page, "hashmap::put");
  await shoot(page, "search");
  const names = await texts(page, ".result b");
  assert.equal(names[0], "HashMap::put");
  assert.ok(names.indexOf("HashMap::putVal") < names.indexOf("ConcurrentHashMap::put"), `${names}`);

  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows(page, ".method h1", names[1]);
  await back(page);
  await shows(page, ".results h1", "hashmap::put");
  assert.equal(await textOf(page, ".result:focus b"), names[1]);
  await page.reload();
  await shows(page, ".results h1", "hashmap::put");
  assert.deepEqual(await texts(page, ".result b"), names);
  assert.equal(await page.$eval("#search", (input) => input.value), "hashmap::put");
  await back(page);
  await page.waitForSelector("header.overview", { visible: true });
});

visit("a name alone asks which overload, and a stranger gives the command", { hash: "#method=java.lang.StringBuilder::append" }, async (page) => {
  await shows(page, ".results h1", `${overloadsOfAppend} methods are named`);
  const signature = await textOf(page, ".result:nth-child(2) code");
  await page.click(".result:nth-child(2)");
  await shows(page, ".method .signature", signature);

  await page.evaluate(() => (location.hash = "#method=No::such"));
  await shows(page, ".results h1", "no page");
  assert.match(await textOf(page, ".results .command code"), /^jitlake explain No::such\b/);
});

visit("a callee's link opens that callee, and Back returns to its row", {}, async (page) => {
  await page.click("#table-costliest-callees > summary");
  const link = await page.waitForSelector("#table-costliest-callees td a", { visible: true });
  await link.scrollIntoView();
  const top = await page.evaluate(() => scrollY);
  await follow(page, link);
  assert.equal(await page.evaluate(() => scrollY), 0);

  await back(page);
  await page.waitForSelector("header.overview", { visible: true });
  assert.ok(top > 0 && Math.abs((await page.evaluate(() => scrollY)) - top) <= 1);
  assert.ok(await link.evaluate((a) => a === document.activeElement));
});

const outputs = new Map();
const outputOf = (command) => outputs.get(command) ?? outputs.set(command, printed(command)).get(command);

visit("a page tells what its commands print, and each tree has a URL", { hash: PUT_PAGE }, async (page) => {
  await shows(page, ".method h1", PUT);
  await shoot(page, "method");
  const told = squeezed(outputOf((await texts(page, ".method .command code")).at(-1)));
  for (const sentence of await texts(page, ".method .summary, .method .entries h2")) assert.ok(told.includes(squeezed(sentence)), sentence);
  assert.ok((await texts(page, ".timeline .lane a")).length > 1);

  const drawn = outputOf(await textOf(page, ".trees .command code")).split("\n").filter((line) => line.includes("─ "));
  await page.click("[data-unfold=yes]");
  const calls = await page.$$eval(".sites p, .sites summary", (rows) =>
    rows.map((row) => row.textContent.replace(row.querySelector("b")?.textContent, "").replace(/· [\d,]+ calls? inside$/, "")));
  assert.ok(drawn.length > 5);
  assert.deepEqual(calls.map(squeezed), drawn.map((line) => squeezed(line.replace(/^.*?─ /, "").replace(/\((\d+ B)\)/, "$1"))));
  assert.ok((await texts(page, ".sites b")).includes("hot refusal"));

  const other = await textOf(page, ".tabs a:not([aria-current])");
  await page.click(".tabs a:not([aria-current])");
  await shows(page, ".tabs [aria-current]", other);
  assert.ok(other.startsWith(`compile ${(await keysOf(page)).compile},`));
  await page.reload();
  await shows(page, ".tree .sub", other);

  await follow(page, await page.$(".sites > p a"));
  assert.equal((await keysOf(page)).run, run);
  await back(page);
  await shows(page, ".tabs [aria-current]", other);
});

const [largest] = sql(`SELECT method, compile_id, bytecode_bytes, inlined_bytes, inline_count FROM compilations_named
  WHERE run_id = '${run}' AND tier = 4 ORDER BY inlined_bytes DESC NULLS LAST, compile_id LIMIT 1`);
const LARGEST_TREE = `#${new URLSearchParams({ method: largest.method, run, compile: largest.compile_id })}`;

visit("the icicle is as wide as the bytes, and its blocks open their methods", { hash: LARGEST_TREE }, async (page) => {
  await page.waitForSelector(".icicle");
  await shoot(page, "icicle");
  const [root, ...blocks] = await page.$$eval(".icicle a", (links) => links.map((a) => {
    const { top, width } = a.getBoundingClientRect();
    return { top, width, bytes: Number(a.title.match(/([\d,]+) B$/)[1].replaceAll(",", "")) };
  }));
  const sum = (key) => blocks.filter(({ top }) => top === blocks[0].top).reduce((total, block) => total + block[key], 0);
  assert.equal(root.bytes, largest.bytecode_bytes + largest.inlined_bytes);
  assert.equal(blocks.length, largest.inline_count);
  assert.equal(sum("bytes"), largest.inlined_bytes);
  assert.ok(Math.abs(sum("width") / root.width - largest.inlined_bytes / root.bytes) < 0.01);
  assert.ok((await texts(page, ".sites b")).some((mark) => mark.startsWith("large inline")));
  await follow(page, await page.$(".icicle .large"));
});

// A synthetic report: the demo's, with a method renamed in its packs.
fs.writeFileSync(fileURLToPath(urlOf("hostile")), fs.readFileSync(fileURLToPath(urlOf()), "utf8").replace(/(?<=[>\n]\d+ )H4sI[\w+/=]+/g, (chunk) => {
  const json = gunzipSync(Buffer.from(chunk, "base64")).toString();
  return json.includes("::putVal") ? gzipSync(json.replaceAll("::putVal", () => `::${JSON.stringify(HOSTILE).slice(1, -1)}`), { level: 1 }).toString("base64") : chunk;
}));

visit("a hostile name stays text, in the page, the URL and the command", { report: "hostile" }, async (page) => {
  await find(page, "util.HashMap::</script>");
  await page.keyboard.press("Enter");
  await shows(page, ".method h1", HOSTILE);
  await page.reload();
  await shows(page, ".method h1", HOSTILE);
  const command = (await texts(page, ".method .command code")).at(-1);
  assert.equal(printed(`jitlake() { printf %s "$2"; }; ${command}`), `java.util.HashMap::${HOSTILE}`);
  assert.equal(await page.$$eval("img", (images) => images.length), 0);
});

visit("on a phone, search and a page scroll only down", { phone: true, hash: "#q=visit" }, async (page) => {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  await page.waitForSelector(".result");
  assert.equal(await page.evaluate(() => innerWidth), PHONE.width);
  assert.equal(await overflow(), 0);
  await shoot(page, "phone-search");
  for (const [name, hash, title] of [["phone-method", PUT_PAGE, PUT], ["phone-tree", LARGEST_TREE, largest.method]]) {
    await page.evaluate((to) => (location.hash = to), hash);
    await shows(page, ".method h1", title);
    await shoot(page, name);
    await page.$$eval("#view details", (folds) => folds.forEach((fold) => (fold.open = true)));
    assert.equal(await overflow(), 0);
  }
});
