import { defineMessages, render } from '../base/message';
import type { ModelRow } from './model-rows';

const messages = defineMessages('model-card', {
  title: '**{model}** on {dialect}, {adapter}',
  thinking: 'Thinking: {value}',
  efforts: 'Efforts: {value}',
  budget: 'Budget: {value}',
  history: 'History: {value}',
  fields: 'Fields: {value}',
  noFields: 'Fields: none',
  unknown: 'unknown',
  source: 'Source: {source}',
  checkedSource: 'Source: {source} ({confidence}), checked {checked}',
});

/** Text that stays text, whatever it holds. */
export const literal = (text: string): string => text.replace(/[\\`*_[\]<>|&~]/g, '\\$&').replace(/\s+/g, ' ');

/** Like `literal`, but the `code` in a message stays code. */
export const withCodeSpans = (text: string): string =>
  text
    .split(/(`[^`\r\n]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : literal(part)))
    .join('');

export function fenced(code: string, language: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

export function modelCard(row: ModelRow): string {
  const orUnknown = (cell: string): { value: string } => ({ value: literal(cell) || render(messages.unknown()) });
  const capabilities = [
    messages.thinking(orUnknown(row.thinking)),
    messages.efforts(orUnknown(row.efforts)),
    messages.budget(orUnknown(row.budget)),
    messages.history(orUnknown(row.history)),
    row.fields ? messages.fields({ value: literal(row.fields) }) : messages.noFields(),
  ];
  const { dialect, adapter, confidence, checked } = row;
  const source = row.source.startsWith('https://') ? `<${row.source}>` : literal(row.source);
  return [
    render(messages.title({ model: literal(row.model), dialect, adapter })),
    capabilities.map((line) => `- ${render(line)}`).join('\n'),
    source && render(checked ? messages.checkedSource({ source, confidence, checked }) : messages.source({ source })),
    row.notes.map((note) => `- ${literal(note)}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
