// A slow and unreliable network, on loopback.
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Passes bytes to and from a port of this machine, each way after `delay` milliseconds. */
export async function delayingProxy(port: number, delay: number) {
  const sockets = new Set<Socket>();
  let isCut = false;
  const carry = (from: Socket, to: Socket) => {
    sockets.add(from.setNoDelay());
    from.on('data', (bytes) => setTimeout(() => to.destroyed || to.write(bytes), delay));
    from.on('error', () => undefined);
    from.on('close', () => {
      sockets.delete(from);
      setTimeout(() => to.end(), delay);
    });
  };
  const server = createServer((near) => {
    if (isCut) return void near.destroy();
    const far = connect(port, '127.0.0.1');
    carry(near, far);
    carry(far, near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  /** Drops every connection with what is on its way, and takes no new one until it is mended. */
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  return {
    cut,
    mend() {
      isCut = false;
    },
    close() {
      cut();
      server.close();
    },
    /** An address of the server's, by way of this. */
    through: (url: string) => Object.assign(new URL(url), { port: (server.address() as AddressInfo).port }).href,
  };
}
