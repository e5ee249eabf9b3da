// Where a farm is. Its password goes to Redis and nowhere else: no message repeats the text that it was given in.
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { RedisOptions } from 'ioredis';
import { UsageError } from '../usage.ts';

/** A farm's Redis. */
export interface Address {
  /** Its URL without the user and the password. */
  readonly shown: string;
  readonly options: Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'>;
}

const FORM = 'Write redis://HOST:PORT, or rediss:// for TLS. A password may go in KINORA_FARM_PASSWORD.';
const TLS_FILES = { ca: 'KINORA_FARM_CA', cert: 'KINORA_FARM_CERT', key: 'KINORA_FARM_KEY' };

function tlsFor(host: string): RedisOptions['tls'] {
  const files = Object.entries(TLS_FILES).flatMap(([option, variable]) => {
    const path = process.env[variable];
    try {
      return path ? [[option, readFileSync(path)]] : [];
    } catch {
      throw new UsageError(`Cannot read the file that ${variable} names.`, { remedy: 'Give the path of a PEM file.' });
    }
  });
  const pems = Object.fromEntries(files);
  try {
    createSecureContext(pems);
  } catch {
    throw new UsageError(`${TLS_FILES.cert} and ${TLS_FILES.key} do not name a certificate and its key.`, {
      remedy: 'Give the paths of PEM files, the key without a passphrase.',
    });
  }
  return { servername: isIP(host) ? undefined : host, ...pems };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** From a URL, or without one from KINORA_FARM. */
export function addressOf(given: string | boolean | undefined): Address {
  const text = (typeof given === 'string' ? given : process.env.KINORA_FARM)?.trim();
  if (!text)
    throw new UsageError('No farm is named.', { remedy: 'Give --farm redis://HOST:PORT, or set KINORA_FARM.' });
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const [, tls] = /^(?:redis|valkey)(s?):$/.exec(url?.protocol ?? '') ?? [];
  if (!url?.hostname || tls === undefined || !/^(\/\d{0,4})?$/.test(url.pathname) || url.search || url.hash) {
    const escapes = text.includes('@') ? ' In a URL, its punctuation is escaped, such as %23 for #.' : '';
    throw new UsageError("The farm's address is not a Redis URL.", { remedy: FORM + escapes });
  }
  const [host, port, db] = [
    url.hostname.replace(/^\[|\]$/g, ''),
    Number(url.port || 6379),
    Number(url.pathname.slice(1)),
  ];
  const words = [decoded(url.username), decoded(url.password) || process.env.KINORA_FARM_PASSWORD];
  // As for redis-cli, one word alone before the @ is a password.
  const [username, password] = (words[1] ? words : ['', words[0]]).map((word) => word || undefined);
  return {
    shown: `${url.protocol}//${url.hostname}:${port}${db ? `/${db}` : ''}`,
    options: { host, port, db, username, password, tls: tls ? tlsFor(host) : undefined },
  };
}
