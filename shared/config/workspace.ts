import createIgnore from 'ignore';
import type { Severity } from '../base/finding';
import { DIALECTS } from '../catalog/dialects';
import { describes, type Gateway, Matrix } from '../catalog/matrix';
import type { Dialect, Family } from '../catalog/types';
import type { Budget, Condition } from '../protocols/capabilities';
import { WORKSPACE_FILE } from './file-names';

export interface ModelEntry
  extends Pick<Family, 'adapters' | 'thinking' | 'efforts' | 'defaultEffort' | 'aliases' | 'history'> {
  dialect: string;
  model: string;
  like?: string;
  budget?: Budget | boolean;
  streamsOnly?: Condition | false;
  sampling?: 'free';
  retired?: false;
}

/** The content of `llm-dialect.config.json`. */
export interface WorkspaceConfig {
  models?: ModelEntry[];
  gateways?: Gateway[];
  rules?: Record<string, Severity | 'off'>;
  ignore?: string[];
}

function traitsOf({
  dialect,
  model,
  like,
  adapters,
  budget,
  streamsOnly,
  sampling,
  retired,
  ...same
}: ModelEntry): Partial<Family> {
  return {
    // New levels make the old default and aliases meaningless.
    ...(same.efforts && { defaultEffort: undefined, aliases: undefined }),
    ...same,
    ...(budget !== undefined && { budget: budget === true ? {} : budget }),
    ...(streamsOnly !== undefined && { streamsOnly: streamsOnly || undefined }),
    ...(sampling && { limits: [] }),
    ...((retired === false || like) && { retired: undefined }),
  };
}

/** The entry's families come first, and so win over the ones that they correct. */
function withModel(dialect: Dialect, entry: ModelEntry): Dialect {
  const capabilities = traitsOf(entry);
  const bases = dialect.families.filter(({ ids }) => ids.includes(entry.like ?? entry.model));
  const families = (bases.length > 0 ? bases : [undefined]).map(
    (base): Family => ({
      ...base,
      ...capabilities,
      on:
        base?.on &&
        Object.fromEntries(Object.entries(base.on).map(([adapter, own]) => [adapter, { ...own, ...capabilities }])),
      ids: [entry.model],
      adapters:
        entry.adapters?.filter((adapter) => !base || base.nowhereElse || describes(base, adapter)) ?? base?.adapters,
      unverified: base?.unverified?.filter((fact) => !(fact in capabilities)),
      source: WORKSPACE_FILE,
      checked: '',
      confidence: 'workspace',
    }),
  );
  return { ...dialect, families: [...families, ...dialect.families] };
}

/** The matrix and the settings that apply to a set of files. */
export class ResolvedWorkspace {
  readonly matrix: Matrix;
  readonly severities: ReadonlyMap<string, Severity | 'off'>;
  private readonly ignored?: { ignores(path: string): boolean };

  constructor(
    { models = [], gateways, rules = {}, ignore = [] }: WorkspaceConfig = {},
    ownDialects: readonly Dialect[] = [],
  ) {
    const extended = (dialect: Dialect): Dialect =>
      models.filter((entry) => entry.dialect === dialect.id).reduce(withModel, dialect);
    this.matrix = new Matrix([...DIALECTS, ...ownDialects].map(extended), gateways);
    this.severities = new Map(Object.entries(rules));
    if (ignore.length > 0) this.ignored = createIgnore({ allowRelativePaths: true }).add(ignore);
  }

  /** `path` is relative to the workspace file's folder. */
  ignores(path: string): boolean {
    return path !== '' && this.ignored?.ignores(path.replaceAll('\\', '/')) === true;
  }
}

let builtIn: ResolvedWorkspace | undefined;

export function defaultWorkspace(): ResolvedWorkspace {
  builtIn ??= new ResolvedWorkspace();
  return builtIn;
}
