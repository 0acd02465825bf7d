import type { ModelRow } from './model-rows';

/** The rows that contain every word of the query. */
export function searchRows(rows: ModelRow[], query: string): ModelRow[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.filter(({ dialect, adapter, model, thinking, efforts, fields }) => {
    const text = [dialect, adapter, model, thinking, efforts, fields].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
