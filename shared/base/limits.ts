const MEGABYTE = 1024 * 1024;

export const MAX_NESTING = 256;
export const MAX_DOCUMENT_SIZE = 32 * MEGABYTE;
export const MAX_EVENT_SIZE = 128 * MEGABYTE;
/** How many entries the merge keys of one YAML file may inherit in all. */
export const MAX_INHERITED_MEMBERS = 1_000_000;
