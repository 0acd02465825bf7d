import { MAX_CALLS } from '../base/limits';
import type { CallSite } from '../calls/call-site';
import { checkCount } from '../syntax/limit-error';
import { inFile, type NodePath, rootsOf, visitObjects } from '../syntax/node-path';
import type { Span, Tree } from '../syntax/tree';
import type { ExtractContext, Extractor } from './extractor';

/** The calls that the objects of one tree describe. `claimed` gets the place of each object that an extractor knows. */
export function callSitesIn(
  tree: Tree,
  context: ExtractContext,
  extractors: readonly Extractor[],
  claimed?: Span[],
): CallSite[] {
  const sites: CallSite[] = [];
  const visit = (object: NodePath): boolean => {
    for (const extractor of extractors) {
      const found = extractor.object?.(object, context);
      if (!found) continue;
      if (!extractor.leavesRest) claimed?.push(inFile(object, object.node));
      for (const site of found) sites.push(site);
      checkCount('calls', sites.length, MAX_CALLS);
      return !extractor.leavesRest;
    }
    return false;
  };
  for (const root of rootsOf(tree)) visitObjects(root, visit);
  return sites;
}
