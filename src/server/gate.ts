// Who may use the server. The token of the printed address opens the page. The page is then given a key, which starts
// the path of all that it asks for, and which later servers of the same folder accept too, so that it can reconnect.
// A shared server also has a token for editors and one for viewers. Each is its own key, and ends with the server.

import { randomBytes } from 'node:crypto';
import { lstatSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { hashOf } from '../jobs/segments/hash.ts';
import { type Role, VIEWERS_REFUSAL } from '../studio/shared/protocol.ts';
import { Refusal } from './refusal.ts';
import { answersTo } from './together/reach.ts';

/** It holds only hashes, so it is harmless if it is shared along with the film. */
const KEYS_FILE = '.kinora-studio';
const VERSION = 1;
const MOST_KEYS = 8;
const KEY_LIFE = 7 * 24 * 3600 * 1000;
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

const secret = (): string => randomBytes(18).toString('base64url');

/** When each key expires, by its hash. Nothing, if the file is of a later version, which is then left alone. */
function readKeys(file: string): [hash: string, expires: number][] | undefined {
  try {
    if (!lstatSync(file).isFile()) return undefined;
    const { version, keys } = JSON.parse(readFileSync(file, 'utf8'));
    if (version > VERSION) return undefined;
    return Object.entries<number>(keys).filter(([, expires]) => expires > Date.now());
  } catch {
    return [];
  }
}

/** A request that has been let in. */
export interface Admitted {
  /** Without the key, or a first slash. */
  readonly path: string;
  readonly query: URLSearchParams;
  readonly role: Role;
}

export class Gate {
  readonly tokens: Readonly<Record<Role, string>> = { owner: secret(), editor: secret(), viewer: secret() };
  readonly #sharedOn: string | undefined;
  readonly #key = secret();
  readonly #file: string;
  readonly #keys: Set<string>;
  #isKept = false;

  /** `sharedOn` is the address that the server listens on, if it is shared. */
  constructor(folder: string, sharedOn?: string) {
    this.#sharedOn = sharedOn;
    this.#file = join(folder, KEYS_FILE);
    this.#keys = new Set([hashOf(this.#key), ...(readKeys(this.#file) ?? []).map(([hash]) => hash)]);
  }

  /** What the user should know, if keys cannot be kept. */
  get warning(): string | undefined {
    return readKeys(this.#file)
      ? undefined
      : `${KEYS_FILE} is not of version ${VERSION}, so pages will not reconnect after a restart. Delete it to mend that.`;
  }

  /** The key for a page. */
  issue(role: Role): string {
    if (role !== 'owner') return this.tokens[role];
    const earlier = this.#isKept ? undefined : readKeys(this.#file);
    this.#isKept = true;
    if (!earlier) return this.#key;
    const keys = Object.fromEntries([...earlier, [hashOf(this.#key), Date.now() + KEY_LIFE]].slice(-MOST_KEYS));
    const scratch = `${this.#file}-${process.pid}`;
    try {
      writeFileSync(scratch, `${JSON.stringify({ format: 'kinora-studio', version: VERSION, keys })}\n`, {
        flag: 'wx',
      });
      renameSync(scratch, this.#file);
    } catch {
      // A folder that cannot be written can still be looked at.
    }
    return this.#key;
  }

  /** Throws a Refusal unless a request comes from this machine's own page, or has a token that allows it. */
  admit({ url = '/', method, headers: { host = '', origin }, socket }: IncomingMessage): Admitted {
    const port = socket.localPort === 80 ? '' : `:${socket.localPort}`;
    const shared = this.#sharedOn;
    if (!(shared ? answersTo(host, shared) : LOOPBACK.some((name) => name + port === host.toLowerCase()))) {
      throw new Refusal(403, 'The studio answers only at the address that it printed.');
    }
    if (origin !== undefined && origin !== `http://${host}`)
      throw new Refusal(403, 'Other sites cannot use the studio.');
    const [, path, search] = /^\/?([^?]*)\??(.*)$/s.exec(url) as RegExpExecArray;
    if (/(^|[\\/]|%2f|%5c)(\.|%2e){2}([\\/]|%2f|%5c|$)/i.test(path)) {
      throw new Refusal(403, "That path leads outside the film's folder.");
    }
    const [query, [first, ...rest]] = [new URLSearchParams(search), path.split('/')];
    const byKey = this.#keys.has(hashOf(first)) ? 'owner' : this.#roleOf(first, ['editor', 'viewer']);
    const role = byKey ?? this.#roleOf(query.get('token') ?? '', ['owner', 'editor', 'viewer']);
    if (!role)
      throw new Refusal(401, 'This address lacks the right token.', 'Open the one that kinora studio printed.');
    if (role === 'viewer' && method !== 'GET') throw new Refusal(403, VIEWERS_REFUSAL);
    return { path: byKey ? rest.join('/') : path, query, role };
  }

  #roleOf(token: string, roles: readonly Role[]): Role | undefined {
    return roles.find((role) => hashOf(token) === hashOf(this.tokens[role]));
  }
}
