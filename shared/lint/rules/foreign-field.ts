import { foldCase, type Nearest, nearest, suggestion } from '../../base/did-you-mean';
import type { KeyTree } from '../../calls/key-tree';
import { type Foreign, readAsForeign, readAsMisplaced, wishesUnder } from '../../calls/other-dialects';
import type { Misfit } from '../../calls/read-settings';
import type { Intent } from '../../calls/resolved-call';
import type { Place } from '../../syntax/node-path';
import { respell } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { removeKey, renameKey } from '../fixes/intents';

// Short names lie too close together: top_k is no slip for top_p.
const SHORTEST_TYPO = 8;

const pathOf = ({ at, layer }: Misfit): string[] => at.pathFrom(layer.base.get(...layer.path) as Place);

function isHostsOwn({ protocol, capabilities }: Intent, { at, keys }: Misfit): boolean {
  const own = ['model', protocol.conversation.key, ...protocol.fields, ...(capabilities.ownFields ?? [])];
  return keys.key === '' && own.includes(at.key);
}

function typoIn({ at, keys }: Misfit): Nearest | undefined {
  const siblings = [...keys.children.keys()];
  const canTell = at.key.length >= SHORTEST_TYPO || siblings.some((key) => foldCase(key) === foldCase(at.key));
  const near = canTell ? nearest(at.key, siblings) : undefined;
  return near?.isPlainTypo ? near : undefined;
}

function meaningOf({ matrix, capabilities, protocol }: Intent, stray: Misfit): Foreign | undefined {
  const foreign = readAsForeign(matrix, pathOf(stray), stray.at);
  // A host that we cannot name may speak any dialect.
  if (capabilities.dialect === matrix.generic)
    return protocol.hasOneLimitName && foreign?.wishes.max_tokens !== undefined ? foreign : undefined;
  // One that serves any model may hand a field on to it.
  return foreign ?? (capabilities.dialect.servesAnyModel ? undefined : readAsMisplaced(matrix, capabilities, stray.at));
}

function hostOf({ capabilities, matrix, name, protocol }: Intent): string {
  if (capabilities.family) return name;
  return capabilities.dialect === matrix.generic ? protocol.name : capabilities.dialect.name;
}

function unread(intent: Intent, stray: Misfit, origin: string, advice: string): Problem {
  // A key among another tool's own options never reaches the host.
  const isToolsOwn = stray.layer.bindings !== undefined;
  const isRefused = !isToolsOwn && intent.capabilities.refuses?.includes('unknown-field') === true;
  const outcome = isRefused ? 'the request is refused' : 'it has no effect';
  return {
    at: stray.at,
    span: stray.at.keySpan,
    severity: isRefused ? 'error' : 'warning',
    message: `${isToolsOwn ? 'The tool' : hostOf(intent)} does not read ${pathOf(stray).join('.')}${origin}, so ${outcome}.${advice}`,
    fact: 'refuses',
  };
}

function misspelled(intent: Intent, stray: Misfit, typo: Nearest): Problem {
  const { at, keys } = stray;
  return {
    ...unread(intent, stray, '', suggestion(typo)),
    wishes: wishesUnder(keys.children.get(typo.name) as KeyTree, at),
    remedies: [renameKey(intent, at, typo, false), removeKey(intent, at)],
  };
}

function inOtherSpelling(intent: Intent, stray: Misfit, { owner, wishes, bindings }: Foreign): Problem {
  const { capabilities } = intent;
  const own = capabilities.bindings.find(
    ({ setting, isFallback }) => !isFallback && bindings.some((binding) => binding.setting === setting),
  );
  const origin = owner === capabilities.adapter ? '' : `, which is ${owner}’s spelling`;
  return {
    ...unread(intent, stray, origin, own ? ` Use ${own.path.join('.')}.` : ' Remove it.'),
    wishes,
    remedies: [respell(intent, stray.at, wishes), removeKey(intent, stray.at)],
  };
}

function problemWith(intent: Intent, stray: Misfit): Problem | undefined {
  if (stray.layer.isSemantic || isHostsOwn(intent, stray)) return undefined;
  const typo = typoIn(stray);
  if (typo) return misspelled(intent, stray, typo);
  const meaning = stray.layer.bindings ? undefined : meaningOf(intent, stray);
  return meaning && inOtherSpelling(intent, stray, meaning);
}

export const rule: Rule = {
  code: 'foreign-field',
  description: `A field is another dialect’s switch, another protocol’s name for the output limit, at the wrong depth, or a misspelling.
Most vendors ignore it without a word. On a host that we cannot name, other dialects’ fields are left alone.`,
  example: 'dialect: deepseek\nmodel: deepseek-flash\nextra_fields: { enable_thinking: false }',
  about: ['stray'],
  check: (intent) => intent.reading.strays.flatMap((stray) => problemWith(intent, stray) ?? []),
};
