import { pointerAt } from '../../src/scene/input/pick.ts';
import { Projection } from '../../src/scene/projection.ts';

export { near, open } from '../scene/support.ts';

export const FRONT = { at: [0, 0, 10], height: 10 };

export const pixelOf = (frame, point) => new Projection(frame.views[0].camera, frame.size).project(point).slice(0, 2);

/** Someone at a page, who gives a take its inputs as they happen. */
export function viewer(take, source = 'me') {
  let sequence = 0;
  const send = (time, target, value) =>
    take.give([JSON.parse(JSON.stringify({ time, source, sequence: sequence++, target, value }))]);
  const point = (time, where, options = {}) => {
    const frame = take.at(time);
    return send(time, '@pointer', pointerAt(frame, pixelOf(frame, where), options).value);
  };
  const heldIn = take.at(0).views[0].id;
  return {
    send,
    hover: point,
    down: (time, where, options = {}) => point(time, where, { phase: 'down', ...options }),
    move: (time, where) => point(time, where, { heldIn }),
    up: (time, where) => point(time, where, { heldIn, phase: 'up' }),
    async click(time, where) {
      await this.down(time, where);
      await this.up(time, where);
    },
    /** Along `path(share)`, at 60 moves a second. */
    async drag(from, to, path, options = {}) {
      const moves = Math.round(60 * (to - from));
      await this.down(from, path(0), options);
      for (let i = 1; i < moves; i++) await this.move(from + ((to - from) * i) / moves, path(i / moves));
      await this.up(to, path(1));
    },
  };
}

export const straight = (from, to) => (share) => from.map((start, i) => start + share * (to[i] - start));
export const valuesAt = (take, t) => take.sample(t).values;
export const placeOf = (take, name, t) => take.sample(t).objects[name].position;
