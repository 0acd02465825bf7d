import { bestMatches, type CorrelationIds, correlationIdsIn, sharedIdCount } from '../capture/correlation';
import { isPostLine } from '../capture/http';
import { logTemplateOf, timeOf } from '../capture/log-context';
import type { CapturedValue } from '../capture/types';
import { isModelUrl } from '../protocols/model-calls';
import type { Digester, Exchange } from './exchange';
import { LoggedRequest, statementOf } from './logged-request';

/** Each log line is compared with every request in flight, so their number is limited. */
const MAX_IN_FLIGHT = 256;
/** Past that limit, a line without ids is compared with only this many of the newest. */
const NEAR = 8;
/** Past this many characters of bodies, the oldest are reduced to digests before their response arrives. */
const MAX_KEPT_SIZE = 8 * 2 ** 20;

export interface RequestMatch<Digest> extends Pick<Exchange<Digest>, 'pairedBy' | 'url'> {
  request?: LoggedRequest<Digest>;
}

/** Requests of which some have been answered, but not known which. They stay in flight until all have. */
interface DoubtGroup<Digest> {
  members: Set<LoggedRequest<Digest>>;
  answers: number;
}

const commonUrlOf = (requests: { url: string | undefined }[]): string | undefined =>
  requests.every(({ url }) => url === requests[0]?.url) ? requests[0]?.url : undefined;

/** The requests that wait for a response, and the choice among them by id or by order. */
export class RequestsInFlight<Digest> {
  private readonly waiting: LoggedRequest<Digest>[] = [];
  private readonly groups = new Map<LoggedRequest<Digest>, DoubtGroup<Digest>>();
  /** Stands for all requests past the limit. It is never answered, so no response is paired by order after that. */
  private overflow: LoggedRequest<Digest> | undefined;
  /** A URL that shows no call by itself, such as `api_base=…`. The next body or response without a URL takes it. */
  private spare: { url: string; ids: CorrelationIds } | undefined;
  private lastAnsweredUrl: string | undefined;
  private lastUrlContext = '';
  /** The characters of the bodies that came since the oldest were last released. */
  private addedSize = 0;

  /** @param all Gets every request, in the order of the input. */
  constructor(
    private readonly digester: Digester<Digest>,
    private readonly all: Set<LoggedRequest<Digest>>,
  ) {}

  candidatesFor(ids: CorrelationIds): LoggedRequest<Digest>[] {
    return bestMatches(this.overflow ? [this.overflow, ...this.waiting] : this.waiting, ids);
  }

  addUrl(url: string, logContext: string): void {
    const isDuplicateLine =
      logContext === this.lastUrlContext && logContext.includes(url) && timeOf(logContext) !== undefined;
    this.lastUrlContext = logContext;
    const ids = correlationIdsIn(logContext);
    const candidates = this.mentionedBy(ids);
    if (isDuplicateLine && candidates.length === 1 && !candidates[0]?.hasBody) return;
    const isCall = isModelUrl(url);
    const statement = statementOf(url, logContext);
    const mentioned = candidates.find((request) => request.isMentionedAgain(url, statement));
    const lacking = mentioned
      ? [mentioned]
      : candidates.filter((request) => (isCall ? !request.hasModelUrl : !request.url));
    // With several bodies that lack a URL, this one may belong to any of them.
    if (lacking.length > 1) return;
    // A traceback names the URL of a call that was already answered: `Client error '400' for url '…'`.
    const isSpare = !isCall || (url === this.lastAnsweredUrl && !isPostLine(logContext));
    if (lacking[0] || !isSpare) (lacking[0] ?? this.add()).setUrl(url, logContext, ids);
    else this.spare = { url, ids };
  }

  /** @param url The URL in the same record, if there is one. */
  addBody(body: CapturedValue, url?: string): LoggedRequest<Digest> {
    const ids = correlationIdsIn(body.logContext, body.value);
    const candidates = this.mentionedBy(ids);
    const lacking = candidates.filter((request) => !request.hasBody && (url === undefined || request.url === url));
    const ownUrl = url ?? (lacking.length > 0 ? commonUrlOf(lacking) : this.takeSpareUrl(ids));
    // After `POST a`, `POST b`, this body may belong to either.
    if (lacking.length > 1) for (const request of lacking) request.keepUrlOnlyIf(ownUrl);
    const statement = logTemplateOf(body.logContext);
    const original = candidates.findLast(
      (request) => (!ownUrl || !request.url || request.url === ownUrl) && request.isLoggedAgain(body, statement),
    );
    if (original && lacking[0]) {
      this.remove(lacking[0]);
      this.all.delete(lacking[0]);
    }
    const request = original ?? lacking[0] ?? this.add();
    if (ownUrl && !request.url) request.setUrl(ownUrl, body.logContext, ids);
    request.setBody(body, ids);
    this.addedSize += request.size;
    if (this.addedSize > MAX_KEPT_SIZE / 8) this.releaseOldest();
    return request;
  }

