import type { Matrix } from '../../catalog/matrix';
import type { Dialect } from '../../catalog/types';

const lettersOf = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '');
const isLowerCase = (char = ''): boolean => char >= 'a' && char <= 'z';

/** Finds the names of hosts in prefixes and identifiers, such as `azure/…` and `ChatOllama`. */
export class ProviderNames {
  private static readonly byMatrix = new WeakMap<Matrix, ProviderNames>();
  private readonly dialects = new Map<string, Dialect>();
  private readonly pattern: RegExp;

  static of(matrix: Matrix): ProviderNames {
    const names = ProviderNames.byMatrix.get(matrix) ?? new ProviderNames(matrix);
    ProviderNames.byMatrix.set(matrix, names);
    return names;
  }

  private constructor(matrix: Matrix) {
    const named = matrix.dialects
      .filter((dialect) => dialect !== matrix.generic)
      .flatMap((dialect) =>
        [...Object.values(dialect.names ?? {}).flat(), dialect.id].map((name): [string, Dialect] => [name, dialect]),
      )
      .filter(([name]) => /^[\w-]{3,}$/.test(name));
    for (const [name, dialect] of named) this.dialects.set(lettersOf(name), dialect);
    const longestFirst = named.map(([name]) => name.replace(/[-_]/g, '[-_.]?')).sort((a, b) => b.length - a.length);
    this.pattern = new RegExp(longestFirst.join('|'), 'gi');
  }

  /** Each name that is a word of its own, or one in `camelCase`. There is no "meta" in "metadata". */
  *in(text: string): Generator<{ dialect: Dialect; start: number; end: number }> {
    for (const { 0: name, index: start } of text.matchAll(this.pattern)) {
      const end = start + name.length;
      if ((isLowerCase(text[start - 1]) && isLowerCase(name[0])) || isLowerCase(text[end])) continue;
      yield { dialect: this.dialects.get(lettersOf(name)) as Dialect, start, end };
    }
  }

  /** The host of a name that may hold two. `AzureOpenAI` and `AnthropicBedrock` both call the cloud. */
  hostOf(name: string): Dialect | undefined {
    const all = [...this.in(name)].map(({ dialect }) => dialect);
    return all.find(({ kind }) => kind !== undefined) ?? all[0];
  }
}
