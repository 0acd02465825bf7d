// An object or a list in a capture, and whose it is. The sign that tells may come last, so ask once it is closed.
import { isFreeMap, isHolder, isLoneHolder, isSchemaMap, type Place, SURE } from './fields';
import { isUserData } from './vocabulary';

/** The place of a protocol's object is not passed on further than this. */
const MAX_DEPTH = 200;

export class Frame {
  /** A tool's arguments or results, in which nothing is public. */
  readonly isPrivate: boolean;
  /** An application's own keys and values, such as `metadata`. */
  readonly isFreeMap: boolean;
  /** The top of a record, where a logger has its fields. */
  private readonly isRecord: boolean;
  /** The frame that makes this one a protocol's, if it is one itself. */
  private readonly owner: Frame | undefined;
  private readonly depth: number;
  private signs = 0;

  /** @param key An item of a list has the list's. */
  constructor(
    readonly key = '',
    private readonly isList = false,
    parent?: Frame,
  ) {
    const holder = parent?.key ?? '';
    const isItem = parent?.isList === true && holder === key;
    const isDeclared = isSchemaMap(holder);
    this.depth = (parent?.depth ?? 0) + 1;
    this.isPrivate = parent?.isPrivate || (!isDeclared && !isItem && isUserData(holder, key));
    this.isFreeMap = !isDeclared && isFreeMap(key);
    this.isRecord =
      !this.isFreeMap && (parent === undefined || (parent.isRecord && (isItem || key === '' || key === 'headers')));
    if (this.depth < MAX_DEPTH && (isItem || isDeclared || isHolder(holder, key, isList))) this.owner = parent;
    if (isLoneHolder(key) && !parent?.isFreeMap) this.addSign(SURE);
  }

  get isProtocol(): boolean {
    return !this.isPrivate && (this.signs >= SURE || this.owner?.isProtocol === true);
  }

  addSign(weight: number): void {
    if (!this.isFreeMap) this.signs += weight;
  }

  isIn(place: Place): boolean {
    if (place === 'nowhere' || this.isPrivate) return false;
    return place === 'anywhere' || (place === 'record' && this.isRecord) || this.isProtocol;
  }
}
