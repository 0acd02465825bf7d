const MEGABYTE = 1024 * 1024;

export const MAX_NESTING = 256;
export const MAX_DOCUMENT_SIZE = 32 * MEGABYTE;
// With these limits, the syntax tree of any document fits a heap of 512 MB.
export const MAX_YAML_SIZE = 4 * MEGABYTE;
export const MAX_YAML_TOKENS = 1_500_000;
export const MAX_CODE_SIZE = 8 * MEGABYTE;
export const MAX_JSON_VALUES = 2_000_000;
export const MAX_CALLS = 100_000;
export const MAX_EVENT_SIZE = 128 * MEGABYTE;
/** What the compressed parts of one input may expand to in all. */
export const MAX_DECOMPRESSED_SIZE = 256 * MEGABYTE;
/** How many entries the merge keys of one YAML file may inherit in all. */
export const MAX_INHERITED_MEMBERS = 1_000_000;
