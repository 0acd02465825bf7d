// Compares the catalogue with the newest pi-ai and the vendors' SDKs, for a maintainer to judge. It changes nothing.
import { isLive } from '../../shared/catalog/lifecycle';
import type { ResolvedCapabilities } from '../../shared/catalog/matrix';
import { defaultWorkspace } from '../../shared/config/workspace';
import { EFFORTS } from '../../shared/protocols/capabilities';
import { asAdapterId } from '../../shared/protocols/registry';
import { type PiModel, piModelsIn, unpack } from '../catalog/packages';
import { HOST_SOURCES, PI_RELEASE } from '../catalog/sources';
import { SDKS, shutdownsOf } from './sdk-dates';

const ADAPTER_NAMES: Record<string, string> = {
  'google-generative-ai': 'gemini',
  'mistral-conversations': 'openai-completions',
};

const { matrix } = defaultWorkspace();
const report = {
  'Models that the catalogue lacks': new Set<string>(),
  'Live here, but not listed by pi': new Set<string>(),
  'Retired here, but listed by pi': new Set<string>(),
  'Thinking controls that differ': new Set<string>(),
  'Shutdown dates that differ': new Set<string>(),
};

function newest(name: string): string {
  const { folder, version } = unpack(`${name}@latest`);
  console.log(`Compared with ${name} ${version}.`);
  return folder;
}

function disagreements({ reasoning, thinkingLevelMap: levels = {} }: PiModel, ours: ResolvedCapabilities): string[] {
  const { thinking, efforts } = ours;
  const canStop = thinking !== 'always';
  const stated = efforts ? EFFORTS.filter((effort) => effort in levels) : [];
  const differing = stated.filter((effort) => (levels[effort]?.toLowerCase() === effort) !== efforts?.includes(effort));
  return [
    thinking &&
      reasoning === (thinking === 'never') &&
      `thinking is "${thinking}" here, and reasoning is ${reasoning} there`,
    thinking &&
      reasoning &&
      'off' in levels &&
      canStop === (levels.off === null) &&
      `${canStop ? 'can' : 'cannot'} stop thinking here, unlike there`,
    ...differing.map((effort) => `${effort} is ${efforts?.includes(effort) ? 'a' : 'no'} level here, unlike there`),
  ].filter((line) => typeof line === 'string');
}

const piModels = piModelsIn(newest(PI_RELEASE.name));
for (const dialect of matrix.dialects) {
  const { pi = [], plans = [], claude } = HOST_SOURCES[dialect.id] ?? {};
  const theirs = piModels.filter(({ provider }) => pi.includes(provider) || plans.includes(provider));
  for (const model of theirs) {
    const name = `${dialect.id} ${model.id}`;
    const offering = matrix.offering(dialect, model.id);
    const state = offering && matrix.stateOf(offering);
    if (!offering?.isListed) report['Models that the catalogue lacks'].add(name);
    if (state?.status === 'retired' && !state.isMakers) report['Retired here, but listed by pi'].add(name);
    const adapter = asAdapterId(ADAPTER_NAMES[model.api] ?? model.api);
    const ours = offering?.isCurated && adapter && matrix.resolve(dialect, adapter, model.id);
    for (const line of ours ? disagreements(model, ours) : [])
      report['Thinking controls that differ'].add(`${name} on ${adapter}: ${line}`);
  }
  // pi lists only a part of a host that it knows by its subscriptions.
  const listed = new Set([
    ...theirs.map(({ id }) => id),
    ...piModels.filter(({ provider }) => provider === 'anthropic').map(({ id }) => claude?.(id)),
  ]);
  for (const offering of pi.length > 0 && theirs.length > 0 ? matrix.offeringsAt(dialect) : []) {
    const isOffered = isLive(matrix.stateOf(offering)) && !offering.families[0]?.isNotForChat;
    if (isOffered && !listed.has(offering.id))
      report['Live here, but not listed by pi'].add(`${dialect.id} ${offering.id}`);
  }
}

for (const sdk of SDKS) {
  const shutdowns = shutdownsOf(sdk, newest(sdk.name));
  console.log(`  It dates ${shutdowns.length} ids.`);
  for (const [id, date] of shutdowns) {
    const dialect = matrix.dialect(sdk.dialect);
    const ours = dialect && matrix.offering(dialect, id)?.retirement?.date;
    if (ours !== date)
      report['Shutdown dates that differ'].add(`${sdk.dialect} ${id}: ${date} there, ${ours ?? 'none'} here`);
  }
}

for (const [title, lines] of Object.entries(report))
  console.log([`\n${title} (${lines.size})`, ...[...lines].sort()].join('\n  '));
