"use strict";
// The report's first screen, tables and commands. Each visit checks several things, since a page is slow to load.
const assert = require("node:assert/strict");
const { DESKTOP, PHONE, printed, shoot, texts, visit } = require("./rig.js");

const NANOSECONDS = { ns: 1, µs: 1e3, ms: 1e6, s: 1e9 };
const number = (text) => Number(text.replaceAll(",", ""));

/** A table's card, unfolded. */
async function tableOf(page, job) {
  const card = await page.$(`#table-${job}`);
  if (!(await card.evaluate((fold) => fold.open))) await (await card.$("summary")).click();
  const drawn = () => page.waitForSelector(`#table-${job}:not([aria-busy])`);
  const click = async (selector) => {
    const part = await card.$(selector);
    await part.evaluate((element) => element.scrollIntoView({ block: "center", inline: "center" }));
    await part.click();
    await drawn();
  };
  await drawn();
  return {
    card,
    click,
    sort: (column) => click(`th[title="${column}"] button`),
    status: () => card.$eval("output", (output) => output.textContent),
    groups: () => card.$$eval(".group span", (titles) => titles.map((title) => title.firstChild.textContent)),
    /** A column's texts, group by group. */
    column: (name) => card.$eval("table", (table, wanted) => {
      const index = [...table.tHead.rows[0].cells].findIndex((cell) => cell.title === wanted);
      return [...table.tBodies].map((body) => [...body.querySelectorAll("tr:has(td)")].map((row) => row.cells[index].textContent));
    }, name),
    async filter(words) {
      await card.$eval("[type=search]", (input) => (input.focus(), input.select()));
      await page.keyboard.press("Backspace");
      await drawn();
      // All but the last character come at once, as if pasted: each key draws the table again.
      await card.$eval("[type=search]", (input, start) => (input.value = start), words.slice(0, -1));
      await page.keyboard.type(words.slice(-1));
      await drawn();
    },
  };
}

let sites;

visit("the first screen has three findings with pictures and commands that copy", {}, async (page) => {
  await shoot(page, "first");
  const cards = await page.$$eval(".headline", (all) => all.map((card) => ({
    hasPicture: Boolean(card.querySelector("figure svg")),
    command: card.querySelector(".command code").textContent,
    bottom: card.querySelector(".command").getBoundingClientRect().bottom,
  })));
  assert.equal(cards.length, 3);
  for (const { hasPicture, command, bottom } of cards) {
    assert.ok(hasPicture && command.startsWith("jitlake ") && bottom <= DESKTOP.height, `${command} ends at ${bottom}`);
  }

  await page.click(".headline .copy");
  await page.waitForFunction(() => document.querySelector(".headline .copy").textContent === "Copied", { polling: "mutation" });
  const { card } = await tableOf(page, "overview");
  await (await card.$("[type=search]")).focus();
  await page.keyboard.down("Control");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
  await page.waitForFunction((input, wanted) => input.value === wanted, {}, await card.$("[type=search]"), cards[0].command);
});

visit("sort and filter cover the rows that are not drawn, and live in the URL", {}, async (page) => {
  let table = await tableOf(page, "diff-sites");
  sites ??= JSON.parse(printed(`${(await texts(table.card, ".command code"))[0]} --format json 2>/dev/null`));
  assert.equal(await table.status(), `Showing 120 of ${sites.length.toLocaleString("en")} rows`);
  assert.equal((await texts(table.card, "thead th"))[0], "Root");

  await table.click("[type=checkbox]");
  assert.ok((await texts(table.card, "thead code")).includes("head_code_bytes"));
  await table.sort("head_code_bytes");
  await table.sort("head_code_bytes");
  const smallest = sites.map((site) => site.head_code_bytes).sort((a, b) => a - b).slice(0, 120);
  assert.deepEqual((await table.column("head_code_bytes")).flat().map(number), smallest);

  const last = sites.at(-1).root;
  const wanted = sites.filter((site) => [site.root, site.caller, site.callee].some((name) => name.toLowerCase().includes(last.toLowerCase())));
  await table.filter(last.toUpperCase());
  assert.equal((await table.column("root")).flat().length, wanted.length);
  const before = await table.column("site_id");

  await page.reload();
  await page.waitForSelector("#table-diff-sites[open] [aria-sort=ascending]");
  table = await tableOf(page, "diff-sites");
  assert.deepEqual(await table.column("site_id"), before);
  await table.filter("");
  await table.click(".filter button");
  assert.equal((await table.column("root")).flat().length, 600);
});

