// An id without a call is checked as a call that has only a model.

import type { CallSite } from '../../calls/call-site';
import type { Matrix } from '../../catalog/matrix';
import { inFile, NodePath } from '../../syntax/node-path';
import { JSON_NOTATION } from '../../syntax/notation';
import type { Span, Tree } from '../../syntax/tree';
import type { Discovery } from '../discover';
import type { FileOptions } from '../file';
import { type FoundId, findUses, type IdSearch } from '.';
import { fileKindOf } from './file-kinds';

type Found = Pick<Discovery, 'sites' | 'claimed'>;

/** Where a call's model is written, unless that is another file. */
export function modelSpanOf({ model }: CallSite): Span | undefined {
  if (model?.value === undefined || model.isInherited) return undefined;
  return model.at ? inFile(model.at, model.at.node) : model.span;
}

/** The claimed objects, and each model that stands outside them: in source code, or in a URL. */
function readSpansOf({ sites, claimed }: Found): readonly Span[] {
  const isOutside = ({ model, isThirdParty }: CallSite): boolean => !model?.at || isThirdParty === true;
  const models = sites.filter(isOutside).flatMap((site) => modelSpanOf(site) ?? []);
  return models.length > 0 ? [...claimed, ...models].sort((a, b) => a.start - b.start) : claimed;
}

/** The search for the ids that none of a file's calls has. */
export function idSearchBeside(found: Found, options: FileOptions, matrix: Matrix): IdSearch {
  const { filename, pathInProject: path = filename, languageId } = options;
  const kind = fileKindOf(path, languageId);
  return { path, kind, matrix, skipped: kind.isData ? [] : readSpansOf(found) };
}

export function callSitesOfIds(text: string, ids: readonly FoundId[]): CallSite[] {
  const tree: Tree = { text, roots: [], comments: [], notation: JSON_NOTATION };
  return ids.map(({ id, start, end, dialect, url }) => {
    const at = new NodePath(tree, { kind: 'scalar', start, end, value: id });
    return {
      kind: 'id',
      root: at,
      model: { value: id, at },
      dialect: dialect && { value: dialect.id },
      url: dialect || url === undefined ? undefined : { value: url },
      layers: [],
      isThirdParty: true,
    };
  });
}

/** The uses of an id that none of a file's calls has. */
export function idSitesBeside(text: string, found: Found, options: FileOptions, matrix: Matrix): CallSite[] {
  return callSitesOfIds(text, findUses(text, idSearchBeside(found, options, matrix)));
}
