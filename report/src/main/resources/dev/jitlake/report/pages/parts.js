// The small elements that the views share. A name from a trace only ever becomes a text node or an attribute's value.

const parts = (() => {
  /** Copies a template. Each data-slot gets its text or elements, and goes if they are empty; `set` has the copy's properties. */
  function fill(template, slots = {}, set = {}) {
    const copy = copyOf(template);
    for (const slot of all(copy, "[data-slot]")) {
      const content = [slots[slot.dataset.slot]].flat(2).filter(Boolean);
      if (content.length) slot.append(...content);
      else slot.remove();
    }
    return Object.assign(copy.firstElementChild, set);
  }

  function styled(element, variables) {
    for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
    return element;
  }

  const count = (number, noun) => `${counted(number)} ${noun}${number === 1 ? "" : "s"}`;
  const packageOf = (name) => name.match(/^[^:[<]*\./)?.[0] ?? "";
  const brief = (name) => name.slice(packageOf(name).length);
  const link = (text, href, set) => fill("link", { text }, { href, ...set });
  const methodLink = (method, text) => link(text, catalog.href(method), { title: `${method.name} ${method.signature}` });

  function command(line) {
    const box = copyOf("page-command");
    box.querySelector("code").textContent = line;
    return box;
  }

  const quoted = (word) => (/^[\w.+-][\w=.:+-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

  /** A star stands for what the page shortened or escaped, and for what would read as an option. */
  const pattern = (name) => name.replace(/^[-@]|…|\\n|\\u[0-9a-f]{4}|[\p{Cc}\p{Cf}]/gu, "*");

  /** The command about a method in one run, or else in the report's runs. */
  function commandOn(verb, name, run, options = []) {
    const where = (run ? [`run_id=${run}`] : catalog.selectors).flatMap((selector) => ["--where", selector]);
    return command(["jitlake", verb, pattern(name), ...where, ...options].map(quoted).join(" "));
  }

  return { fill, styled, count, packageOf, brief, link, methodLink, command, commandOn };
})();
