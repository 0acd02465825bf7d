import { looksSecret } from '../../base/credentials';
import type { Finding, Position } from '../../base/finding';
import { defineMessages, render } from '../../base/message';
import { constraintsFor } from '../../catalog/constraints';
import { type ConstraintRule, type Fault, ruleFor } from '../../catalog/constraints/faults';
import type { RequestPlace } from '../../catalog/constraints/places';
import { SCHEMA_VENDORS, type SchemaVendor } from '../../catalog/constraints/schema-vendors';
import { defaultWorkspace } from '../../config/workspace';
import { describeViolation, remedyFor } from '../../lint/constraints/describe';
import { type CheckedRequest, violationsIn } from '../../lint/constraints/violations';
import { OUTCOME_SEVERITIES } from '../../lint/engine/severity';
import { type AdapterId, PROTOCOLS } from '../../protocols/registry';
import { LimitError } from '../../syntax/limit-error';
import { Lines } from '../../syntax/lines';
import { inFile, type NodePath } from '../../syntax/node-path';
import type { Selection } from '../../syntax/select';
import { type FoundSchema, findSchemas } from './find-schemas';

const messages = defineMessages('check-schema', {
  noSchema: 'No schema was found. Give a JSON Schema, a list of tools, or the result of `tools/list`.',
  onlyComputed: 'The schemas are built at run time, so they cannot be checked. Give the JSON that is sent.',
});

const RULES: readonly ConstraintRule[] = ['invalid-schema', 'invalid-tool'];
/** A client wraps each tool in its protocol's own shape. */
const ABOUT_THE_WRAPPER: readonly Fault[] = ['toolShape', 'toolType', 'missingParameters'];

export interface SchemaFinding extends Finding {
  /** The same for findings that differ only in a name or a value. */
  kind: string;
  /** The name of the tool or the output format. */
  tool?: string;
}

export interface VendorVerdict {
  /** Such as "anthropic" or "openai-strict". */
  id: string;
  name: string;
  isStrict: boolean;
  verdict: 'rejected' | 'possibly-rejected' | 'no-known-problem';
  findings: SchemaFinding[];
}

export interface SchemaReport {
  /** How many schemas were checked. */
  checked: number;
  /** How many are built at run time, and were not. */
  skipped: number;
  vendors: VendorVerdict[];
  /** Why nothing was checked. */
  error?: { message: string; position?: Position };
}

const byPosition = ({ range: { start: a } }: Finding, { range: { start: b } }: Finding): number =>
  a.line - b.line || a.character - b.character;

/** The schemas as a request that has nothing else. */
function requestWith(found: FoundSchema[], adapter: AdapterId, isStrict: boolean): CheckedRequest {
  const asksForStrict = ({ owner }: FoundSchema): boolean => isStrict || owner?.get('strict')?.scalar === true;
  const tools = found.filter(({ use }) => use === 'tool');
  const ownersOf = (list: FoundSchema[]): NodePath[] => list.flatMap(({ owner }) => owner ?? []);
  const schemasOf = (list: FoundSchema[]): NodePath[] => list.flatMap(({ schema }) => schema ?? []);
  const places: Partial<Record<RequestPlace, NodePath[]>> = {
    tool: ownersOf(tools),
    function: ownersOf(tools),
    toolSchema: schemasOf(tools),
    strictFunction: ownersOf(tools.filter(asksForStrict)),
    strictToolSchema: schemasOf(tools.filter(asksForStrict)),
    strictOutputSchema: schemasOf(found.filter((each) => each.use === 'output' && asksForStrict(each))),
    typedSchema: schemasOf(found),
  };
  return {
    isProtobuf: PROTOCOLS[adapter].request.isProtobuf,
    selections: new Map(),
    field: (): Selection => ({ found: [], isPartial: true }),
    place: (name): Selection => ({ found: places[name as RequestPlace] ?? [], isPartial: true }),
    holds: () => false,
    lacksHeader: () => false,
  };
}

function verdictOf(vendor: SchemaVendor, found: FoundSchema[], lines: Lines): VendorVerdict {
  const { id, name, adapter, isStrict = false } = vendor;
  const { matrix } = defaultWorkspace();
  const constraints = constraintsFor({ dialect: matrix.dialect(vendor.dialect) ?? matrix.generic, adapter }).filter(
    ({ constraint: { fault } }) => RULES.includes(ruleFor(fault)) && !ABOUT_THE_WRAPPER.includes(fault),
  );
  const toolNames = new Map(found.map(({ owner }) => [owner?.written, owner?.get('name')?.name]));
  const toolAt = (at: NodePath | undefined): string | undefined =>
    at && (toolNames.get(at.written) ?? toolAt(at.parent));
  const findings = violationsIn(requestWith(found, adapter, isStrict), constraints).map((violation): SchemaFinding => {
    const { at, constraint, outcome } = violation;
    const tool = toolAt(at);
    return {
      code: ruleFor(constraint.fault),
      kind: constraint.fault,
      severity: OUTCOME_SEVERITIES[outcome],
      message: render(describeViolation(violation, name), remedyFor(constraint)),
      range: lines.rangeOf(inFile(at, constraint.of ? at.keySpan : at.span)),
      pointer: at.pointer,
      tool: tool && /^[\w.:/-]{1,128}$/.test(tool) && !looksSecret(tool) ? tool : undefined,
    };
  });
  const has = (severity: Finding['severity']): boolean => findings.some((each) => each.severity === severity);
  const verdict = has('error') ? 'rejected' : has('warning') ? 'possibly-rejected' : 'no-known-problem';
  return { id, name, isStrict, verdict, findings: findings.toSorted(byPosition) };
}

/** Says which of the main vendors would reject a schema, a list of tools or an MCP `tools/list` result, and why. */
export function checkSchema(text: string): SchemaReport {
  const lines = new Lines(text);
  const failure = (message: string, offset?: number): SchemaReport => ({
    checked: 0,
    skipped: 0,
    vendors: [],
    error: { message, position: offset === undefined ? undefined : lines.positionAt(offset) },
  });
  try {
    const found = findSchemas(lines);
    if (!Array.isArray(found)) return failure(render(found.message), found.start);
    const checked = found.filter(({ schema }) => schema).length;
    if (checked === 0) return failure(render(found.length > 0 ? messages.onlyComputed() : messages.noSchema()));
    const vendors = SCHEMA_VENDORS.map((vendor) => verdictOf(vendor, found, lines));
    return { checked, skipped: found.length - checked, vendors };
  } catch (error) {
    if (error instanceof LimitError) return failure(error.message, error.offset);
    throw error;
  }
}
