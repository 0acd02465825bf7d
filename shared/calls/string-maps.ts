import type { NodePath } from '../syntax/node-path';

/** The kinds of Kubernetes object whose data is only strings. */
const KINDS = ['ConfigMap', 'Secret'];

/** Whether an object may hold only strings, so that `"4096"` is how it writes a number. */
export const holdsOnlyStrings = ({ key, parent }: NodePath): boolean =>
  (key === 'data' || key === 'stringData') && KINDS.includes(parent?.get('kind')?.text ?? '');
