import '../translation';
import { type JSX, render } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { asTexts, defineMessages, type MatrixPage, type MatrixQuery } from '../../../shared/ide';
import type { MatrixHost, MatrixView } from '../../lint/matrix-view';
import { connect, type RpcMessage } from '../../rpc';
import { Headings, Row } from './row';
import '../theme.css';
import './matrix.css';

const texts = asTexts(
  defineMessages('matrix-view', {
    title: 'Capability matrix',
    search: 'Search the matrix',
    searchHint: 'Model, maker, host or "retired"',
    order: 'Sort',
    byHost: 'By host',
    cheapest: 'Lowest price',
    dearest: 'Highest price',
    found: '{found} of {total}',
    more: 'Show more',
    noMatch: 'No model matches.',
    failed: 'The matrix could not be loaded: {reason}',
  }),
);

declare function acquireVsCodeApi(): { postMessage(message: RpcMessage): void };

const PAGE_SIZE = 100;

const editor = acquireVsCodeApi();
const view: MatrixView = { refresh: () => undefined };
const { call, receive } = connect<MatrixHost>((message) => editor.postMessage(message), view);
addEventListener('message', ({ data }) => receive(data));

function Matrix(): JSX.Element {
  const [query, setQuery] = useState<MatrixQuery>({ words: '', limit: PAGE_SIZE });
  const [page, setPage] = useState<MatrixPage>();
  const [failure, setFailure] = useState<string>();
  const input = useRef<HTMLInputElement>(null);

  function startOver(change: Partial<MatrixQuery>): void {
    setQuery((last) => ({ ...last, ...change, limit: PAGE_SIZE }));
    scrollTo(0, 0);
  }

  useEffect(() => {
    view.refresh = () => setQuery((last) => ({ ...last }));
    input.current?.focus();
  }, []);
  // The server answers in order, so the last answer is that of the last query.
  useEffect(() => {
    setFailure(undefined);
    call('search', query).then(setPage, ({ message }: Error) => setFailure(message));
  }, [query]);

  return (
    <main>
      <header class="row">
        <input
          ref={input}
          class="grow"
          type="search"
          aria-label={texts.search()}
          placeholder={texts.searchHint()}
          onInput={({ currentTarget }) => startOver({ words: currentTarget.value })}
        />
        <select
          aria-label={texts.order()}
          onChange={({ currentTarget }) =>
            startOver({ order: (currentTarget.value || undefined) as MatrixQuery['order'] })
          }
        >
          <option value="">{texts.byHost()}</option>
          <option value="cheapest">{texts.cheapest()}</option>
          <option value="dearest">{texts.dearest()}</option>
        </select>
      </header>
      {failure !== undefined && <p role="alert">{texts.failed({ reason: failure })}</p>}
      {page?.note && <p role="note">{page.note}</p>}
      <p class="muted" role="status">
        {page && (page.found > 0 ? texts.found({ found: page.found, total: page.total }) : texts.noMatch())}
      </p>
      <table aria-label={texts.title()}>
        <Headings />
        {page?.rows.map((row) => (
          <Row key={`${row.dialect} ${row.adapter} ${row.model}`} row={row} />
        ))}
      </table>
      {page && page.rows.length < page.found && (
        <p>
          <button type="button" class="link" onClick={() => setQuery({ ...query, limit: query.limit + PAGE_SIZE })}>
            {texts.more()}
          </button>
        </p>
      )}
    </main>
  );
}

render(<Matrix />, document.body);
