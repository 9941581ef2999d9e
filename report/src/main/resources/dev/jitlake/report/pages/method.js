// A method's page: the story that `jitlake explain` tells, its timeline, and one of its trees.

const methodPage = (() => {
  const { fill, count, link } = parts;
  const UNFOLDED = { findings: 3, entries: 12 };

  const folded = (kind, items) => items.length > 0
    && fill("folded", { title: `${items.length} more`, items: fill("items", { items }, { className: kind }) });

  /** A text is a list of pieces: plain words, and [method, its name as the text spells it]. */
  const words = (pieces) => pieces.map((piece) => (Array.isArray(piece) ? parts.methodLink(catalog.methods[piece[0]], piece[1]) : piece));

  /** The link to a tree, on the page of its root. There it lights up the call that the entry is about. */
  function treeHref(method, compile, named = []) {
    const root = method.run.trees.get(compile)?.method;
    if (!root) return compile !== undefined && catalog.treesLeftOut > 0 && catalog.href(method, { compile });
    const callee = [...named, method].find((other) => other !== root);
    return catalog.href(root, { compile, call: callee && callee.name + callee.signature });
  }

  function entry(method, { lead, text, compile }) {
    const href = treeHref(method, compile, text.filter(Array.isArray).map(([number]) => catalog.methods[number]));
    return fill("entry", { lead, text: [words(text), href && link("tree", href, { className: "to-tree" })] });
  }

  const finding = (method, { what, next }) => fill("page-finding", {
    what: entry(method, what),
    next: next.map((step) => fill("step", { text: words(step.text), command: step.command && parts.command(step.command) })),
  });

  /** An id is added where the name may not be enough. */
  function explain(method) {
    const needsId = catalog.pagesLeftOut > 0 || catalog.named(method.name, "", method.run.id).length > 1;
    return parts.commandOn("explain", method.name, method.run.id, needsId ? ["--all", `--id=${method.id}`] : ["--all"]);
  }

  function laneName(method, compile) {
    const [name, href] = [method.run.trees.get(compile)?.name ?? `compile ${compile}`, treeHref(method, compile)];
    return href ? link(name, href) : name;
  }

  function section(method, { name, title, entries, total }) {
    const rows = entries.map((one) => entry(method, one));
    // Compilations stand in the order of time, where the last matters most.
    const unfolded = name === "compilations" ? rows.length : UNFOLDED.entries;
    return fill("page-section", {
      title,
      entries: rows.slice(0, unfolded),
      more: folded("entries", rows.slice(unfolded)),
      rest: total > entries.length && fill("advice", {
        text: `These are ${entries.length} of ${counted(total)}. This command prints them all:`,
        command: explain(method),
      }),
    });
  }

  /** The same method in other runs, and the others of its name in this one. */
  function namesakes(method) {
    const others = (signature, run) => catalog.named(method.name, signature, run).filter((other) => other !== method && catalog.hasPage(other));
    const menu = (title, methods, label) => methods.length > 0 && fill("namesakes", {
      title: title(methods.length),
      links: methods.map((other) => link(label(other) + (catalog.nth(other) ? ` (no. ${catalog.nth(other)})` : ""), catalog.href(other))),
    });
    const elsewhere = others(method.signature).filter((other) => other.run !== method.run);
    return [
      menu(() => `Also in ${count(new Set(elsewhere.map((other) => other.run)).size, "other run")}`, elsewhere, (other) => other.run.title),
      menu((number) => `${count(number, "other method")} of this name`, others("", method.run.id), (other) => other.signature || other.name),
    ];
  }

  /** The tree that the URL names, or else that of the best code that the method got. */
  async function treeSection(method) {
    const [compile, pair] = [address.get("compile"), address.get("pair")];
    const own = method.trees.toSorted((a, b) => (a.pair ?? 0) - (b.pair ?? 0) || a.compile - b.compile);
    const isAsked = (tree) => (pair ? tree.pair === Number(pair) : !tree.pair && tree.compile === Number(compile));
    const shown = pair || compile ? own.find(isAsked) : own.filter((tree) => !tree.pair).sort((a, b) => a.rank - b.rank).at(-1);
    if (!shown && !pair && !compile) return null;
    const command = pair
      ? parts.commandOn("tree", method.name, "", catalog.comparisons[pair - 1])
      : parts.commandOn("tree", shown ? method.name : "*", method.run.id, ["--compile-id", `${shown?.compile ?? compile}`]);
    const tabs = own.map((tree) => {
      const tab = link(tree.name, catalog.href(method, tree.pair ? { pair: tree.pair } : { compile: tree.compile }));
      if (tree === shown) tab.setAttribute("aria-current", "true");
      return tab;
    });
    return fill("page-trees", {
      title: `Inline trees of ${parts.brief(method.name)}`,
      tabs,
      tree: shown ? await trees.draw(shown, address.get("call")) : fill("remark", { text: "This report does not hold that tree. This command looks for it:" }),
      command,
    });
  }

  return async (method) => {
    const story = catalog.hasPage(method) ? await catalog.storyOf(method) : null;
    const findings = story?.findings.map((one) => finding(method, one)) ?? [];
    const tree = await treeSection(method);
    const content = fill("method", {
      package: parts.packageOf(method.name),
      name: parts.brief(method.name),
      signature: method.signature + (catalog.nth(method) ? ` (no. ${catalog.nth(method)} of this name)` : ""),
      run: method.run.title,
      namesakes: namesakes(method),
      summary: story ? story.summary : "This method's page was left out to keep the report small. This command prints it:",
      leftOut: !story && explain(method),
      findings: [findings.slice(0, UNFOLDED.findings), folded("", findings.slice(UNFOLDED.findings))],
      timeline: story && timeline(story.sections.flatMap((one) => one.entries), (compile) => laneName(method, compile)),
      sections: story?.sections.map((one) => section(method, one)),
      trees: tree,
      unknown: story && method.run.unknown.map((text) => fill("remark", { text })),
      command: story && [fill("remark", { text: "The same on a terminal:" }), explain(method)],
    });
    const target = address.get("compile") || address.get("pair") ? tree : null;
    return { title: parts.brief(method.name), content, target, detail: content.querySelector(".asked"), focus: target ?? content.querySelector("h1") };
  };
})();
