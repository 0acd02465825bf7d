import type { Range } from '../../base/finding';
import type { Fields } from '../../base/json';
import { UNREAD, type Unread } from '../../capture/containers/unread';
import type { CapturedValue } from '../../capture/types';
import { UNSUPPORTED_APIS, type UnsupportedApi } from '../../protocols/unsupported-apis';

/** Reports each response of an unsupported API once, at its first event. */
export class UnsupportedReplies {
  private open: UnsupportedApi | undefined;

  constructor(private readonly report: (reason: Unread, range: Range) => void) {}

  wants(value: Fields): boolean {
    return this.apiOf(value) !== undefined;
  }

  endsWith(value: Fields): boolean {
    return this.open?.isEnd(value) ?? false;
  }

  /** Says whether the value is part of such a response. */
  take({ value, range }: CapturedValue): boolean {
    const api = this.apiOf(value);
    if (!api) return false;
    if (api !== this.open) this.report(UNREAD.api(api.name), range);
    this.open = api.isEnd(value) ? undefined : api;
    return true;
  }

  private apiOf(value: Fields): UnsupportedApi | undefined {
    return this.endsWith(value) ? this.open : UNSUPPORTED_APIS.find(({ isOutput }) => isOutput(value));
  }
}
