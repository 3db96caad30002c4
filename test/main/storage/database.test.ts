import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Database, databaseFile } from '../../../src/main/storage/database.ts';
import { lockFolder } from '../../../src/main/storage/folder-lock.ts';
import { tempFile, tempFolder } from '../../support/files.ts';

test('a database from a newer version is refused and left untouched', () => {
  const path = databaseFile(tempFolder());
  const db = new Database(path);
  expect(db.sqlite.pragma('journal_mode', { simple: true })).toBe('wal');
  db.sqlite.pragma('user_version = 999');
  db.close();
  const before = readFileSync(path);
  expect(() => new Database(path)).toThrow(/newer Touchline/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a damaged file is refused and left untouched', () => {
  const content = 'These are my notes, and not a database at all.';
  const path = tempFile('touchline.sqlite', content);
  expect(() => new Database(path)).toThrow(path);
  expect(readFileSync(path, 'utf8')).toBe(content);
});

test('so is one with a damaged page', () => {
  const path = databaseFile(tempFolder());
  new Database(path).close();
  const damaged = readFileSync(path).fill(7, 3 * 4096, 4 * 4096);
  writeFileSync(path, damaged);
  expect(() => new Database(path)).toThrow(/damaged.*Restore/);
  expect(readFileSync(path).equals(damaged)).toBe(true);
});

test('a data folder has one owner at a time', () => {
  const folder = tempFolder();
  const unlock = lockFolder(folder);
  expect(lockFolder(folder)).toBeUndefined();
  unlock();
  expect(lockFolder(folder)).toBeTypeOf('function');
});
