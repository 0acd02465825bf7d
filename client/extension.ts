import './translation';
import type { ExtensionContext } from 'vscode';
import { activateLinting } from './lint';
import { activateNormalizing } from './panel';
import { activateProbe } from './probe';
import { activateRecording } from './record';
import { activateWalkthrough } from './walkthrough';

export function activate(context: ExtensionContext): void {
  const follow = activateNormalizing(context);
  activateLinting(context);
  activateRecording(context, follow);
  activateProbe(context);
  activateWalkthrough(context);
}
