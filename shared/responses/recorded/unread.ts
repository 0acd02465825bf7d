import type { Range } from '../../base/finding';
import type { Unread } from '../../capture/containers/unread';
import type { Diagnosis } from '../diagnostics/diagnosis';

export const diagnosisOfUnread = ({ cause, remedy }: Unread, range: Range): Diagnosis => ({
  code: 'not-read',
  cause,
  remedy: [remedy],
  range,
});
