import type { Range } from '../../base/finding';
import type { Part } from '../../protocols/normalized-response';
import type { Code, Note } from '../diagnostics/codes';
import type { CallBuilder, ChoiceBuilder } from './choice-builder';
import { type RunText, type TextRun, withoutSpace } from './text-run';
import { mayHoldTags, ThinkSplitter } from './think-tags';

type TextPart = Extract<Part, { type: 'text' | 'refusal' | 'reasoning' }>;

export interface PartsOptions {
  startsInThinking: boolean;
  callPart(call: CallBuilder): Part;
  note(note: Note): void;
}

const SUBJECTS = {
  text: 'answer',
  reasoning: 'reasoning',
  refusal: 'refusal',
  arguments: 'arguments',
  hidden: 'input',
};
const QUIRKS: Record<NonNullable<RunText['quirk']>, (subject: string) => [Code, string]> = {
  cumulative: (subject) => ['fragments-cumulative', subject],
  'maybe-cumulative': (subject) => ['fragments-ambiguous', subject],
  resent: (subject) => ['fragments-resent', `the ${subject}`],
  restated: (subject) => ['snapshot-differs', `they give another text for the ${subject}`],
};

/** The parts of a choice in their order, with think tags resolved and mirrored reasoning given once. */
export function partsOf({ entries }: ChoiceBuilder, { startsInThinking, callPart, note }: PartsOptions): Part[] {
  const parts: Part[] = [];
  const fields = new Map<Part, string>();
  let range: Range | undefined;
  let latest: TextPart | undefined;

  const splitter = new ThinkSplitter(
    {
      text(type, text): void {
        if (latest?.type === type) latest.text += text;
        else if (range) {
          const part = { type, text, range };
          parts.push(part);
          fields.set(part, '<think>');
          latest = part;
        }
      },
      reclassify(): void {
        for (const part of parts) if (part.type === 'text') Object.assign(part, { type: 'reasoning' });
        if (latest) latest.text = latest.text.trimEnd();
        if (range) note({ code: 'think-tag-unopened', detail: '', range });
      },
    },
    startsInThinking,
  );
  const hasTags = entries.some(
    (entry) => entry.type === 'run' && entry.run.kind === 'text' && mayHoldTags(entry.run.text),
  );

  function read(run: TextRun): string {
    const { text, quirk } = run.read();
    const [code, detail = ''] = quirk ? QUIRKS[quirk](SUBJECTS[run.kind]) : [];
    if (code) note({ code, detail, range: run.range });
    return text;
  }

  function addRun(run: TextRun): void {
    const text = read(run);
    if (text === '' || run.kind === 'arguments' || run.kind === 'hidden') return;
    if (run.kind === 'text' && (hasTags || startsInThinking)) {
      range = run.range;
      latest = undefined;
      splitter.push(text);
    } else {
      if (run.kind === 'reasoning') splitter.noteOtherThinking();
      const part = { type: run.kind, text, range: run.range };
      parts.push(part);
      fields.set(part, run.field);
    }
  }

  for (const entry of entries) {
    if (entry.type === 'run') addRun(entry.run);
    else if (entry.type === 'call') {
      read(entry.call.arguments);
      parts.push(callPart(entry.call));
    } else {
      const attachment = entry.describe();
      if (attachment) parts.push({ ...attachment, range: entry.range });
    }
  }
  splitter.flush();
  return withoutMirrors(parts, fields);
}

/** A few words may stand in another text by chance. */
const holds = (whole: string, part: string): boolean =>
  part.length >= 20 ? whole.includes(part) : whole.startsWith(part);

/** Drops the reasoning of each field that another field holds too. */
function withoutMirrors(parts: Part[], fields: Map<Part, string>): Part[] {
  const texts = new Map<string, string>();
  for (const [part, field] of fields) {
    if (part.type === 'reasoning') texts.set(field, (texts.get(field) ?? '') + part.text);
  }
  if (texts.size < 2) return parts;
  const bare = [...texts].map(([field, text]) => ({ field, text: withoutSpace(text) }));
  const mirrors = bare.filter(({ text }, index) =>
    bare.some((other, otherIndex) => (other.text === text ? otherIndex < index : holds(other.text, text))),
  );
  return parts.filter((part) => part.type !== 'reasoning' || !mirrors.some(({ field }) => field === fields.get(part)));
}
