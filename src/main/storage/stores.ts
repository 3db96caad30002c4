import { DEFAULT_SETTINGS } from '../../shared/contract/settings.ts';
import { Background } from '../base/background.ts';
import { Events } from '../base/events.ts';
import { Database, databaseFile } from './database.ts';
import { ImportStore } from './import-store.ts';
import { MatchStore } from './match-store.ts';
import { MomentStore } from './moment-store.ts';
import { PostStore } from './post-store.ts';
import { recoverFolder } from './recovery.ts';
import { StoredValue } from './stored-value.ts';

/** What is kept in a data folder, and the means for the features above it to hear of changes. */
export function openStores(home: string) {
  recoverFolder(home);
  const db = new Database(databaseFile(home));
  const events = new Events();
  const matches = new MatchStore(db, events);
  return {
    home,
    db,
    events,
    background: new Background(events),
    settings: new StoredValue(db, 'settings', DEFAULT_SETTINGS),
    posts: new PostStore(db, events),
    matches,
    imports: new ImportStore(db),
    moments: new MomentStore(db, matches, events),
  };
}

export type Stores = ReturnType<typeof openStores>;
