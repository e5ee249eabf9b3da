// A page's side of a room, without the page.
import { WebSocket } from 'ws';
import { compareInputs, type Input, idOfInput } from '../../src/scene/input/input.ts';
import { Member } from '../../src/studio/together/member.ts';

export const socketTo = (link: string, path: string) =>
  new WebSocket(Object.assign(new URL(link), { protocol: 'ws:', pathname: path }));

/** Joins by a link. It has no film, and only keeps the inputs. */
export async function client(link: string, source: string, onSocket?: (socket: WebSocket) => void) {
  const kept = new Map<string, Input>();
  const inputs = () => [...kept.values()].sort(compareInputs);
  const dial = () => {
    const socket = socketTo(link, 'room');
    onSocket?.(socket);
    return socket as unknown as globalThis.WebSocket;
  };
  const member = new Member({ source, name: source, dial, inputs });
  const keep = (give: readonly Input[], drop: readonly Pick<Input, 'source' | 'sequence'>[]) => {
    for (const input of give) kept.set(idOfInput(input), input);
    for (const id of drop) kept.delete(idOfInput(id));
  };
  member.on('inputs', ({ give, drop }) => keep(give, drop));
  await new Promise((welcomed) => member.on('welcome', welcomed));
  let sequence = 0;
  return {
    member,
    inputs,
    give(target: string, value: unknown, time = member.time) {
      const input = { time, source, sequence: sequence++, target, value };
      keep([input], []);
      member.change([input]);
    },
    drop(dropped: readonly Input[]) {
      keep([], dropped);
      member.change([], dropped);
    },
  };
}
