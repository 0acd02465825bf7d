// Replaces a model in all its uses. The ids are replaced first, in every file, because a call may import its model.
// Then each call whose model has changed gets the options that the new model needs.

import type { Range } from '../../base/finding';
import { inBackticks } from '../../base/format';
import { allOf, defineMessages, joinSentences, type Message, render } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import { ResolvedCall } from '../../calls/resolved-call';
import { isLive } from '../../catalog/lifecycle';
import { modelKey } from '../../catalog/makers';
import type { ResolvedWorkspace } from '../../config/workspace';
import type { FileOptions } from '../../extract/file';
import type { SourceFile } from '../../extract/source-file';
import { check } from '../../lint/engine/check';
import type { FileFinding } from '../../lint/engine/file-finding';
import { FileLinter } from '../../lint/engine/lint-file';
import { isWarningOrError } from '../../lint/engine/severity';
import { compatibleEdits } from '../../lint/fixes/fix-all';
import { switchesTo } from '../../lint/fixes/switch-model';
import { changesFor } from '../../lint/fixes/to-changes';
import { Trials } from '../../lint/fixes/trial';
import { verify } from '../../lint/fixes/verify';
import { editsInFile } from '../../syntax/edit';
import { applyEdits, followedBy, Lines } from '../../syntax/lines';
import { inFile } from '../../syntax/node-path';
import type { OffsetEdit } from '../../syntax/tree';
import { callSitesOf } from '../locate';
import { modelFactsOf, sitesIn, usesOf } from './places';

const messages = defineMessages('migration', {
  noSuccessor: '{model} was not replaced, because no replacement is known. Choose one.',
  notServed: '{model} was not replaced, because {host} does not serve {next}.',
  notLive: '{model} was not replaced, because {next} is retired, or will be soon.',
  isAlias: '{model} was not replaced, because it is a deployment or an alias. Change the model behind it.',
  otherApi: '{model} was not replaced, because {next} needs another API. Rewrite the call.',
  checkRoute: 'Make sure that your deployment or gateway serves {next} under that name.',
  unlisted: 'The catalogue does not list {next}, so the options for it were not checked.',
  removed: 'The new model does not support these options, so they were removed: {keys}.',
  leftOver: 'This still needs a change:',
});

const MAX_ROUNDS = 6;

/** What to replace. Without `from`, that is every model that has ended on its host or will within 60 days. */
export interface MigrationChoice {
  from?: string;
  /** Only the uses on this host. With null, only those on no known host. */
  dialect?: string | null;
  /** By default, the vendor's replacement. */
  to?: string;
}

export interface MigrationNote {
  range: Range;
  message: string;
}

/** The id that replaces a call's model, as its host spells it, or why there is none. */
function replacementFor(call: ResolvedCall, { from, to }: MigrationChoice): string | Message {
  const { matrix, capabilities } = call;
  const { dialect, offering } = capabilities;
  const { model, successor } = modelFactsOf(call);
  if (offering?.served !== undefined || (dialect.namesDeployments && !from)) return messages.isAlias({ model });
  const isOtherApi = offering && matrix.stateOf(offering).retirement?.needsOtherApi;
  if (isOtherApi && successor && (to ?? successor) === successor) return messages.otherApi({ model, next: successor });
  if (to === undefined) return successor ?? messages.noSuccessor({ model });
  const listing = matrix.listingOf(dialect);
  const id = listing.has(to) ? to : (listing.idFor(modelKey(to)) ?? to);
  const next = matrix.offering(dialect, id);
  // An id that no host lists may be newer than the catalogue.
  if (!next && !dialect.servesAnyModel && matrix.hostsOf(to).length > 0)
    return messages.notServed({ model, host: dialect.name, next: to });
  const state = next && matrix.stateOf(next);
  return state?.retirement && !isLive(state) ? messages.notLive({ model, next: id }) : id;
}

/** What the user must check, as nothing here can tell whether the new id works. */
function doubtAbout({ matrix, capabilities: { dialect }, site }: ResolvedCall, next: string): Message | undefined {
  if (dialect.namesDeployments || (dialect === matrix.generic && site.url?.value)) return messages.checkRoute({ next });
  return matrix.offering(dialect, next) ? undefined : messages.unlisted({ next });
}

/** The keys of a call's options. */
const keysOf = ({ layers }: CallSite): Set<string> =>
  new Set(layers.flatMap(({ base, path }) => base.get(...path)?.members.map(({ key }) => key) ?? []));

const keyOf = ({ code, pointer }: { code: string; pointer?: string }): string => `${code} ${pointer}`;

/** A call whose model is replaced. */
interface Moved {
  before: ResolvedCall;
  /** The problems that it had anyway. */
  known: Set<string>;
}

/** A warning or an error that the new model brings. */
interface NewProblem {
  call?: ResolvedCall;
  finding: FileFinding;
  original: CallSite;
}

/** One file's part of a migration. Its edits are of the checked text, which in a notebook is the code. */
export class FileMigration {
  edits: OffsetEdit[] = [];
  readonly notes: MigrationNote[] = [];
  /** How many ids are replaced. */
  readonly count: number;
  private readonly calls: CallSite[];

