// By what names a server can be reached.
import { isIP, isIPv6 } from 'node:net';
import { hostname, type NetworkInterfaceInfo, networkInterfaces } from 'node:os';

export const LOOPBACK = '127.0.0.1';

const isLoopback = (name: string): boolean => /^(127(\.\d+){3}|localhost|\[?::1\]?)$/i.test(name);

const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

/** The names to put in the addresses of a server that listens on `host`: the one for this machine, and for others. */
export function namesOf(
  host: string,
  interfaces: () => NodeJS.Dict<NetworkInterfaceInfo[]> = networkInterfaces,
): { own: string; guests: string } {
  if (host !== '0.0.0.0' && host !== '::') return { own: inUrl(host), guests: inUrl(host) };
  const outward = Object.values(interfaces())
    .flat()
    .find((it) => it?.family === 'IPv4' && !it.internal);
  return { own: LOOPBACK, guests: outward?.address ?? hostname() };
}

/**
 * Whether a shared server that listens on `host` answers to a request's Host. Any port will do, as through a tunnel.
 * A stranger's name never does, since that is how another site would pass for this one.
 */
export function answersTo(header: string, host: string): boolean {
  const name = header.toLowerCase().replace(/:\d+$/, '');
  if (isLoopback(name)) return true;
  const known = [host, hostname(), `${hostname()}.local`].map((it) => it.toLowerCase());
  return !isLoopback(host) && (isIP(name.replace(/^\[(.*)\]$/, '$1')) !== 0 || known.includes(name));
}
