import { isFields } from '../base/json';

/**
 * Gives a function that frees memory in each of many similar results, and changes no value. A list that has grown
 * keeps room for 16 more items, and each result has its own copy of the model's name and of a common finding.
 */
export function createCompactor(): <T extends object>(result: T) => T {
  const lastTexts = new Map<string, string>();

  function shared(key: string, text: string): string {
    const last = lastTexts.get(key);
    if (last === text) return last;
    // A reply may have any keys, but those of the result itself come first.
    if (last !== undefined || lastTexts.size < 100) lastTexts.set(key, text);
    return text;
  }

  function compact<T>(value: T): T {
    if (Array.isArray(value)) return value.map(compact) as T;
    if (!isFields(value)) return value;
    const fields: Record<string, unknown> = value;
    for (const key of Object.keys(fields)) {
      const member = fields[key];
      if (typeof member === 'string') fields[key] = shared(key, member);
      else if (typeof member === 'object') fields[key] = compact(member);
    }
    return value;
  }

  return compact;
}
