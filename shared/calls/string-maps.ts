import type { NodePath } from '../syntax/node-path';

/** The kinds of Kubernetes object whose data is only strings. */
const KINDS = ['ConfigMap', 'Secret'];

/** The keys of environment variables in Compose and CI files, and of Kubernetes metadata. */
const KEYS = ['environment', 'env', 'labels', 'annotations'];

/** Whether an object may hold only strings, so that `"4096"` is how it writes a number. */
export const holdsOnlyStrings = ({ key, parent }: NodePath): boolean =>
  KEYS.includes(key) || ((key === 'data' || key === 'stringData') && KINDS.includes(parent?.get('kind')?.text ?? ''));
