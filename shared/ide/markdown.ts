import type { ModelRow } from './model-rows';

/** Text that stays text, whatever it holds. */
export const literal = (text: string): string => text.replace(/[\\`*_[\]<>|&~]/g, '\\$&').replace(/\s+/g, ' ');

export function fenced(code: string, language: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

export function modelCard(row: ModelRow): string {
  const capabilities = {
    Thinking: row.thinking,
    Efforts: row.efforts,
    Budget: row.budget,
    History: row.history,
    Fields: row.fields,
  };
  const source = row.source.startsWith('https://') ? `<${row.source}>` : literal(row.source);
  const lines = Object.entries(capabilities).map(
    ([name, value]) => `- ${name}: ${literal(value) || (name === 'Fields' ? 'none' : 'unknown')}`,
  );
  return [
    `**${literal(row.model)}** on ${row.dialect}, ${row.adapter}`,
    lines.join('\n'),
    source && `Source: ${source}${row.checked ? ` (${row.confidence}), checked ${row.checked}` : ''}`,
    row.notes.map((note) => `- ${literal(note)}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
