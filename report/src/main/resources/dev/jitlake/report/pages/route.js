// Which view an address stands for. A link from a table may know less than a page's own: a name alone, or a set of runs.

address.route(async () => {
  const [query, name] = [address.get("q"), address.get("method")];
  search.showQuery(query ?? "");
  if (!query && !name) return null;
  await catalog.load();
  if (query) return search.view(query);

  const run = address.get("run");
  const among = catalog.runSets[address.get("among") - 1];
  const named = catalog.named(name, address.get("sig"), run).filter((method) => !among || among.includes(method.run.id));
  const paged = named.filter(catalog.hasPage).sort((a, b) => a.story - b.story);
  const [best] = paged;
  const isOneOverload = paged.every((method) => method === best || (method.signature === best.signature && method.run !== best.run));
  const compiled = named.find((method) => method.trees.some((tree) => !tree.pair && `${tree.compile}` === address.get("compile")));
  const method = catalog.pairs.get(Number(address.get("pair")))?.method ?? named.find(({ id }) => id === address.get("id")) ?? compiled
    ?? (isOneOverload ? best : null) ?? (named.length === 1 ? named[0] : null);
  if (method) return methodPage(method);
  if (best) return search.list(paged, (number) => `${parts.count(number, "method")} ${number > 1 ? "are" : "is"} named ${name}`);

  // Another overload, or another run's method, is offered and never opened in its place.
  const advice = parts.fill("advice", { text: "This command looks for it in the lake:", command: parts.commandOn("explain", name, run) });
  const title = (number) => `This report has no page for that ${name}${number ? ", but for others of its name" : ""}`;
  return search.list(catalog.named(name).filter(catalog.hasPage).sort(search.byHeat), title, advice);
});
