// An inline tree and its icicle. TreeHtml makes the same elements for notebooks, and tree.css styles both.

const trees = (() => {
  const { fill, styled, count } = parts;

  /** A larger tree starts folded, but for the paths to its marks. */
  const OPEN_UP_TO = 40;

  const nodeOf = ([depth, callee, offset, size, outcome, before, verdict, mark, start, bytes]) =>
    ({ depth, callee: catalog.methods[callee], offset, size, outcome, before, verdict, mark, start, bytes });

  /** A block has little room, and its tip has the whole name. A constructor keeps its type. */
  const ownName = (name) => name.match(/::([^<.].*)$/)?.[1] ?? parts.brief(name);

  function icicle({ bytes, caption }, root, nodes) {
    const inlined = [{ depth: 0, callee: root, start: 0, bytes }, ...nodes.filter((node) => node.bytes)];
    const blocks = inlined.map(({ callee, mark, depth, start, bytes }) => {
      const name = callee?.name ?? "(unnamed callee)";
      const set = { className: mark ? "large" : "", title: `${name}: ${counted(bytes)} B`, tabIndex: -1 };
      return styled(parts.link(depth ? ownName(name) : parts.brief(name), callee ? catalog.href(callee) : location.hash, set), { depth, start, bytes });
    });
    return [
      styled(fill("icicle", { blocks }), { whole: bytes, deepest: Math.max(...inlined.map((node) => node.depth)) }),
      fill("remark", { text: caption }),
    ];
  }

  const spelt = (name) => [parts.packageOf(name) && fill("package", { text: parts.packageOf(name) }), parts.brief(name)];

  function line(node) {
    const words = fill("call", { ...node, callee: node.callee ? parts.methodLink(node.callee, spelt(node.callee.name)) : "(unnamed callee)" });
    for (const part of all(words, "[data-slot=verdict], [data-slot=mark]")) part.className = node.outcome;
    return words;
  }

  /** Nests the nodes, and gives each its element as `row`. */
  function nest(nodes) {
    const top = document.createDocumentFragment();
    const bodies = [top];
    nodes.forEach((node, i) => {
      let end = i + 1;
      while (nodes[end]?.depth > node.depth) end++;
      node.row = line(node);
      if (end === i + 1) return bodies[node.depth - 1].append(node.row);
      const fold = fill("fold", { words: [...node.row.childNodes], inside: `· ${count(end - i - 1, "call")} inside` }, { open: nodes.length <= OPEN_UP_TO });
      node.row = fold.firstElementChild;
      bodies[node.depth - 1].append(fold);
      bodies[node.depth] = fold.lastElementChild;
    });
    return top;
  }

  function unfoldTo(row) {
    const above = (element) => element.parentElement?.closest("details");
    for (let fold = above(row.matches("summary") ? row.parentElement : row); fold; fold = above(fold)) fold.open = true;
  }

  /** Draws a tree, and lights up the calls to a callee, which is a name with or without its signature. */
  async function draw(tree, call) {
    const outline = await catalog.outlineOf(tree);
    const nodes = outline.nodes.map(nodeOf);
    const sites = nest(nodes);
    const asked = nodes.filter(({ callee }) => callee && [callee.name, callee.name + callee.signature].includes(call));
    asked.forEach((node) => node.row.classList.add("asked"));
    // What lies within a changed call has changed with it, and stays folded.
    const isWithinMark = (row) => row.closest("details > div")?.closest("details:has(> summary b)") && tree.pair;
    [...asked, ...nodes.filter((node) => node.mark && !isWithinMark(node.row))].forEach((node) => unfoldTo(node.row));
    const remarks = (texts) => texts.map((text) => fill("remark", { text }));
    const drawn = fill("tree", {
      heading: remarks(outline.heading),
      icicle: outline.icicle && icicle(outline.icicle, tree.method, nodes),
      sites: nodes.length > 0 && sites,
      remarks: remarks(outline.remarks),
    });
    if (!drawn.querySelector("details")) drawn.querySelector(".folding").remove();
    return drawn;
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-unfold]")) all(target.closest(".tree"), "details").forEach((fold) => (fold.open = target.dataset.unfold === "yes"));
  });

  return { draw };
})();
