import { hash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { cacheFolder } from '../../base/paths.ts';
import { EXPORT_VERSION } from '../../ml/bert/merged-encoder.ts';
import type { Embedding, Encoder } from '../../ml/encoder/encoder.ts';
import { readerOf } from '../../ml/encoder/reading.ts';

const TEXTS_A_COMMIT = 2048;

/** An encoder for training: it keeps each embedding on disk, in half precision, under a hash of its text. */
export class EmbeddingCache implements Encoder {
  readonly source: string;
  readonly #encoder: Encoder;
  readonly #db: Database.Database;

  constructor(encoder: Encoder, folder = cacheFolder()) {
    this.source = encoder.source;
    this.#encoder = encoder;
    mkdirSync(folder, { recursive: true });
    const file = join(
      folder,
      `embeddings-${hash('sha256', `${encoder.source} ${EXPORT_VERSION}`).slice(0, 12)}.sqlite`,
    );
    this.#db = new Database(file, { timeout: 60_000 });
    this.#db.pragma('page_size = 16384');
    this.#db.pragma('journal_mode = WAL');
    this.#db.exec('CREATE TABLE IF NOT EXISTS embeddings (key BLOB PRIMARY KEY, vector BLOB NOT NULL)');
  }

  async embed(texts: readonly string[]): Promise<Embedding[]> {
    return (await this.embedInHalves(texts)).map((halves) => new Float32Array(halves));
  }

  /** As they are kept, for holding many in memory. */
  async embedInHalves(texts: readonly string[]): Promise<Float16Array[]> {
    const select = this.#db.prepare<[Buffer], Buffer>('SELECT vector FROM embeddings WHERE key = ?').pluck();
    const kept = this.#db.transaction(() => texts.map((text) => select.get(this.#keyOf(text))))();
    await this.fill(texts.filter((_, index) => !kept[index]));
    return texts.map((text, index) => {
      const { buffer, byteOffset, length } = kept[index] ?? select.get(this.#keyOf(text))!;
      return new Float16Array(buffer, byteOffset, length / 2);
    });
  }

  /** Embeds what is not yet kept, without holding the results in memory. */
  async fill(texts: readonly string[]) {
    const has = this.#db.prepare('SELECT 1 FROM embeddings WHERE key = ?');
    const insert = this.#db.prepare('INSERT OR IGNORE INTO embeddings VALUES (?, ?)');
    const missing = [...new Set(texts)].filter((text) => !has.get(this.#keyOf(text)));
    for (let start = 0; start < missing.length; start += TEXTS_A_COMMIT) {
      const batch = missing.slice(start, start + TEXTS_A_COMMIT);
      const embeddings = await this.#encoder.embed(batch);
      this.#db.transaction(() => {
        batch.forEach((text, i) => insert.run(this.#keyOf(text), Buffer.from(new Float16Array(embeddings[i]!).buffer)));
      })();
    }
  }

  close() {
    this.#db.close();
  }

  #keyOf(text: string) {
    return hash('sha256', readerOf(this.source)(text), 'buffer').subarray(0, 16);
  }
}
