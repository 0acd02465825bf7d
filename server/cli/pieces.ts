/** Long texts are written in pieces of this size, so that no second copy of them is made. */
export const PIECE_SIZE = 1 << 18;

export function* piecesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    // Never split a surrogate pair or a CRLF.
    const end = start + PIECE_SIZE + Number(/[\r\ud800-\udbff]/.test(text.charAt(start + PIECE_SIZE - 1)));
    yield text.slice(start, end);
    start = end;
  }
}
