// What a file's name tells about the ids in it. No language needs a parser, only the shape of its comments.

export interface FileKind {
  /** Matches the text in which nothing runs. */
  comment: string;
  /** A value needs no quotes, as in `MODEL=gpt-4o`. */
  hasBareValues?: boolean;
  /** It holds settings and no program, so a base URL counts only for its own block. */
  isSettings?: boolean;
  /** Only its front matter can use a model. */
  isProse?: boolean;
  /** It holds data, a recording or a build's output, so every id in it is a mention. */
  isData?: boolean;
}

const HASH = '(?<![^\\s])#.*';
const SLASHES = '(?<![:\\\\])//.*|/\\*[^]*?(?:\\*/|$)';
const MARKUP = '<!--[^]*?(?:-->|$)';
const OUTSIDE_SCRIPTS = '(?:^(?!<script\\b)[^]|</script>)[^]*?(?:<script\\b[^>]*>|$)';
const AFTER_FRONT_MATTER = '^(?!\\uFEFF?---\\r?\\n)[^]+|(?<=\\n)---\\r?\\n[^]*';

const SETTINGS: FileKind = { comment: `${HASH}|(?<=^|\\n)[ \\t]*[;!].*`, hasBareValues: true, isSettings: true };
const PROSE: FileKind = { ...SETTINGS, comment: `${AFTER_FRONT_MATTER}|${HASH}`, isProse: true };
export const DATA: FileKind = { comment: '[^]+', isData: true };
const OTHER: FileKind = { comment: `${HASH}|${SLASHES}`, hasBareValues: true };

/** File extensions, and the language ids of editors. */
const KINDS: [FileKind, string][] = [
  [{ comment: '#.*' }, 'py pyi python rb ruby rake r jl ex exs pl nix'],
  [
    { comment: SLASHES },
    'js mjs cjs jsx ts mts cts tsx javascript typescript javascriptreact typescriptreact astro go java kt kts ' +
      'scala groovy gradle cs csharp fs c cc cpp h hpp m mm rs rust swift dart zig bicep',
  ],
  [{ comment: `${HASH}|${SLASHES}` }, 'php tf tfvars hcl'],
  [{ comment: '--.*' }, 'lua hs'],
  [{ comment: ';.*' }, 'el clj cljs edn'],
  [{ comment: `${OUTSIDE_SCRIPTS}|${SLASHES}` }, 'html htm vue svelte'],
  [{ comment: SLASHES, isSettings: true }, 'json jsonc json5'],
  [{ ...SETTINGS, comment: MARKUP }, 'xml config csproj plist'],
  [SETTINGS, 'yaml yml toml ini cfg conf properties env dotenv'],
  [{ comment: HASH, hasBareValues: true }, 'sh bash zsh fish shellscript ps1 dockerfile makefile'],
  [PROSE, 'md mdx mdc markdown prompt prompty'],
  [DATA, 'txt rst adoc tex org po csv tsv log out sse har jsonl ndjson snap map lock sum svg css diff patch sql ipynb'],
];
const BY_NAME = new Map(KINDS.flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind])));

const BINARY =
  /\.(?:png|jpe?g|gif|webp|ico|bmp|tiff?|heic|pdf|wasm|mp[34]|m4a|wav|ogg|flac|mov|webm|avi|[ot]tf|woff2?|eot|zip|gz|tgz|bz2|xz|zst|7z|rar|tar|jar|class|pyc|so|dylib|dll|exe|[oa]|bin|mem|pkl|pt|npy|npz|onnx|gguf|safetensors|parquet|db|sqlite3?|docx?|xlsx?|pptx?)$/i;
const RECORDED = /(?:^|[\\/])(?:cassettes?|recordings?|__snapshots__|fixtures?|testdata|(?:__)?mocks?(?:__)?)[\\/]/i;
/** What a run has saved, such as `results/run.json` or `eval-2026-07-04.json`. */
const SAVED =
  /(?:\b|_)(?:results?|outputs?|logs?|runs|reports?|caches?|history|responses?|completions|traces?|datasets?|20\d\d-?\d\d-?\d\d)(?:\b|_)[^\\/]{0,80}(?:[\\/][^\\/]+){0,2}\.json$/i;
const GENERATED = /\.min\.\w+$|[-.]lock\.\w+$|(?:^|[\\/])(?:readme|changelog|changes|license|notice)$/i;
const TEST =
  /(?:^|[\\/])(?:tests?|__tests__|specs?)[\\/]|(?:^|[\\/])(?:test_[^\\/]*|conftest\.py)$|[._-](?:test|spec)s?\.\w+$|Tests?\.\w+$/;

/** Such a file is not opened at all. */
export const isBinaryFile = (filename: string): boolean => BINARY.test(filename);

/** Whether the name says that a file is in a language that no parser here reads, such as Go. */
export function isOtherLanguage(filename: string): boolean {
  const kind = BY_NAME.get(/\.(\w+)$/.exec(filename)?.[1]?.toLowerCase() ?? '');
  return kind !== undefined && !kind.isData;
}

export const mayUseModels = (filename: string, languageId?: string): boolean =>
  !isBinaryFile(filename) && !fileKindOf(filename, languageId).isData;

export const isTestFile = (filename: string): boolean => TEST.test(filename);

export function fileKindOf(filename: string, languageId = ''): FileKind {
  if ([RECORDED, SAVED, GENERATED].some((pattern) => pattern.test(filename))) return DATA;
  // The last part that tells counts, as in "config.yaml.example", ".env.local" and "Dockerfile.dev".
  const parts = filename
    .replace(/^.*[\\/]/s, '')
    .toLowerCase()
    .split('.');
  const known = parts
    .slice(parts.length > 1 && !BY_NAME.has(parts[0] as string) ? 1 : 0)
    .findLast((part) => BY_NAME.has(part));
  return BY_NAME.get(known ?? languageId) ?? OTHER;
}
