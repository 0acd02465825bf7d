// Finds rows of the matrix, for the `models` command and the matrix view.
import { asTexts, defineMessages } from '../base/message';
import type { Matrix } from '../catalog/matrix';
import { oldCatalogNote, shortPrice } from '../catalog/wording';
import { factsOf, sourceLineOf } from './model-facts';
import { type ModelRow, modelRows } from './model-rows';

const texts = asTexts(defineMessages('model-search', { retired: 'retired' }));

export interface MatrixQuery {
  words: string;
  /** By default, the catalogue's: each host's curated models first, newest first. */
  order?: 'cheapest' | 'dearest';
  limit: number;
}

export interface MatrixPage {
  rows: (ModelRow & { shortPrice?: string; details: string[] })[];
  /** How many rows match, and how many there are. */
  found: number;
  total: number;
  /** Says that the catalogue is old, if it is. */
  note?: string;
}

function searchTextOf(row: ModelRow): string {
  const { dialect, host, maker, adapter, model, serves, status, isRetired, thinking, efforts, fields } = row;
  // Where only the maker's date is known, the host may still serve the model.
  const state = row.isMakersDate ? '' : `${status} ${isRetired ? `retired ${texts.retired()}` : ''}`;
  return [dialect, host, maker, adapter, model, serves, state, thinking, efforts, fields].join(' ').toLowerCase();
}

/** The rows that contain every word of the query. */
export function searchRows(rows: ModelRow[], query: string): ModelRow[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.filter((row) => {
    const text = searchTextOf(row);
    return words.every((word) => text.includes(word));
  });
}

/** By the price of input, then of output. Unknown prices come last either way. */
function byPrice(rows: ModelRow[], order: MatrixQuery['order']): ModelRow[] {
  if (!order) return rows;
  const sign = order === 'cheapest' ? 1 : -1;
  return rows.toSorted(({ price: a }, { price: b }) =>
    a && b ? sign * (a.input - b.input || a.output - b.output) : Number(!a) - Number(!b),
  );
}

let described: { matrix: Matrix; today: string; rows: ModelRow[] } | undefined;

/** The first rows that match. All of them would be megabytes, sent again on each key. */
export function matrixPage(matrix: Matrix, { words, order, limit }: MatrixQuery): MatrixPage {
  const { today } = matrix;
  if (described?.matrix !== matrix || described.today !== today) described = { matrix, today, rows: modelRows(matrix) };
  const found = byPrice(searchRows(described.rows, words), order);
  return {
    rows: found.slice(0, limit).map((row) => ({
      ...row,
      shortPrice: row.price && shortPrice(row.price),
      details: [row.retirement ?? '', ...factsOf(row), sourceLineOf(row)].filter(Boolean),
    })),
    found: found.length,
    total: described.rows.length,
    note: oldCatalogNote(today),
  };
}
