// The methods, stories and trees that MethodPages packed. Nothing is unpacked before a view asks for it.

const catalog = (() => {
  const once = (make) => {
    let made;
    return () => (made ??= make());
  };

  /** A list of records. Each line of its text is a chunk: the number of its first record, and the gzipped JSON. */
  function pack(name) {
    const chunks = once(() =>
      document.getElementById(`pack-${name}`).textContent.split("\n").filter(Boolean).map((line) => {
        const [first, base64] = line.split(" ");
        return { first: Number(first), records: once(() => unpack(base64).then(JSON.parse)) };
      }));
    return {
      all: async () => (await Promise.all(chunks().map((chunk) => chunk.records()))).flat(),
      async at(number) {
        const chunk = chunks().findLast(({ first }) => first <= number);
        return (await chunk.records())[number - chunk.first];
      },
    };
  }

  const stories = pack("stories");
  const trees = pack("trees");
  const namesakes = new Map();

  /** Fills in `methods`, `pairs` and what the pack "corpus" holds. */
  const load = once(async () => {
    const [[corpus], texts, rows, storyIndex, treeIndex] =
      await Promise.all(["corpus", "texts", "methods", "story-index", "tree-index"].map((name) => pack(name).all()));
    const runs = corpus.runs.map((run) => ({ ...run, trees: new Map() }));
    const methods = rows.map(([name, signature, run, id]) => ({ name: texts[name], signature: texts[signature], run: runs[run], id, trees: [] }));
    const pairs = new Map();
    for (const method of methods) {
      if (!namesakes.has(method.name)) namesakes.set(method.name, []);
      namesakes.get(method.name).push(method);
    }
    storyIndex.forEach(([method, share], story) => Object.assign(methods[method], { story, share: share ?? 0 }));
    treeIndex.forEach((entry, record) => {
      const tree = { ...entry, method: methods[entry.method], record };
      tree.method.trees.push(tree);
      if (tree.pair) pairs.set(tree.pair, tree);
      else tree.method.run.trees.set(tree.compile, tree);
    });
    Object.assign(catalog, corpus, { runs, methods, pairs });
  });

  /** The methods of a name. An empty signature or run stands for any. */
  const named = (name, signature, run) => (namesakes.get(name) ?? []).filter((method) =>
    (!signature || method.signature === signature) && (!run || method.run.id === run));

  /** Counts from 1 among the lambdas or generic methods that one run names alike; 0 if the name is enough. */
  function nth(method) {
    const alike = named(method.name, method.signature, method.run.id);
    return alike.length > 1 ? alike.indexOf(method) + 1 : 0;
  }

  return {
    load,
    named,
    nth,
    hasPage: (method) => method.story !== undefined,
    storyOf: (method) => stories.at(method.story),
    outlineOf: (tree) => trees.at(tree.record),
    href: (method, more) =>
      address.fragment({ method: method.name, sig: method.signature, run: method.run.id, id: nth(method) && method.id, ...more }),
  };
})();
