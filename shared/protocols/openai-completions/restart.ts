import { type Fields, textOf } from '../../base/json';

/**
 * Notices a retry that has the id of the attempt before it, or none. Hosts repeat the role in mid-reply too, so it
 * takes both signs: the role after deltas that had none, and then the first token again.
 */
export class RestartWatch {
  private opening: string | undefined;
  private awaitsText = true;
  private hasDroppedRole = false;

  isRestart(delta: Fields): boolean {
    if (!this.awaitsText) {
      this.awaitsText = this.hasDroppedRole && Boolean(delta.role);
      this.hasDroppedRole = !delta.role;
      if (!this.awaitsText) return false;
    }
    const thought = textOf(delta.reasoning_content ?? delta.reasoning);
    const text = thought || textOf(delta.content);
    if (text.trim() === '') return false;
    // An answer may well begin as its reasoning did.
    const token = `${thought ? 'reasoning' : 'answer'} ${text}`;
    const isRepeated = token === this.opening;
    this.opening ??= token;
    this.awaitsText = false;
    return isRepeated;
  }
}