  constructor(
    readonly file: SourceFile,
    readonly workspace: ResolvedWorkspace,
    choice: MigrationChoice,
  ) {
    const { from, dialect } = choice;
    const sites = sitesIn(file, workspace);
    this.calls = sites.filter(({ kind }) => kind !== 'id');
    for (const { start, end, call } of usesOf(sites, file, workspace.matrix)) {
      const facts = modelFactsOf(call);
      const isChosen = from === undefined ? facts.isUrgent : facts.model === from;
      if (!isChosen || (dialect !== undefined && dialect !== facts.dialect)) continue;
      const next = replacementFor(call, choice);
      if (next === facts.model) continue;
      if (typeof next === 'string') this.edits.push({ start, end, text: next });
      const note = typeof next === 'string' ? doubtAbout(call, next) : next;
      if (note) this.notes.push({ range: file.rangeInFile({ start, end }), message: render(note) });
    }
    this.count = this.edits.length;
  }

  /** Whether it changes, or has a call whose model another file may change. */
  get isConcerned(): boolean {
    return this.count + this.notes.length > 0 || this.calls.some(({ model }) => model?.isInherited);
  }

  /** The checked text with the edits so far. */
  get text(): string {
    return applyEdits(this.file.lines.text, this.edits);
  }

  /** `readFile` gives the other files with their ids replaced. */
  mendOptions(readFile: FileOptions['readFile']): void {
    const { file, workspace } = this;
    const options = { ...file.options, readFile };
    const before = this.calls;
    const after = before.length > 0 ? callSitesOf(this.text, options, workspace) : [];
    if (after.length !== before.length) return;
    const moved = before.map((site, index): Moved | undefined => {
      if (site.model?.value === after[index]?.model?.value) return undefined;
      const call = new ResolvedCall(site, workspace.matrix);
      return { before: call, known: new Set(check(call).map(({ code, at }) => keyOf({ code, pointer: at.pointer }))) };
    });
    if (!moved.some(Boolean)) return;
    this.add(this.keptSettings(after, moved, options));
    let problems = this.newProblems(moved, options);
    for (let round = 0; round < MAX_ROUNDS && this.add(compatibleEdits(problems, fixKeepingModel)); round++)
      problems = this.newProblems(moved, options);
    for (const { finding, original } of problems)
      this.noteAt(original, joinSentences(render(messages.leftOver()), finding.message));
    for (const [index, site] of callSitesOf(this.text, options, workspace).entries()) {
      const original = moved[index]?.before.site;
      const [old, now] = [keysOf(original ?? site), keysOf(site)];
      const removed = [...old.difference(now)];
      // Where a key was renamed, the diff shows enough.
      if (original && removed.length > 0 && now.size < old.size)
        this.noteAt(original, render(messages.removed({ keys: allOf(removed.map(inBackticks)) })));
    }
  }

  private noteAt({ root, model }: CallSite, message: string): void {
    this.notes.push({ range: this.file.rangeInFile(inFile(root, model?.at?.written ?? root.node)), message });
  }

  private add(edits: OffsetEdit[]): boolean {
    this.edits = followedBy(this.file.lines.text, this.edits, edits);
    return edits.length > 0;
  }

  /** What keeps a call doing what it did, such as thinking that stays off. A default may not be the model that runs. */
  private keptSettings(sites: CallSite[], moved: (Moved | undefined)[], options: FileOptions): OffsetEdit[] {
    const trials = new Trials(sites, options, this.workspace);
    const proposals = sites.map((site, index) => ({ call: new ResolvedCall(site, this.workspace.matrix), index }));
    return compatibleEdits(proposals, ({ call, index }) => {
      const { model, root } = call.site;
      const before = moved[index]?.before;
      const [intent] = before && model?.value && !model.at?.isDefault ? switchesTo(before, model.value) : [];
      const changes = intent && changesFor(call, { ...intent, model: undefined });
      const verified = changes?.length
        ? verify(trials, { calls: [call], changes, ways: ['own'], repairs: 'none' })
        : undefined;
      return verified && !verified.changesOthers ? editsInFile(root.tree, verified.edits) : undefined;
    });
  }

  private newProblems(moved: (Moved | undefined)[], options: FileOptions): NewProblem[] {
    const lines = new Lines(this.text);
    const sites = callSitesOf(lines.text, options, this.workspace);
    const bySite = new Map<CallSite | undefined, Moved | undefined>(sites.map((site, index) => [site, moved[index]]));
    return new FileLinter(lines, this.workspace, options).lint({ sites }).flatMap((finding) => {
      const { call } = finding;
      const { before, known } = bySite.get(call?.site) ?? {};
      return before && isWarningOrError(finding) && !known?.has(keyOf(finding))
        ? { call, finding, original: before.site }
        : [];
    });
  }
}

function fixKeepingModel({ finding }: NewProblem): OffsetEdit[] | undefined {
  for (const { edits, changesOnlyOptions } of finding.fixes()) if (changesOnlyOptions) return edits;
  return undefined;
}
