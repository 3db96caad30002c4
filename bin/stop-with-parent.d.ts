import type { ChildProcess } from 'node:child_process';

export function stopWithParent(child: ChildProcess): void;
