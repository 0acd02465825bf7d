import { basename, dirname } from 'node:path';
import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  workspace,
} from 'vscode';
import { asTexts, defineMessages, type UsedModel, type WorkspacePlace } from '../../shared/ide';

const texts = asTexts(
  defineMessages('models-view', {
    uses: { one: '{count} use', other: '{count} uses' },
    host: 'Host: {host}',
    anyHost: 'Host: any',
    state: 'State: {state}',
    price: 'Price: {price} for a million tokens of input and of output',
    successor: 'Replacement: {model}',
    inCell: '{file}, cell {cell}',
    open: 'Go to use',
  }),
);

export const REVEAL_COMMAND = 'llmDialect.revealUse';

export type ModelInUse = UsedModel<WorkspacePlace>;
type Row = ModelInUse | WorkspacePlace;

function iconOf({ status, isUrgent }: ModelInUse): ThemeIcon {
  if (isUrgent && status === 'retired') return new ThemeIcon('error', new ThemeColor('list.errorForeground'));
  if (isUrgent) return new ThemeIcon('warning', new ThemeColor('list.warningForeground'));
  return new ThemeIcon({ current: 'pass', unknown: 'question' }[status as string] ?? 'info');
}

function modelItem(used: ModelInUse): TreeItem {
  const { model, dialect, status, state, shortPrice: price, successor, uses } = used;
  const count = texts.uses({ count: uses.length });
  const item = new TreeItem(model, TreeItemCollapsibleState.Collapsed);
  item.id = `${dialect} ${model} ${status}`;
  item.description = [state, count, price, dialect].filter(Boolean).join(' · ');
  item.tooltip = [
    model,
    dialect ? texts.host({ host: dialect }) : texts.anyHost(),
    texts.state({ state }),
    price && texts.price({ price }),
    successor && texts.successor({ model: successor }),
    count,
  ]
    .filter(Boolean)
    .join('\n');
  item.iconPath = iconOf(used);
  item.contextValue = 'model';
  return item;
}

/** It shows no text of the line, which may hold a key. */
function useItem(place: WorkspacePlace): TreeItem {
  const { uri, range, cell } = place;
  const path = workspace.asRelativePath(Uri.parse(uri));
  const file = basename(path);
  const item = new TreeItem(cell ? texts.inCell({ file, cell: cell.index + 1 }) : `${file}:${range.start.line + 1}`);
  item.description = file === path ? undefined : dirname(path);
  item.resourceUri = Uri.parse(uri);
  item.iconPath = ThemeIcon.File;
  item.command = { command: REVEAL_COMMAND, title: texts.open(), arguments: [place] };
  return item;
}

export class ModelsTree implements TreeDataProvider<Row> {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;

  /** While the promise is pending, the view shows its progress bar. */
  constructor(private readonly load: () => Promise<ModelInUse[]>) {}

  refresh(): void {
    this.changes.fire();
  }

  getChildren(row?: Row): Row[] | Promise<Row[]> {
    if (!row) return this.load();
    return 'uses' in row ? row.uses : [];
  }

  getTreeItem(row: Row): TreeItem {
    return 'uses' in row ? modelItem(row) : useItem(row);
  }
}
