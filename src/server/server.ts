// The studio's server: a page, a socket for its documents, and the routes of routes.ts.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { asKinoraError, KinoraError } from '../math/error.ts';
import { LARGEST_DOCUMENT } from '../studio/shared/protocol.ts';
import { Gate } from './gate.ts';
import { projectOf } from './project.ts';
import { Refusal } from './refusal.ts';
import { ROUTES } from './routes.ts';
import { Workspace } from './workspace.ts';

const HOST = '127.0.0.1';
const PORTS_TRIED = 100;
const LAST_PORT = 65535;

const HEADERS = {
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
};

/** A studio that is being served. */
export interface Studio {
  /** With its token. */
  readonly url: string;
  readonly port: number;
  readonly warning?: string;
  /** Writes what is unsaved, and stops. */
  close(): Promise<void>;
}

/** Listens on the first free port from `first` on. */
async function listen(server: Server, first: number): Promise<number> {
  const last = Math.min(first + PORTS_TRIED - 1, LAST_PORT);
  for (let port = first; port <= last; port++) {
    try {
      await once(server.listen(port, HOST), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (thrown) {
      if (!['EADDRINUSE', 'EACCES'].includes((thrown as NodeJS.ErrnoException).code ?? '')) throw thrown;
    }
  }
  throw new KinoraError(`No port from ${first} to ${last} is free.`, { remedy: 'Give another with --port.' });
}

const statusOf = (thrown: unknown): number => (thrown instanceof Refusal ? thrown.status : 500);

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  gate: Gate,
  workspace: Workspace,
): Promise<void> {
  try {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const admitted = gate.admit(request);
    const route = ROUTES.find(({ method, path }) => method === request.method && path.test(admitted.path));
    if (!route) throw new Refusal(404, 'The studio has nothing at this address.');
    await route.answer({ ...admitted, request, response, gate, workspace });
  } catch (thrown) {
    const { message, remedy = '' } = asKinoraError(thrown);
    if (response.headersSent) response.destroy();
    else
      response
        .writeHead(statusOf(thrown), { 'Content-Type': 'text/plain; charset=utf-8' })
        .end(`${message}\n${remedy}`);
  }
}

/** Serves a film, or a new one in the current folder, on loopback. */
export async function startStudio(film: string | undefined, { port: wanted }: { port: number }): Promise<Studio> {
  const { folder, project } = projectOf(film);
  const gate = new Gate(folder.root);
  const workspace = new Workspace(folder, project);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 4 * LARGEST_DOCUMENT });
  const server = createServer((request, response) => answer(request, response, gate, workspace));
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    try {
      gate.admit(request);
      sockets.handleUpgrade(request, socket, head, (page) => workspace.join(page, gate.token));
    } catch (thrown) {
      const status = statusOf(thrown);
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
    }
  });
  const port = await listen(server, wanted).catch((thrown) => {
    workspace.close();
    throw thrown;
  });
  return {
    url: `http://${HOST}:${port}/?token=${gate.token}`,
    port,
    warning: gate.warning,
    async close(): Promise<void> {
      workspace.close();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
