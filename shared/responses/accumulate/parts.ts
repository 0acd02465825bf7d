import { defineMessages } from '../../base/message';
import type { Part } from '../../protocols/normalized-response';
import type { DiagnosisCode } from '../diagnostics/codes';
import type { Diagnosis } from '../diagnostics/diagnosis';
import type { CallBuilder, ChoiceBuilder } from './choice-builder';
import { type RunText, type TextRun, withoutSpace } from './text-run';
import { mayHoldTags } from './think-markers';
import { type ThinkOptions, ThinkSplitter } from './think-tags';

type TextPart = Extract<Part, { type: 'text' | 'refusal' | 'reasoning' }>;

export interface PartsOptions {
  think: ThinkOptions;
  callPart(call: CallBuilder): Part;
  report(diagnosis: Diagnosis): void;
}

const messages = defineMessages('fragments', {
  cumulative: 'Each fragment of `{field}` repeats all earlier ones, so only the last was kept.',
  'maybe-cumulative': 'Each fragment of `{field}` starts with the previous one. This may be chance, so all were kept.',
  resent: 'The stream sends `{field}` more than once. One copy was kept.',
  restated: 'The final events give a different `{field}` than was streamed. The more complete version was kept.',
});
const FIELDS = { text: 'content', reasoning: 'reasoning', refusal: 'refusal', arguments: 'arguments', hidden: 'input' };
const ANOMALY_CODES: Record<NonNullable<RunText['anomaly']>, DiagnosisCode> = {
  cumulative: 'fragments-cumulative',
  'maybe-cumulative': 'fragments-ambiguous',
  resent: 'fragments-resent',
  restated: 'snapshot-differs',
};

/** The parts of a choice in their order, with think tags resolved and mirrored reasoning given once. */
export function partsOf(choice: ChoiceBuilder, { think, callPart, report }: PartsOptions): Part[] {
  const { entries } = choice;
  const parts: Part[] = [];
  const fields = new Map<Part, string>();
  let current: TextRun | undefined;
  let latest: TextPart | undefined;

  const splitter = new ThinkSplitter(
    {
      text(type, text): void {
        if (latest?.type === type) latest.text += text;
        else if (current) {
          const part = textPart(type, text, current);
          parts.push(part);
          fields.set(part, '<think>');
          latest = part;
        }
      },
      reclassify(type): void {
        for (const part of parts) if (fields.get(part) === '<think>') Object.assign(part, { type });
        if (latest && type === 'reasoning') latest.text = latest.text.trimEnd();
      },
      guess(code): void {
        if (current) report({ code, range: current.range });
      },
    },
    think,
  );
  const hasTags = entries.some(
    (entry) => entry.type === 'run' && entry.run.kind === 'text' && mayHoldTags(entry.run.text),
  );

  function read(run: TextRun): string {
    const { text, anomaly } = run.read();
    if (anomaly) {
      const cause = messages[anomaly]({ field: FIELDS[run.kind] });
      report({ code: ANOMALY_CODES[anomaly], cause, range: run.range });
    }
    return text;
  }

  function addRun(run: TextRun): void {
    const text = read(run);
    if (text === '' || run.kind === 'arguments' || run.kind === 'hidden') return;
    if (run.kind === 'text' && (hasTags || think.startsInThinking)) {
      current = run;
      latest = undefined;
      splitter.push(text);
    } else {
      if (run.kind === 'reasoning') splitter.noteOtherThinking();
      const part = textPart(run.kind, text, run);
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
  splitter.flush(choice.hasStopped);
  if (!choice.retains) for (const code of choice.live?.guesses ?? []) report({ code, range: choice.range });
  return withoutMirrors(parts, fields);
}

const textPart = (type: TextPart['type'], text: string, { range, isCommentary }: TextRun): TextPart =>
  type === 'text' && isCommentary ? { type, text, commentary: true, range } : { type, text, range };

/** A short text such as "Yes" may occur inside another by chance, so it must be at the start. */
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
