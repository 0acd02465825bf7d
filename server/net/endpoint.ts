// Requests to the one endpoint that the user named. Node's client never follows a redirect.
import { type ClientRequest, request as http, type OutgoingHttpHeaders } from 'node:http';
import { request as https } from 'node:https';
import { asTexts, defineMessages } from '../../shared/ide';

const texts = asTexts(
  defineMessages('endpoint', {
    invalidUrl: 'The endpoint is not a valid URL. Use one that starts with https:// or http://.',
    refused: 'Cannot connect to {host}: the connection was refused. Check the port, and that the server is running.',
    unknownHost: 'Cannot connect to {host}: the name was not found. Check the URL and your network.',
    unreachable: 'Cannot connect to {host} ({code}). Check the URL and your network.',
    badCertificate:
      'The certificate of {host} is not trusted ({code}). Check the URL. For a private certificate authority, set NODE_EXTRA_CA_CERTS to its file.',
    noTls: 'Cannot make a TLS connection to {host}. If the server uses plain HTTP, start the URL with http://.',
  }),
);

/** A failure with a message for the user. The command line prints an error that has a code without its stack. */
export class NetworkError extends Error {
  readonly code = 'NETWORK';
}

/** The message never quotes the text, which may hold a credential. */
export function parseEndpoint(text: string): URL {
  const url = URL.parse(text);
  // Node decodes the password for each request, and would throw on a lone `%`.
  if (url && /^https?:$/.test(url.protocol) && !/%(?![\da-f]{2})/i.test(url.username + url.password)) return url;
  throw new NetworkError(texts.invalidUrl());
}

/** The endpoint's path and query, with those of `target` appended. It is never parsed as a URL, so it names no host. */
export function pathBelow({ pathname, search }: URL, target: string): string {
  const path = pathname.replace(/\/+$/, '') + target;
  return search && target.includes('?') ? `${path}&${search.slice(1)}` : path + search;
}

/** Starts a request. The caller writes its body and ends it. */
export function requestTo(endpoint: URL, method: string, target: string, headers: OutgoingHttpHeaders): ClientRequest {
  const send = endpoint.protocol === 'https:' ? https : http;
  return send(endpoint, { method, path: pathBelow(endpoint, target), headers });
}

/** Why no connection was made. Undefined for the error of a connection that was made, and then broke. */
export function whyUnreachable({ host }: URL, { code = '', syscall }: NodeJS.ErrnoException): string | undefined {
  if (code === 'ECONNREFUSED') return texts.refused({ host });
  if (syscall === 'getaddrinfo') return texts.unknownHost({ host });
  if (/CERT|SIGNATURE|_CA$/.test(code)) return texts.badCertificate({ host, code });
  if (/^EPROTO$|^ERR_SSL/.test(code)) return texts.noTls({ host });
  // With several addresses, the error has no `syscall`.
  const isConnecting = syscall === 'connect' || (!syscall && /UNREACH|TIMEDOUT/.test(code));
  return isConnecting ? texts.unreachable({ host, code }) : undefined;
}
