import { hash, randomBytes } from 'node:crypto';
import { type Fields, fields, list, string } from '../../../posts/values.ts';
import type { Database } from '../../../storage/database.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import { Fault } from '../fault.ts';
import type { Health } from '../health.ts';
import { STREAM, type XApi, typeOf } from './api.ts';

const RULES = `${STREAM}/rules`;

/** The stream's rules belong to the X app, which others may share. Only those whose tags begin with this data folder's are touched. */
export class Rules {
  readonly #api: XApi;
  readonly #health: Health;
  readonly #stored: StoredValue<{ tag: string; inPlace: boolean }>;

  constructor(db: Database, api: XApi, health: Health) {
    this.#api = api;
    this.#health = health;
    this.#stored = new StoredValue(db, 'x-rules', {
      tag: `touchline-${randomBytes(4).toString('hex')}`,
      inPlace: false,
    });
  }

  /** X sends each post with the tags of the rules that it met, so each rule has a tag of its own. */
  tagOf(value: string) {
    return `${this.#stored.value.tag}-${hash('sha256', value).slice(0, 12)}`;
  }

  /** Makes ours the wanted ones. The new go in before the old come out, so that no post falls between them. */
  async set(wanted: readonly string[], signal: AbortSignal) {
    const { tag } = this.#stored.update({ inPlace: true });
    const isOurs = (rule: Fields) => string(rule.tag)?.startsWith(tag);
    const present = await this.#list(signal);
    const refusals: string[] = [];
    for (const value of wanted) {
      if (present.some((rule) => rule.value === value)) continue;
      // One at a time, since X may refuse a whole list for one bad rule.
      const { errors, meta } = await this.#api.call(RULES, {}, signal, { add: [{ value, tag: this.tagOf(value) }] });
      const [error] = list(errors);
      if (typeOf(error) === 'duplicate-rules') continue;
      if (error || fields(fields(meta).summary).not_created) refusals.push(this.#api.wordsOf(error));
    }
    const ids = present.filter((rule) => isOurs(rule) && !wanted.includes(rule.value as string)).map(({ id }) => id);
    if (ids.length > 0) await this.#api.call(RULES, {}, signal, { delete: { ids } });
    if (wanted.length === 0) return;

    const advice = "Check the match's terms, and the app's other rules.";
    if (refusals.length === wanted.length) throw new Fault('blocked', `X refused every rule${refusals[0]}. ${advice}`);
    const partly = `X refused a rule${refusals[0]}, so some posts are missed. ${advice}`;
    this.#health.problem('refused rules', refusals.length > 0 ? partly : undefined);
    if (!present.every(isOurs)) {
      this.#health.notice('This X app has rules that Touchline did not make. Their posts come too, and are paid for.');
    }
  }

  async remove(signal: AbortSignal) {
    if (!this.#stored.value.inPlace) return;
    try {
      await this.set([], signal);
      this.#stored.update({ inPlace: false });
    } catch {
      if (!signal.aborted)
        this.#health.notice(
          "Touchline's rules could not be removed from X. They cost nothing while no stream is open.",
        );
    }
  }

  async #list(signal: AbortSignal) {
    const rules = [];
    let token: string | undefined;
    do {
      const page = await this.#api.call(
        RULES,
        { max_results: '1000', ...(token && { pagination_token: token }) },
        signal,
      );
      rules.push(...list(page.data).map(fields));
      token = string(fields(page.meta).next_token);
    } while (token);
    return rules;
  }
}
