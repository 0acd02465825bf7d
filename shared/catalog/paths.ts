// Paths that give a 404. Most come from a base URL that has too much or too little for what a client adds to it.
// They are apart from the other constraints, which a config with a base URL need not load.

import type { Dialect } from './types';
import { hasHost, hostIn } from './url';

interface PathConstraint {
  /** Dialect ids. Without them, no server is expected to have such a path. */
  hosts?: readonly string[];
  /** Matches the wrong part of a path. */
  matching: RegExp;
  /** The replacement that gives the right path. */
  use: string;
  wording?: RegExp;
  source: string;
}

const DOUBLED = 'https://github.com/CherryHQ/cherry-studio/pull/14818';
const BASE_URLS = 'The base URL of each host, as its SDK has it.';

const PATHS: readonly PathConstraint[] = [
  { matching: /(\/(?:chat\/completions|responses|messages))(?:\/v1)?\1$/, use: '$1', source: DOUBLED },
  { matching: /\/v1(?:\/v1)+(?=\/)/, use: '/v1', source: DOUBLED },
  {
    hosts: ['doubao', 'glm'],
    matching: /(\/v[34])\/v1(?=\/(?:chat\/completions|responses)$)/,
    use: '$1',
    wording: /The specified action is invalid/,
    source: 'https://github.com/steven-jianhao-li/zotero-AI-Butler/issues/160',
  },
  {
    hosts: ['openai', 'anthropic', 'mistral', 'xai', 'cerebras', 'kimi', 'minimax', 'ollama'],
    matching: /^(?=\/(?:chat\/completions|responses|messages)$)/,
    use: '/v1',
    source: BASE_URLS,
  },
  {
    hosts: ['groq', 'openrouter', 'qwen'],
    matching: /^(\/(?:openai|api|compatible-mode))(?=\/(?:chat\/completions|responses)$)/,
    use: '$1/v1',
    source: BASE_URLS,
  },
  {
    hosts: ['minimax', 'kimi', 'qwen'],
    matching: /\/anthropic(?=\/messages$)/,
    use: '/anthropic/v1',
    source: 'https://github.com/ys-ll/uniterm/pull/365',
  },
];

export interface PathFault {
  /** The right URL, without its query. */
  url: string;
  /** The end of the path, from the fault on, and what it should be. */
  wrong: string;
  right: string;
  /** False behind a gateway, which may have routes of its own. */
  isCertain: boolean;
  wording?: RegExp;
}

/** What is wrong with the path of a whole URL. `dialect` is the one that the URL belongs to. */
export function pathFaultAt(url: string, dialect: Dialect | undefined): PathFault | undefined {
  const [, origin = '', path = ''] = /^((?:\w+:\/\/)?[^/?#]+)(\/[^?#]*)/.exec(url.trim()) ?? [];
  // The workspace file may give a gateway this dialect.
  const host = dialect && hasHost(dialect, hostIn(url)) ? dialect.id : '';
  for (const { hosts, matching, use, wording } of PATHS) {
    const start = hosts?.includes(host) === false ? -1 : path.search(matching);
    if (start < 0) continue;
    const right = path.replace(matching, use);
    return {
      url: origin + right,
      wrong: path.slice(start),
      right: right.slice(start),
      isCertain: host !== '' && dialect?.kind !== 'local',
      wording,
    };
  }
  return undefined;
}
