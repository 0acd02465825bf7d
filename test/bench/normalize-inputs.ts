import { type Adapter, wire } from '../responses/wire';

const TOKENS = ' the| of| train|列车|,| leaves|.\n\n| at| "|08|:15| from|站台| 🚄| platform|\\| and| because'.split(
  '|',
);

/** Tokens in an order that is the same on every run and has no short period. */
export function tokens(count: number) {
  let state = 7;
  return Array.from({ length: count }, () => {
    state = (state * 48_271) % 2_147_483_647;
    return TOKENS[state % TOKENS.length];
  });
}

export function textReply(adapter: Adapter, count: number, id?: string) {
  const all = tokens(count);
  return wire(adapter, { reasoning: all.slice(0, count / 4), text: all.slice(count / 4) }, id);
}

export function toolReply(adapter: Adapter, count: number) {
  const fragments = ['{"text":"', ...tokens(count).map((token) => JSON.stringify(token).slice(1, -1)), '"}'];
  return wire(adapter, { calls: [{ name: 'note', fragments }] });
}
