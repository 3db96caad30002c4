import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../../base/errors.ts';
import { userPath } from '../../base/paths.ts';
import { reportOfPosts } from '../../features/report/of-files.ts';
import { readMatch } from '../../football/matches/resolve-match.ts';
import { print } from './output.ts';
import { type TimeOptions, readUndeleted } from './read-action.ts';
import { withModels } from './with-models.ts';

export async function report(files: string[], options: TimeOptions & { match: string; out: string; json?: boolean }) {
  const match = readMatch(options.match);
  const path = userPath(options.out);
  if ([...files, options.match].map(userPath).includes(path))
    throw new InputError(`--out: ${path} is one of the inputs.`);
  await withModels(async (models, encoder) => {
    const posts = await readUndeleted(files, options);
    const { reportPage } = await import('../../features/report/page.ts');
    const page = reportPage(await reportOfPosts(posts, match, models, await encoder));
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, page);
    } catch (error) {
      throw new InputError(`--out: ${path} cannot be written: ${messageOf(error)}`);
    }
  });
  await print({ path }, options.json, () => path);
}
