import { type JSX, render } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ModelRow } from '../../../shared/ide';
import { searchRows } from '../../../shared/ide';
import type { MatrixHost } from '../../lint/matrix-view';
import { connect, type Message } from '../../rpc';
import '../theme.css';
import './matrix.css';

declare function acquireVsCodeApi(): { postMessage(message: Message): void };

const COLUMNS = {
  dialect: 'Host',
  thinking: 'Thinking',
  efforts: 'Efforts',
  budget: 'Budget',
  history: 'History',
} as const;
const KEYS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

function Row({ row }: { row: ModelRow }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <tbody>
      <tr>
        <th scope="row">
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            <code>{row.model}</code>
            {row.isRetired && <span class="muted">retired</span>}
          </button>
        </th>
        {KEYS.map((key) => (
          <td key={key} class={row[key] ? undefined : 'muted'}>
            {row[key] || 'unknown'}
            {key === 'dialect' && <span class="muted"> {row.adapter}</span>}
          </td>
        ))}
      </tr>
      {isOpen && (
        <tr class="details">
          <td colSpan={KEYS.length + 1}>
            <ul>
              <li>Fields: {row.fields ? <code>{row.fields}</code> : 'none'}</li>
              {row.notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
              {row.source && (
                <li class="muted">
                  Source: {row.source}
                  {row.checked && ` (${row.confidence}), checked ${row.checked}`}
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
          aria-label="Search the matrix"
          placeholder="Search by model, host, effort or field"
          ref={(input) => (query === '' ? input?.focus() : undefined)}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        <span class="muted" role="status">
          {found.length} of {rows.length}
        </span>
      </header>
      <table aria-label="Capability matrix">
        <thead>
          <tr>
            <th scope="col">Model</th>
            {KEYS.map((key) => (
              <th key={key} scope="col">
                {COLUMNS[key]}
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
  .catch(({ message }: Error) => <p role="alert">The matrix could not be loaded: {message}</p>)
  .then((page) => render(page, document.body));