  /**
   * Finds the request of a response.
   * @param isLastAnswer False for a failing status line, whose error body may follow as a second response.
   * @param url The URL in the response's own record, if there is one.
   */
  answer(
    ids: CorrelationIds,
    isLastAnswer: boolean,
    hasFailed: boolean,
    url?: string,
  ): RequestMatch<Digest> | undefined {
    const candidates = this.candidatesFor(ids).filter((request) => !url || !request.url || request.url === url);
    const spareUrl = this.takeSpareUrl(ids);
    const [first] = candidates;
    if (!first) return spareUrl === undefined ? undefined : { pairedBy: null, url: spareUrl };
    if (first !== this.overflow && candidates.every((other) => other === first || other.isSameAs(first)))
      return this.pair(first, sharedIdCount(ids, first.ids) > 0 ? 'id' : 'order', hasFailed);
    if (isLastAnswer && first !== this.overflow) this.countAnswer(candidates);
    return { pairedBy: null, url: url ?? commonUrlOf(candidates) };
  }

  pair(
    request: LoggedRequest<Digest>,
    pairedBy: RequestMatch<Digest>['pairedBy'],
    hasFailed: boolean,
  ): RequestMatch<Digest> {
    request.release(this.digester, hasFailed);
    this.remove(request);
    this.lastAnsweredUrl = request.url;
    return { request, pairedBy, url: request.url };
  }

  /** A traceback reports one timeout on several lines, so it ends a request only if there is no choice. */
  abandon(ids: CorrelationIds): void {
    const [only, other] = this.candidatesFor(ids);
    if (only && !other) this.remove(only);
  }

  /** The requests that a line about a request may be a part of. Past the limit, order pairs nothing any more. */
  private mentionedBy(ids: CorrelationIds): LoggedRequest<Digest>[] {
    return this.overflow && ids.size === 0 ? this.waiting.slice(-NEAR) : bestMatches(this.waiting, ids);
  }

  private releaseOldest(): void {
    let size = 0;
    for (const request of this.waiting.toReversed()) {
      if (size > MAX_KEPT_SIZE) request.release(this.digester);
      size += request.size;
    }
    this.addedSize = 0;
  }

  private add(): LoggedRequest<Digest> {
    const request = new LoggedRequest<Digest>();
    this.all.add(request);
    const [oldest] = this.waiting;
    if (this.waiting.push(request) > MAX_IN_FLIGHT && oldest) {
      const overflow = this.overflow ?? oldest;
      overflow.keepUrlOnlyIf(oldest.url);
      overflow.ids = new Map([...overflow.ids].filter(([kind, id]) => oldest.ids.get(kind) === id));
      this.overflow = overflow;
      const group = this.groups.get(oldest);
      if (group) group.answers = -Infinity;
      this.remove(oldest);
    }
    return request;
  }

  private takeSpareUrl(ids: CorrelationIds): string | undefined {
    const { spare } = this;
    if (!spare || sharedIdCount(ids, spare.ids) < 0) return undefined;
    this.spare = undefined;
    return spare.url;
  }

  private countAnswer(candidates: LoggedRequest<Digest>[]): void {
    const merged: DoubtGroup<Digest> = { members: new Set(candidates), answers: 1 };
    for (const group of new Set(candidates.map((request) => this.groups.get(request)))) {
      merged.answers += group?.answers ?? 0;
      for (const member of group?.members ?? []) merged.members.add(member);
    }
    for (const member of merged.members) this.groups.set(member, merged);
    this.closeIfAnswered(merged);
  }

  private closeIfAnswered({ members, answers }: DoubtGroup<Digest>): void {
    if (answers < members.size) return;
    for (const member of members) this.groups.delete(member);
    for (const member of members) this.remove(member);
  }

  private remove(request: LoggedRequest<Digest>): void {
    request.release();
    const index = this.waiting.indexOf(request);
    if (index >= 0) this.waiting.splice(index, 1);
    const group = this.groups.get(request);
    this.groups.delete(request);
    if (group?.members.delete(request)) this.closeIfAnswered(group);
  }
}
