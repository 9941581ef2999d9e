// A method's compilations in time: a lane for each, from its start until its code was given up, and one for the traps.

const timeline = (() => {
  const { fill, styled } = parts;

  /** An axis in round steps around some times in microseconds, with room after the last. */
  function axis(times) {
    const [first, last] = [Math.min(...times), Math.max(...times)];
    const rough = Math.max(last - first, 3000) / 3;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
    const start = Math.floor(first / step) * step;
    const steps = Math.floor((last - start) / step + 1.25);
    const digits = Math.max(0, 6 - Math.floor(Math.log10(step)));
    return {
      steps,
      place: (time) => (time - start) / (steps * step),
      labels: Array.from({ length: steps + 1 }, (_, i) => `${((start + i * step) / 1e6).toFixed(digits)} s`),
    };
  }

  /** Draws those of a story's entries that have a `time`; null if no compilation has. `nameOf` labels a lane. */
  return (entries, nameOf) => {
    const timed = entries.filter((entry) => entry.time);
    const [traps, lives] = [true, false].map((isTrap) => timed.filter(({ time }) => (time.kind === "traps") === isTrap));
    if (!lives.length) return null;
    const { steps, place, labels } = axis(timed.flatMap(({ time }) => [time.from, time.until ?? time.from]));
    const bar = ({ time: { kind, from, until }, text }) => styled(
      fill("timeline-bar", {}, { className: kind, title: text.map((piece) => (Array.isArray(piece) ? piece[1] : piece)).join("") }),
      { from: place(from), until: until === undefined ? 1 : place(until) });
    const lanes = lives.map((life) => fill("timeline-lane", { name: nameOf(life.compile), bars: bar(life) }));
    if (traps.length) lanes.push(fill("timeline-lane", { name: "traps", bars: traps.map(bar) }));
    const ticks = labels.map((text, i) => styled(fill("timeline-tick", { text }), { from: i / steps }));
    const drawn = styled(fill("timeline", { lanes, ticks }), { steps });
    for (const key of all(drawn, ".key")) key.hidden = !drawn.querySelector(`.lane .${key.firstElementChild.className}`);
    return drawn;
  };
})();
