import type { EventEmitter } from 'node:events';
import { traitsOf } from '../../../shared/networks.ts';
import type { Events } from '../../base/events.ts';
import type { Approval, DeskState } from './rules/state.ts';

/** Has the sources asked about prepared posts as they fall due. A take never waits for the answer. */
export class SourceChecks {
  /** By item id, the `dueMs` for which its source was last asked, and whether that has answered. */
  #checks = new Map<number, { dueMs: number; isConfirmed: boolean }>();

  constructor(desk: EventEmitter<{ change: [] }> & { state: DeskState }, events: Events) {
    desk.on('change', () => {
      const due = desk.state.rundown.filter((item) => this.isUnconfirmed(item) && !this.#checkOf(item));
      if (due.length === 0) return;
      this.#checks = new Map([...this.#checks].filter(([id]) => desk.state.rundown.some((item) => item.id === id)));
      for (const { id, prepared } of due) this.#checks.set(id, { dueMs: prepared!.dueMs!, isConfirmed: false });
      events.emit(
        'due',
        due.map(({ postId }) => postId),
      );
    });
    events.on('confirmed', (postIds, askedMs) => {
      for (const item of desk.state.rundown) {
        if (!this.isUnconfirmed(item) || !postIds.includes(item.postId) || askedMs < item.prepared!.dueMs!) continue;
        this.#checks.set(item.id, { dueMs: item.prepared!.dueMs!, isConfirmed: true });
        events.notify('desk');
      }
    });
  }

  isUnconfirmed(item: Approval): boolean {
    const isDue = item.prepared?.dueMs !== undefined;
    return isDue && traitsOf(item.post).hasLookup === true && !this.#checkOf(item)?.isConfirmed;
  }

  #checkOf({ id, prepared }: Approval) {
    const check = this.#checks.get(id);
    return check?.dueMs === prepared?.dueMs ? check : undefined;
  }
}
