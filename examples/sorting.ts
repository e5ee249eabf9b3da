// Sorting that can be seen and heard, after TBAG's. Each comparison sounds the heights of its two bars.
import { ambient, box, film, hsl, random, sun, text, tone, variable } from 'kinora';

const [COUNT, STEP] = [24, 0.11];

/** `before` compares the bars at two places, and `move` takes one to another place. */
type Sort = (before: (i: number, j: number) => boolean, move: (from: number, to: number) => void) => void;

const SORTS: Record<string, Sort> = {
  'Merge sort': (before, move) => {
    const sort = (low: number, high: number): void => {
      if (high - low < 2) return;
      let middle = (low + high) >> 1;
      sort(low, middle);
      sort(middle, high);
      for (let i = low; i < middle && middle < high; i++) if (before(middle, i)) move(middle++, i);
    };
    sort(0, COUNT);
  },
  Quicksort: (before, move) => {
    const sort = (low: number, high: number): void => {
      if (high - low < 2) return;
      let pivot = low;
      for (let i = low + 1; i < high; i++) if (before(i, pivot)) move(i, pivot++);
      sort(low, pivot);
      sort(pivot + 1, high);
    };
    sort(0, COUNT);
  },
  'Insertion sort': (before, move) => {
    for (let i = 1; i < COUNT; i++) for (let j = i; j > 0 && before(j, j - 1); j--) move(j, j - 1);
  },
};

/** The order of the bars after each comparison, with the two that were compared. */
function showOf(name: string, start: number, seed: number) {
  const next = random(seed);
  const bars = Array.from({ length: COUNT }, (_, bar) => ({ bar, key: next() }));
  const steps = [{ order: bars.sort((a, b) => a.key - b.key).map(({ bar }) => bar), pair: [-1, -1] }];
  const last = () => steps[steps.length - 1].order;
  SORTS[name](
    (i, j) => steps.push({ order: [...last()], pair: [last()[i], last()[j]] }) > 0 && last()[i] < last()[j],
    (from, to) => last().splice(to, 0, ...last().splice(from, 1)),
  );
  return { name, start: start + 0.5, steps: [...steps, { order: last(), pair: [-1, -1] }] };
}

export default film({ duration: 11 }, (stage) => {
  const show = variable(showOf('Merge sort', 0, 1));
  for (const name of Object.keys(SORTS)) {
    const presses = stage.button(name);
    presses.on(() => stage.play(show.set(showOf(name, stage.now, presses.count.at(stage.now)))));
  }
  const now = (t: number) => {
    const { start, steps } = show.at(t);
    const done = Math.min(Math.max(0, (t - start) / STEP), steps.length - 1);
    const index = Math.ceil(done);
    return {
      ...steps[index],
      was: steps[Math.max(0, index - 1)].order,
      share: done - index + 1,
      count: Math.min(index, steps.length - 2),
    };
  };

  for (let bar = 0; bar < COUNT; bar++) {
    const height = 0.5 + bar * 0.16;
    const place = (t: number): [number, number, number] => {
      const { order, was, share, pair } = now(t);
      const [from, to] = [was.indexOf(bar), order.indexOf(bar)];
      const out = bar === pair[0] && from !== to ? 0.7 * Math.sin(Math.PI * share) : 0;
      return [0.45 * (from + (to - from) * share * share * (3 - 2 * share) - (COUNT - 1) / 2), height / 2, out];
    };
    const color = (t: number) => (now(t).pair.includes(bar) ? 'white' : hsl(0.62 - (0.6 * bar) / COUNT, 0.8, 0.6));
    stage.add(
      box({ size: [0.36, height, 0.36] })
        .move(place)
        .color(color)
        .named(`bar ${bar}`),
    );
  }
  for (const side of [0, 1]) {
    const frequency = (t: number) => 220 * 2 ** (now(t).pair[side] / 12);
    const amplitude = (t: number) => (now(t).pair[side] < 0 ? 0 : 3 * Math.sin(Math.PI * now(t).share));
    stage.add(tone({ frequency, amplitude, wave: 'triangle' }).move([8 * side - 4, 0, 0]));
  }
  stage.add(text((t) => `${show.at(t).name}: ${now(t).count} comparisons`, { size: 0.45 }).pin('top-left'));
  stage.add(
    box({ size: [11.4, 0.12, 2] })
      .move([0, -0.06, 0])
      .color('#39445a'),
    sun({ from: [-3, 6, 5], shadows: true }),
    ambient({ intensity: 1.2 }),
  );
  stage.camera({ at: [-3, 5, 15], lookAt: [0, 2, 0], fov: 27 });
});
