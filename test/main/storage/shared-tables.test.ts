import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const MAIN = join(import.meta.dirname, '../../../src/main');
const SHARED_TABLE =
  /\b(?:FROM|INTO|UPDATE|JOIN)\s+(?:posts|post_words|match_posts|matches|scores|unscored|erased_posts|settings|imports|import_posts)\b/;

test('SQL on the tables that features share is in storage alone', () => {
  const files = globSync('**/*.ts', { cwd: MAIN }).filter((file) =>
    SHARED_TABLE.test(readFileSync(join(MAIN, file), 'utf8')),
  );
  expect(new Set(files.map((file) => (/^storage\b/.test(file) ? 'storage' : file)))).toEqual(new Set(['storage']));
});
