import type { Quota } from '../../../../shared/contract/sources.ts';
import { StoredAccount, capLevel, capReached } from '../metering.ts';
import type { SourceContext } from '../source.ts';

/** What a call costs, whether or not it succeeds. */
const UNITS = { videos: 1, 'liveChat/messages': 5 };
export type Call = keyof typeof UNITS;

/** Google's day begins at midnight, Pacific Time. */
const PACIFIC_DAY = new Intl.DateTimeFormat('sv', { timeZone: 'America/Los_Angeles' });

/** How much of YouTube's daily quota Touchline has used. */
export class QuotaMeter {
  readonly #context: SourceContext;
  readonly #stored: StoredAccount<Pick<Quota, 'day' | 'units'>>;

  constructor(context: SourceContext) {
    this.#context = context;
    const names = { name: 'youtube-quota', job: 'Recording YouTube’s quota' };
    this.#stored = new StoredAccount(context.services, names, { day: '', units: 0 });
  }

  get today(): Quota {
    const day = PACIFIC_DAY.format(Date.now());
    const { account } = this.#stored;
    const used = account.day === day ? account.units : 0;
    const cap = this.#context.settings.value.youtubeCapUnits;
    const level = capLevel({ used, cap, room: cap - used, nextCost: UNITS['liveChat/messages'] });
    return { day, units: used, capUnits: cap, level };
  }

  get pollsLeft() {
    const { units, capUnits } = this.today;
    return Math.max(0, Math.floor((capUnits - units) / UNITS['liveChat/messages']));
  }

  /** Before the call is sent, so that one whose answer is lost is counted too. Throws at the cap. */
  charge(call: Call) {
    const { day, units, capUnits, level } = this.today;
    if (level === 'capped')
      throw capReached(
        `The chat has stopped at the cap of ${capUnits.toLocaleString('en')} units a day, and bans go unheard. Raise it if Google has granted you more, or wait for midnight, Pacific Time.`,
      );
    this.#stored.enter({ day, units: units + UNITS[call] });
  }
}
