// Compares the matrix with pi's model catalogue, for a maintainer to judge. It changes nothing.
import { execSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ResolvedCapabilities } from '../shared/catalog/matrix';
import { defaultWorkspace } from '../shared/config/workspace';
import { EFFORTS } from '../shared/protocols/capabilities';
import { asAdapterId } from '../shared/protocols/registry';

const CATALOGUE = '@earendil-works/pi-ai';
const ADAPTER_NAMES: Record<string, string> = {
  'google-generative-ai': 'gemini',
  'mistral-conversations': 'openai-completions',
};

interface CatalogueModel {
  id: string;
  api: string;
  baseUrl?: string;
  type?: string;
  reasoning?: boolean;
  /** A level to its wire value, or to null where the model lacks it. */
  thinkingLevelMap?: Record<string, string | null>;
}

function fetchCatalogue(): CatalogueModel[] {
  const folder = mkdtempSync(join(tmpdir(), 'llm-dialect-drift-'));
  try {
    const [{ filename, version }] = JSON.parse(
      execSync(`npm pack ${CATALOGUE}@latest --json --ignore-scripts`, { cwd: folder, encoding: 'utf8' }),
    );
    execSync(`tar -xzf ${filename}`, { cwd: folder });
    console.log(`Compared with ${CATALOGUE} ${version}.`);
    const data = join(folder, 'package', 'dist', 'providers', 'data');
    return readdirSync(data)
      .filter((file) => /^\w.*\.json$/.test(file))
      .flatMap((file) =>
        Object.values<Record<string, CatalogueModel>>(JSON.parse(readFileSync(join(data, file), 'utf8'))),
      )
      .flatMap((models) => Object.values(models));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function disagreements(
  { reasoning, thinkingLevelMap: levels = {} }: CatalogueModel,
  ours: ResolvedCapabilities,
): string[] {
  const { thinking, efforts } = ours;
  const canStop = thinking !== 'always';
  const stated = efforts ? EFFORTS.filter((effort) => effort in levels) : [];
  const differing = stated.filter((effort) => (levels[effort]?.toLowerCase() === effort) !== efforts?.includes(effort));
  return [
    ours.offering?.retirement && 'retired here, still listed there',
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

const { matrix } = defaultWorkspace();
const [unlisted, disputed] = [new Set<string>(), new Set<string>()];
for (const model of fetchCatalogue()) {
  const dialect = matrix.dialectAt(model.baseUrl ?? '');
  const adapter = asAdapterId(ADAPTER_NAMES[model.api] ?? model.api);
  const ours = dialect && adapter && matrix.resolve(dialect, adapter, model.id);
  if (!ours || ours.dialect.servesAnyModel || (model.type ?? 'chat') !== 'chat') continue;
  const name = `${ours.dialect.id} ${adapter} ${model.id}`;
  if (!ours.family) unlisted.add(name);
  else for (const line of disagreements(model, ours)) disputed.add(`${name}: ${line}`);
}
for (const [title, lines] of Object.entries({ 'Models that the matrix lacks': unlisted, Disagreements: disputed })) {
  console.log([`\n${title} (${lines.size})`, ...[...lines].sort()].join('\n  '));
}
