import { looksSecret } from '../base/credentials';
import { bySimilarity } from '../base/did-you-mean';
import type { TextEdit } from '../base/finding';
import type { ResolvedCall } from '../calls/resolved-call';
import type { ModelEntry } from '../config/workspace';
import { treeEditsFor } from '../syntax/edit';
import { parseJsonTree } from '../syntax/languages/json';
import { newLineAt, startsLine } from '../syntax/layout';
import { Lines } from '../syntax/lines';
import { rootsOf } from '../syntax/node-path';
import { JSON_NOTATION, writeValue } from '../syntax/notation';
import { type OffsetEdit, Verbatim } from '../syntax/tree';

export type ModelDeclaration = Pick<ModelEntry, 'dialect' | 'model' | 'like'>;

/** The entry that declares a call's unlisted model, like the nearest that is listed. */
export function entryFor({ site, capabilities, matrix }: ResolvedCall): ModelDeclaration | undefined {
  const { dialect, adapter } = capabilities;
  const model = site.model?.value;
  if (model === undefined || looksSecret(model)) return undefined;
  const [like] = dialect.servesAnyModel ? [] : bySimilarity(model, matrix.modelsOf(dialect, adapter));
  return { dialect: dialect.id, model, ...(like && { like }) };
}

function offsetEditsFor(text: string, entry: ModelDeclaration): OffsetEdit[] | undefined {
  const written = writeValue(entry, { notation: JSON_NOTATION, keyQuote: '"', valueQuote: '"' });
  if (text.trim() === '') return [{ start: 0, end: text.length, text: `{\n  "models": [\n    ${written}\n  ]\n}\n` }];
  const [root] = rootsOf(parseJsonTree(text));
  const models = root?.get('models')?.node;
  if (models?.kind !== 'array')
    return root && treeEditsFor([{ base: root, path: ['models'], value: [new Verbatim(written)] }]);
  const last = models.items.at(-1);
  const separator = last ? (startsLine(text, last.start) ? `,${newLineAt(text, last.start)}` : ', ') : '';
  const at = last?.end ?? models.start + 1;
  return [{ start: at, end: at, text: separator + written }];
}

/** The edits that add a model to the text of a workspace file, which may be empty. */
export function declareModel(text: string, entry: ModelDeclaration): TextEdit[] | undefined {
  const lines = new Lines(text);
  return offsetEditsFor(text, entry)?.map((edit) => lines.editOf(edit));
}
