import type { Query } from '@tanstack/react-query';
import { queryClient, refreshTopic } from '../core/query-client.ts';

export const isLabQuery = ({ queryKey }: Query) => String(queryKey[0]).startsWith('lab/');

/** Brings in new posts and scores. Nothing else renews a list of posts. */
export function refreshLab() {
  void queryClient.invalidateQueries({ queryKey: ['lab/select'] });
  refreshTopic('lab');
}
