import { Database, databaseFile } from '../../storage/database.ts';

/** For the Lab's process: the core is the database's only writer. */
export function openForReading(home: string): Database {
  const db = new Database(databaseFile(home), { migrate: false });
  db.sqlite.pragma('query_only = ON');
  return db;
}
