import { PIECE_SIZE, piecesOf } from './pieces';
import type { ResponsePrinter } from './response-printer';
import { escapeControlChars } from './terminal';

export function jsonPrinter(): ResponsePrinter {
  const marker = `long-text-${Math.random()}`;
  let count = 0;
  return {
    *add(response): Generator<string> {
      const longTexts: string[] = [];
      const setAside = (_: string, value: unknown): unknown =>
        typeof value === 'string' && value.length > PIECE_SIZE && longTexts.push(value) ? marker : value;
      const json = JSON.stringify([response], setAside, 2).slice(1, -2);
      yield count++ === 0 ? '[' : ',';
      for (const [position, between] of json.split(marker).entries()) {
        // `escapeControlChars` writes `\u001b`, which is also valid in JSON.
        yield escapeControlChars(between);
        for (const piece of piecesOf(longTexts[position] ?? ''))
          yield escapeControlChars(JSON.stringify(piece).slice(1, -1));
      }
    },
    end: (): string[] => ['\n]\n'],
  };
}
