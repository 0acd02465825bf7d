import { type Fields, textOf } from '../../base/json';

type Step = string | number;

const STEP = /\.([^.[]+)|\[(\d+)\]|\['((?:[^'\\]|\\.)*)'\]|\["((?:[^"\\]|\\.)*)"\]/g;

function stepsOf(path: string): Step[] {
  return [...path.matchAll(STEP)].map(([, name, index, single, double]) =>
    index ? Number(index) : (name ?? (single ?? double ?? '').replace(/\\(.)/g, '$1')),
  );
}

/**
 * Writes the JSON text of arguments that arrive as values with paths. They come in the order of the text, so it can
 * be written as they do, and stays open if the call is cut.
 */
export class PartialArgs {
  /** The path of the last value. */
  private steps: Step[] | undefined;
  private isInString = false;

  /** Gives the text that one value adds. */
  add(argument: Fields): string {
    const steps = stepsOf(textOf(argument.jsonPath));
    const { stringValue, numberValue, boolValue } = argument;
    const piece = typeof stringValue === 'string' ? JSON.stringify(stringValue).slice(1, -1) : undefined;
    const previous = this.steps ?? [];
    let shared = 0;
    while (shared < previous.length && previous[shared] === steps[shared]) shared++;
    if (steps.length === 0 || (shared === steps.length && shared === previous.length))
      return this.isInString ? (piece ?? '') : '';
    shared = Math.max(Math.min(shared, previous.length - 1, steps.length - 1), 0);
    const opening = steps.slice(shared).map((step, depth) => {
      const isIndex = typeof step === 'number';
      const bracket = depth === 0 ? '' : isIndex ? '[' : '{';
      return isIndex ? bracket : `${bracket}${JSON.stringify(step)}:`;
    });
    const before = this.steps ? `${this.closing(shared + 1)},` : '{';
    this.steps = steps;
    this.isInString = piece !== undefined;
    const scalar = numberValue ?? boolValue ?? null;
    return before + opening.join('') + (piece === undefined ? JSON.stringify(scalar) : `"${piece}`);
  }

  /** Gives the text that ends the arguments. */
  end(): string {
    return this.steps ? this.closing(0) : '';
  }

  private closing(depth: number): string {
    const brackets = (this.steps ?? []).slice(depth).map((step) => (typeof step === 'number' ? ']' : '}'));
    return (this.isInString ? '"' : '') + brackets.reverse().join('');
  }
}
