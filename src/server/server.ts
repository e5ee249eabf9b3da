// The studio's server: a page, a socket for its documents, one for its room if it is shared, and the routes of routes.ts.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { asKinoraError, KinoraError } from '../math/error.ts';
import type { Role } from '../studio/shared/protocol.ts';
import { type Links, ROOM_LIMITS } from '../studio/together/messages.ts';
import { Gate } from './gate.ts';
import { projectOf } from './project.ts';
import { Refusal } from './refusal.ts';
import { ROUTES } from './routes.ts';
import { LOOPBACK, namesOf } from './together/reach.ts';
import { Rooms } from './together/rooms.ts';
import { largestMessage, Workspace } from './workspace.ts';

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
  /** For others, if it is shared. */
  readonly links?: Links;
  readonly port: number;
  readonly warning?: string;
  /** Writes what is unsaved, and stops. */
  close(): Promise<void>;
}

/** Listens on the first free port from `first` on. */
async function listen(server: Server, first: number, host: string): Promise<number> {
  const last = Math.min(first + PORTS_TRIED - 1, LAST_PORT);
  for (let port = first; port <= last; port++) {
    try {
      await once(server.listen(port, host), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (thrown) {
      const { code = '' } = thrown as NodeJS.ErrnoException;
      if (['EADDRINUSE', 'EACCES'].includes(code)) continue;
      const remedy = "Give --host one of this machine's own addresses, or 0.0.0.0 for all of them.";
      throw new KinoraError(`Cannot listen on ${host} (${code}).`, { remedy, cause: thrown });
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

export interface StudioOptions {
  readonly port: number;
  /** Whether others may join. */
  readonly share?: boolean;
  /** Where a shared studio listens, in place of loopback. */
  readonly host?: string;
}

/** Serves a film, or a new one in the current folder. */
export async function startStudio(film: string | undefined, options: StudioOptions): Promise<Studio> {
  const { folder, project } = projectOf(film);
  const host = (options.share && options.host) || LOOPBACK;
  const [names, gate] = [namesOf(host), new Gate(folder.root, options.share ? host : undefined)];
  const workspace = new Workspace(folder, project);
  const rooms = options.share ? new Rooms() : undefined;
  const urlFor = (role: Role, named = project.film): string => {
    const query = new URLSearchParams({ token: gate.tokens[role], ...(named !== project.film && { film: named }) });
    return `http://${role === 'owner' ? names.own : names.guests}:${port}/?${query}`;
  };
  const linksFor = (role: Role, named?: string): Links => ({
    editor: role === 'viewer' ? undefined : urlFor('editor', named),
    viewer: urlFor('viewer', named),
  });
  const server = createServer((request, response) => answer(request, response, gate, workspace));
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    try {
      const { path, query, role } = gate.admit(request);
      const own = { ...workspace.projectFor(query.get('film')), role: rooms && role };
      const forInputs = path === 'room' ? rooms : undefined;
      if (path === 'room' && !rooms) throw new Refusal(404, 'This studio is not shared.');
      const maxPayload = forInputs ? ROOM_LIMITS.message : largestMessage(own);
      new WebSocketServer({ noServer: true, maxPayload }).handleUpgrade(request, socket, head, (page) => {
        if (forInputs) forInputs.join(page, own.film, role, linksFor(role, own.film));
        else workspace.join(page, gate.tokens[role], own);
      });
    } catch (thrown) {
      const status = statusOf(thrown);
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
    }
  });
  const port = await listen(server, options.port, host).catch((thrown) => {
    workspace.close();
    throw thrown;
  });
  return {
    url: urlFor('owner'),
    links: rooms && linksFor('owner'),
    warning: gate.warning,
    port,
    async close(): Promise<void> {
      rooms?.close();
      workspace.close();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
