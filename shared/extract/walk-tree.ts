import { MAX_CALLS } from '../base/limits';
import type { CallSite } from '../calls/call-site';
import { checkCount } from '../syntax/limit-error';
import { type NodePath, rootsOf, visitObjects } from '../syntax/node-path';
import type { Tree } from '../syntax/tree';
import type { ExtractContext, Extractor } from './extractor';

/** The calls that the objects of one tree describe. */
export function callSitesIn(tree: Tree, context: ExtractContext, extractors: readonly Extractor[]): CallSite[] {
  const sites: CallSite[] = [];
  const visit = (object: NodePath): boolean => {
    for (const extractor of extractors) {
      const found = extractor.object?.(object, context);
      if (!found) continue;
      for (const site of found) sites.push(site);
      checkCount('calls', sites.length, MAX_CALLS);
      return true;
    }
    return false;
  };
  for (const root of rootsOf(tree)) visitObjects(root, visit);
  return sites;
}
