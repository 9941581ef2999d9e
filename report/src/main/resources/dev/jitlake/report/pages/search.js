// The search box, and the list of the methods that match.

const search = (() => {
  const { fill, count } = parts;
  const PAGE = 30;
  const input = document.getElementById("search");

  const plain = (text) => text.toLowerCase().replace(/::|#/g, ".");

  /** 0 for the whole name, 1 for its last parts, 2 for the beginning of a part, and 3 for any other match. */
  function closeness(name, wanted) {
    if (name === wanted) return 0;
    const follows = (test) => [..."$.+"].some((boundary) => test(boundary + wanted));
    if (follows((part) => name.endsWith(part))) return 1;
    return name.startsWith(wanted) || follows((part) => name.includes(part)) ? 2 : 3;
  }

  const byHeat = (a, b) => b.share - a.share || a.story - b.story;

  /** Every word must be in the name. A bracket ends the name, and begins a part of the signature. */
  function matches(query) {
    const [, name, signature] = query.match(/^([^(]*)(.*)$/s);
    const words = plain(name).split(/[\s*]+/).filter(Boolean);
    const found = new Map();
    for (const method of catalog.methods.filter(catalog.hasPage)) {
      method.plain ??= plain(method.name);
      const fitsSignature = !signature || (method.plain.endsWith(words.at(-1) ?? "") && method.signature.includes(signature.trim()));
      if (fitsSignature && words.every((word) => method.plain.includes(word))) {
        found.set(method, closeness(method.plain, words.join(".")));
      }
    }
    return [...found.keys()].sort((a, b) => found.get(a) - found.get(b) || byHeat(a, b));
  }

  /** One group for each overload, with its pages in the runs. */
  function overloads(methods) {
    const groups = new Map();
    for (const method of methods) {
      const key = `${method.name}\n${method.signature}\n${catalog.nth(method) || 1}`;
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(method);
    }
    return [...groups.values()];
  }

  async function result([method, ...elsewhere]) {
    return fill("result", {
      name: parts.brief(method.name),
      package: parts.packageOf(method.name).slice(0, -1),
      signature: method.signature,
      summary: (await catalog.storyOf(method)).summary,
      run: method.run.title + (elsewhere.length ? ` · also in ${count(elsewhere.length, "other run")}` : ""),
    }, { href: catalog.href(method) });
  }

  /** A view of some methods with pages, the first of each overload in front. `title` gets the number of overloads. */
  async function list(methods, title, advice) {
    const groups = overloads(methods);
    const shown = Number(address.get("shown")) || PAGE;
    const more = groups.length > shown && parts.link(`Show more than the first ${shown}`, address.changed({ shown: shown * 3 }));
    const results = await Promise.all(groups.slice(0, shown).map(result));
    const content = fill("results", { title: title(groups.length), results, more, advice });
    return { title: title(groups.length), content, target: shown > PAGE ? results[Math.floor(shown / 3)] : null };
  }

  function view(query) {
    const title = (number) => `${number ? count(number, "method") : "No method"} ${number > 1 ? "match" : "matches"} “${query}”`;
    const advice = catalog.pagesLeftOut > 0 && fill("advice", {
      text: "Some methods have no page in this report. This command searches them all:",
      command: parts.commandOn("explain", `*${query.trim().replace(/\s+/g, "*")}*`),
    });
    return list(matches(query), title, advice);
  }

  /** A search is one step in the history, however many keys it takes. */
  function onInput() {
    const hash = address.fragment({ q: input.value });
    if (!address.get("q")) return address.go(hash, { state: { isTyped: true } });
    if (!input.value && history.state?.isTyped) return history.back();
    return address.go(hash, { state: { isTyped: history.state?.isTyped }, replace: true });
  }

  let typed = null;
  const results = () => all(document, ".result");

  async function onKey(event) {
    const stops = [input, ...results()];
    const at = stops.indexOf(event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "/" && !event.target.matches("input")) {
      event.preventDefault();
      input.focus();
      input.select();
    } else if (step && at >= 0) {
      event.preventDefault();
      await typed;
      [input, ...results()][at + step]?.focus();
    } else if (event.key === "Enter" && at === 0) {
      await typed;
      results()[0]?.click();
    } else if (event.key === "Escape" && at >= 0 && input.value) {
      event.preventDefault();
      input.value = "";
      input.focus();
      onInput();
    }
  }

  input.addEventListener("input", () => (typed = onInput()));
  document.addEventListener("keydown", onKey);

  return { view, list, byHeat, showQuery: (query) => input.value === query || (input.value = query) };
})();
