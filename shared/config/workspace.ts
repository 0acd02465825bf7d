import createIgnore from 'ignore';
import type { Severity } from '../base/finding';
import { DIALECTS } from '../catalog/dialects';
import { describes, type Gateway, Matrix } from '../catalog/matrix';
import type { Price } from '../catalog/price';
import type { Dialect, Family, Retirement } from '../catalog/types';
import type { Budget, Condition } from '../protocols/capabilities';
import { WORKSPACE_FILE } from './file-names';

export interface ModelEntry
  extends Pick<Family, 'adapters' | 'thinking' | 'efforts' | 'defaultEffort' | 'aliases' | 'history' | 'serves'> {
  dialect: string;
  model: string;
  like?: string;
  budget?: Budget | boolean;
  streamsOnly?: Condition | false;
  sampling?: 'free';
  retired?: boolean | Pick<Retirement, 'date' | 'successor'>;
  price?: Price;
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
    ...(like && { retired: undefined, price: same.price, serves: same.serves }),
    ...(retired !== undefined && { retired: retired === true ? {} : retired }),
  };
}

/** The entry's families come first, and so win over the ones that they correct. */
function withModel(others: readonly Dialect[], dialect: Dialect, entry: ModelEntry): Dialect {
  const capabilities = traitsOf(entry);
  const bases = new Matrix([...others, dialect]).familiesOf(dialect, entry.like ?? entry.serves ?? entry.model);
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
      hosted: base ? base.hosted : entry.serves !== undefined,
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

  private onDay?: ResolvedWorkspace;

  constructor(
    private readonly config: WorkspaceConfig = {},
    private readonly ownDialects: readonly Dialect[] = [],
    today?: string,
  ) {
    const { models = [], gateways, rules = {}, ignore = [] } = config;
    const dialects = [...DIALECTS, ...ownDialects];
    const extended = (dialect: Dialect): Dialect =>
      models
        .filter((entry) => entry.dialect === dialect.id)
        .reduce((result, entry) => withModel(dialects, result, entry), dialect);
    this.matrix = new Matrix(dialects.map(extended), gateways, today);
    this.severities = new Map(Object.entries(rules));
    if (ignore.length > 0) this.ignored = createIgnore({ allowRelativePaths: true }).add(ignore);
  }

  /** The same on another day than the clock's. */
  on(today: string | undefined): ResolvedWorkspace {
    if (today === undefined) return this;
    if (this.onDay?.matrix.today !== today) this.onDay = new ResolvedWorkspace(this.config, this.ownDialects, today);
    return this.onDay;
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