visit("a filter matches what is shown, a sort goes by value, and a cut table says so", {}, async (page) => {
  let table = await tableOf(page, "costliest-compilations");
  await table.filter("tier 3");
  assert.deepEqual(await table.groups(), ["HotSpot C1, tier 3, natural"]);
  assert.match((await texts(table.card, ".left-out"))[0], /first 200 places/);
  await shoot(page, "filter");

  assert.match((await texts(table.card, ".command code"))[0], /--param top=0/);
  await table.filter("");
  await table.sort("jit_time_ns");
  const times = (await table.column("jit_time_ns")).map((group) => group.map((text) => parseFloat(text) * NANOSECONDS[text.split(" ")[1]]));
  const descending = (values) => [...values].sort((a, b) => b - a);
  assert.ok(times.flat().some((time) => time < 1e6) && times.flat().some((time) => time > 1e6), "µs and ms are mixed");
  assert.deepEqual(times, times.map(descending));
  assert.deepEqual(times.map(([first]) => first), descending(times.map(([first]) => first)));

  // A signature is in the table, but counts only while its column is shown.
  table = await tableOf(page, "diff-sites");
  await table.filter("(Ljava/");
  assert.match(await table.status(), /^0 matches/);
  await table.click("[type=checkbox]");
  assert.doesNotMatch(await table.status(), /^0 matches/);

  table = await tableOf(page, "inline-reasons");
  await (await table.card.$("th[title=share] button")).focus();
  for (const order of ["descending", "ascending"]) {
    await page.keyboard.press("Enter");
    await page.waitForSelector(`#table-inline-reasons [aria-sort=${order}]`);
    const shapes = (await table.column("share")).map((group) => group.map((text) => (text ? "v" : "-")).join(""));
    assert.ok(shapes.some((shape) => shape.includes("v-")) && !shapes.some((shape) => shape.includes("-v")), `unknown last: ${shapes}`);
  }
});

async function assertContrast(page, isDark) {
  const { paper, worst } = await page.evaluate(() => {
    const luminance = (colour) => colour.match(/\d+/g).slice(0, 3)
      .map((channel) => (channel <= 10 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4))
      .reduce((sum, channel, i) => sum + channel * [0.2126, 0.7152, 0.0722][i], 0);
    const behind = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return colour.startsWith("rgba") ? behind(element.parentElement) : luminance(colour);
    };
    const ratios = [...document.body.querySelectorAll("h1, h2, h3, p, a, dt, dd, th, code, small, summary, button")].map((element) => {
      const pair = [luminance(getComputedStyle(element).color) + 0.05, behind(element) + 0.05];
      return Math.max(...pair) / Math.min(...pair);
    });
    return { paper: behind(document.body), worst: ratios.reduce((a, b) => Math.min(a, b)) };
  });
  assert.equal(paper < 0.1, isDark);
  assert.ok(worst >= 4.5, `WCAG AA asks for a contrast of 4.5, and the worst is ${worst}`);
}

visit("a phone scrolls only down, a point names its method, and text has contrast", { phone: true }, async (page) => {
  await shoot(page, "phone");
  await page.hover("#time .ring");
  assert.match((await texts(page, "#tip"))[0], /::/);
  await page.$$eval("main details", (folds) => folds.forEach((fold) => (fold.open = true)));
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width);
  await assertContrast(page, false);
});

visit("text has contrast in the dark", { dark: true }, async (page) => {
  await shoot(page, "dark");
  await page.$$eval(".caveats", (folds) => folds.forEach((fold) => (fold.open = true)));
  await assertContrast(page, true);
});

visit("without script, a table shows its first rows and says so", { script: false }, async (page) => {
  const card = await page.$("#table-diff-sites");
  await card.evaluate((fold) => (fold.open = true));
  assert.equal((await texts(card, "tr:has(td)")).length, 120);
  assert.match((await texts(card, "output"))[0], /^Showing 120 of/);
  assert.deepEqual(await texts(card, "button, input"), []);
});
