/** The last index below `count` for which `holds`, or -1. It must hold up to some index, and not after it. */
export function binarySearchLast(count: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
