// The part of the facade for recording, replaying and sharing traffic.
export { type Redaction, redact } from '../analysis/redact/redact';
export { HIDDEN, publicUrl } from '../base/credentials';
export type { Header } from '../capture/containers/container';
export { RECORDING_START } from '../capture/containers/formats/har';
export { baseUrlVariables, knownUpstreams, proxyExemption } from '../config/base-urls';
export { recordingLine } from '../exchanges/wire/har-entry';
export { Playlist } from '../exchanges/wire/playlist';
export { readWireCalls } from '../exchanges/wire/read-calls';
export type { WireCall, WireChunk, WireEnding } from '../exchanges/wire/wire-call';
