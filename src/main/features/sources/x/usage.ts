import { count, fields, list } from '../../../posts/values.ts';
import { Fault } from '../fault.ts';
import type { XApi } from './api.ts';

/** The posts that X has billed on a UTC day, for the whole project, which may have other programs. */
export async function postsBilledOn(api: XApi, day: string, signal: AbortSignal): Promise<number> {
  const { data } = await api.call('/2/usage/tweets', { days: '2', 'usage.fields': 'daily_project_usage' }, signal);
  // X's OpenAPI file has an object that holds a count for each day. Its guide has a list of days, each by app.
  const daily = fields(data).daily_project_usage;
  const days = Array.isArray(daily) ? daily : list(fields(daily).usage);
  const { usage = 0 } = days.map(fields).find(({ date }) => String(date).startsWith(day)) ?? {};
  const counts = Array.isArray(usage) ? usage.map((app) => fields(app).tweets_consumed) : [usage];
  const total = counts.reduce<number>((sum, value) => sum + (count(value) ?? NaN), 0);
  if (!daily || Number.isNaN(total)) throw new Fault('http', 'X’s usage figures could not be read.');
  return total;
}
