// The part of the facade for testing an endpoint.
export { type ProbePlan, planProbe, probeHeaders } from '../probe/plan';
export { type ProbeReport, runProbe, type SendRequest } from '../probe/run';
export type { ProbeSubject } from '../probe/subject';
export { type ProbeText, probeMarkdown, probeText } from './probe-report';
