import { asTexts, defineMessages } from '../../shared/ide';
import type { Block } from '../views';
import { jsonTextOf } from './exact-json';
import { excerptOf, shortened, TEXT_LENGTH } from './excerpt';
import { jsonView } from './json';
import { markdownOf, safeHref } from './markdown';
import type { Passage } from './passages';

const texts = asTexts(
  defineMessages('panel-citations', {
    untitledSource: 'Untitled source',
  }),
);

const BATCH = { blocks: 50, size: 3 * TEXT_LENGTH };
const MAX_CITATIONS = 200;

function answerBlock({ text, range }: Extract<Passage, { text: string }>): Block {
  const exact = excerptOf(text);
  const json = /^\s*[[{]/.test(text) ? jsonView(text) : undefined;
  // Structured output that was truncated is still structured output; "[1] says…" is not.
  const isJson = json && (!json.syntaxError || json.syntaxError.offset === text.length);
  return { type: 'answer', range, exact, ...(isJson ? { json } : { markdown: markdownOf(exact.text) }) };
}

function blockOf(passage: Passage): Block {
  switch (passage.type) {
    case 'choice':
      return { type: 'choice', choice: passage.index, finish: passage.choice.finish_reason ?? '' };
    case 'citations': {
      const citations = passage.citations.slice(0, MAX_CITATIONS).map(({ title, url, text, range }) => ({
        label: shortened(title || url || texts.untitledSource()),
        href: safeHref(url),
        quote: text && shortened(text),
        range,
      }));
      return { type: 'citations', citations, count: passage.citations.length };
    }
    case 'text':
      return answerBlock(passage);
    case 'reasoning':
      return { type: 'reasoning', range: passage.range, exact: excerptOf(passage.text), length: passage.text.length };
    case 'refusal':
      return { type: 'refusal', range: passage.range, exact: excerptOf(passage.text) };
    case 'tool_call': {
      const { id, function: call } = passage.call;
      const json = jsonView(call.arguments, passage.break_at === undefined);
      return { type: 'tool_call', range: passage.range, name: shortened(call.name), id: id && shortened(id), json };
    }
    default: {
      const name = shortened(passage.type === 'media' ? (passage.mime_type ?? '') : passage.name);
      return { type: passage.type, range: passage.range, name, json: jsonView(jsonTextOf(passage.native)) };
    }
  }
}

/** The blocks of the first passages: as many as the panel lays out at once, times `batches`. */
export function blocksOf(passages: Passage[], batches: number): Block[] {
  const blocks: Block[] = [];
  let size = 0;
  for (const passage of passages.slice(0, BATCH.blocks * batches)) {
    if (size > BATCH.size * batches) break;
    const block = blockOf(passage);
    blocks.push(block);
    size += JSON.stringify(block).length;
  }
  return blocks;
}
