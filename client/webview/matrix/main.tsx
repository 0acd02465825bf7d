import { type JSX, render } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ModelRow } from '../../../shared/ide';
import { asTexts, defineMessages, searchRows } from '../../../shared/ide';
import type { MatrixHost } from '../../lint/matrix-view';
import { connect, type RpcMessage } from '../../rpc';
import '../theme.css';
import './matrix.css';

const texts = asTexts(
  defineMessages('matrix-view', {
    title: 'Capability matrix',
    search: 'Search the matrix',
    searchHint: 'Search by model, provider, effort or field',
    found: '{found} of {total}',
    model: 'Model',
    dialect: 'Provider',
    thinking: 'Thinking',
    efforts: 'Efforts',
    budget: 'Budget',
    history: 'History',
    retired: 'retired',
    unknown: 'unknown',
    fields: 'Fields:',
    noFields: 'Fields: none',
    source: 'Source: {source}',
    checkedSource: 'Source: {source} ({confidence}), checked {date}',
    failed: 'The matrix could not be loaded: {reason}',
  }),
);

declare function acquireVsCodeApi(): { postMessage(message: RpcMessage): void };

const KEYS = ['dialect', 'thinking', 'efforts', 'budget', 'history'] as const;

function Row({ row }: { row: ModelRow }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <tbody>
      <tr>
        <th scope="row">
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            <code>{row.model}</code>
            {row.isRetired && <span class="muted">{texts.retired()}</span>}
          </button>
        </th>
        {KEYS.map((key) => (
          <td key={key} class={row[key] ? undefined : 'muted'}>
            {row[key] || texts.unknown()}
            {key === 'dialect' && <span class="muted"> {row.adapter}</span>}
          </td>
        ))}
      </tr>
      {isOpen && (
        <tr class="details">
          <td colSpan={KEYS.length + 1}>
            <ul>
              <li>
                {row.fields ? (
                  <>
                    {texts.fields()} <code>{row.fields}</code>
                  </>
                ) : (
                  texts.noFields()
                )}
              </li>
              {row.notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
              {row.source && (
                <li class="muted">
                  {row.checked
                    ? texts.checkedSource({ source: row.source, confidence: row.confidence ?? '', date: row.checked })
                    : texts.source({ source: row.source })}
                </li>
              )}
            </ul>
          </td>
        </tr>
      )}
    </tbody>
  );
}

function Matrix({ rows }: { rows: ModelRow[] }): JSX.Element {
  const [query, setQuery] = useState('');
  const found = useMemo(() => searchRows(rows, query), [rows, query]);
  return (
    <main>
      <header class="row">
        <input
          class="grow"
          type="search"
          aria-label={texts.search()}
          placeholder={texts.searchHint()}
          ref={(input) => (query === '' ? input?.focus() : undefined)}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        <span class="muted" role="status">
          {texts.found({ found: found.length, total: rows.length })}
        </span>
      </header>
      <table aria-label={texts.title()}>
        <thead>
          <tr>
            <th scope="col">{texts.model()}</th>
            {KEYS.map((key) => (
              <th key={key} scope="col">
                {texts[key]()}
              </th>
            ))}
          </tr>
        </thead>
        {found.map((row) => (
          <Row key={`${row.dialect} ${row.adapter} ${row.model}`} row={row} />
        ))}
      </table>
    </main>
  );
}

const editor = acquireVsCodeApi();
const { call, receive } = connect<MatrixHost>((message) => editor.postMessage(message));
addEventListener('message', ({ data }) => receive(data));
void call('rows')
  .then((rows) => <Matrix rows={rows} />)
  .catch(({ message }: Error) => <p role="alert">{texts.failed({ reason: message })}</p>)
  .then((page) => render(page, document.body));
