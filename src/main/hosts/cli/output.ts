import { once } from 'node:events';

/** Results go to standard output: a JSON object a line, or text for people. */
export async function printAll<Result>(
  results: Result[],
  json: boolean | undefined,
  forPeople: (result: Result) => string,
) {
  const lines = results.map((result) => `${json ? JSON.stringify(result) : withoutControls(forPeople(result))}\n`);
  if (!process.stdout.write(lines.join(''))) await once(process.stdout, 'drain');
}

export const print = <Result>(result: Result, json: boolean | undefined, forPeople: (result: Result) => string) =>
  printAll([result], json, forPeople);

/** The console shows the same messages, so only here are their choices given as flags and commands. */
const withFlags = (message: string) =>
  message
    .replace(/choose the (date order|time zone)/, (advice, choice) => `${advice} (--${choice.replace(' ', '-')})`)
    .replace(/Restore a backup, [^.]+/, 'Close Touchline and run "touchline restore FILE"');

/** Progress and warnings go to standard error. */
export function tell(message: string) {
  process.stderr.write(`${withoutControls(withFlags(message))}\n`);
}

/** Strangers write posts, and a terminal would obey their escape codes. */
const withoutControls = (text: string) => text.replace(/[^\P{Cc}\n]/gu, ' ');

export const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();
