/**
 * What becomes of a call that is sent as it is written. A finding's severity follows from this alone.
 * - `refused`: the vendor or the SDK answers with an error.
 * - `unmappable`: a provider config asks for something that no request can express.
 * - `possibly-refused`: it is refused in some cases that the text does not show, or will be soon.
 * - `ignored`: the call succeeds, but cannot be relied on to have the effect that was asked for.
 * - `harmless`: nothing is known to go wrong.
 */
export type Outcome = 'refused' | 'unmappable' | 'possibly-refused' | 'ignored' | 'harmless';
