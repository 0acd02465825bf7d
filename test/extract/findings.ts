import { lint } from '../../shared';

const TODAY = '2027-01-04';

/** The warnings and errors of a file. */
export const codesIn = (filename, text, options = {}) =>
  lint(text, { filename, today: TODAY, ...options })
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, code }) => `${severity} ${code}`);
