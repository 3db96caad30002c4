import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { userPath } from '../../base/paths.ts';

export function toNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  return Number(text);
};

/** A folder to write to, which need not exist yet. It is checked now, and not after a long run. */
export function outputFolder(text: string): string {
  let path = userPath(text);
  while (!existsSync(path) && path !== dirname(path)) path = dirname(path);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new InvalidArgumentError(`${path} is not a folder.`);
  return text;
}

/** For an option that may be given several times. */
export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const DEDICATED = ['--dedicated', 'every post was written about the match, as in a thread or a chat'] as const;

export function withTimeOptions(command: Command) {
  return command
    .option('--time-zone <zone>', 'of times in the files that name none: Europe/London or +01:00')
    .addOption(new Option('--date-order <order>', 'of dates such as 01/02/2024').choices(['day-first', 'month-first']));
}
