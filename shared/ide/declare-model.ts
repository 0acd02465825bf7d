import { looksSecret } from '../base/credentials';
import { byLikeness } from '../base/did-you-mean';
import type { Intent } from '../calls/resolved-call';
import type { ModelEntry } from '../config/resolved-config';
import { splicesFor } from '../syntax/edit';
import { parseJson } from '../syntax/languages/json';
import { newLineAt, startsLine } from '../syntax/layout';
import { rootsOf } from '../syntax/node-path';
import { JSON_NOTATION, writeValue } from '../syntax/notation';
import { type Splice, Verbatim } from '../syntax/tree';

type Declaration = Pick<ModelEntry, 'dialect' | 'model' | 'like'>;

/** The entry that declares a call's unlisted model, like the nearest that is listed. */
export function entryFor({ subject, capabilities, matrix }: Intent): Declaration | undefined {
  const { dialect, adapter } = capabilities;
  const model = subject.model?.value;
  if (model === undefined || looksSecret(model)) return undefined;
  const [like] = dialect.servesAnyModel ? [] : byLikeness(model, matrix.modelsOf(dialect, adapter));
  return { dialect: dialect.id, model, ...(like && { like }) };
}

/** The splices that add a model to the text of a workspace file, which may be empty. */
export function declareModel(text: string, entry: Declaration): Splice[] | undefined {
  const written = writeValue(entry, { notation: JSON_NOTATION, keyQuote: '"', valueQuote: '"' });
  if (text.trim() === '') return [{ start: 0, end: text.length, text: `{\n  "models": [\n    ${written}\n  ]\n}\n` }];
  const [root] = rootsOf(parseJson(text));
  const models = root?.get('models')?.node;
  if (models?.kind !== 'array')
    return root && splicesFor([{ base: root, path: ['models'], value: [new Verbatim(written)] }]);
  const last = models.items.at(-1);
  const separator = last ? (startsLine(text, last.start) ? `,${newLineAt(text, last.start)}` : ', ') : '';
  const at = last?.end ?? models.start + 1;
  return [{ start: at, end: at, text: separator + written }];
}
