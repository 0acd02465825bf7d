// Redacts each capture in the given folders. Each copy must show the diagnoses of its original, and none of its answers.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type NormalizedResponse, normalize } from '../shared';
import { redact } from '../shared/ide';

const PHRASE = /\p{L}{3,} \p{L}{3,} \p{L}{3,}/gu;

const textOf = (responses: NormalizedResponse[]): string =>
  responses.map(({ content, reasoning }) => `${content}\n${reasoning}`).join('\n');

function faultIn(file: string): string | undefined {
  const original = readFileSync(file);
  const result = redact(original);
  if ('refusal' in result) return result.refusal;
  const copy = Buffer.from(result.bytes).toString() + textOf(normalize(result.bytes));
  const kept = textOf(normalize(original))
    .match(PHRASE)
    ?.find((phrase) => copy.includes(phrase));
  return result.warning ?? (kept && `The copy still has "${kept}".`);
}

const files = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
  .filter((file) => !/\.expected\.json$|\.md$/.test(file));
const faults = files.flatMap((file) => {
  const fault = faultIn(file);
  return fault ? `${file}: ${fault}` : [];
});
console.log([...faults, `${files.length - faults.length} of ${files.length} captures passed.`].join('\n'));
process.exitCode = files.length > 0 && faults.length === 0 ? 0 : 1;
