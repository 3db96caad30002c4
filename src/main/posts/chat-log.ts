import type { Post } from '../../shared/post.ts';
import { InputError } from '../base/errors.ts';
import { type ChatEvent, ban, message } from './formats/chat-event.ts';
import { parseIrc, twitchIrcEvent } from './formats/twitch.ts';
import { LIMITS, pastLimit } from './limits.ts';
import type { ReadContext, Text } from './read-context.ts';
import { postOfEvent } from './removals.ts';
import { type TimeRules, postTime } from './times.ts';
import { attempt } from './values.ts';

/** `[2024-03-02 15:04:05] #channel name: words`, where the date and the channel may be missing. */
const STAMPED =
  /^\[(?<day>\d{4}-\d\d?-\d\d?[ T])?(?<clock>\d\d?:\d\d:\d\d)(?<zone> ?UTC|Z)?\] +(?<channel>#\w+ )?(?<rest>.*)$/s;
const SAID = /^(?:<(?<bracketed>[^\s>]+)>|(?:[^\p{ASCII}]+ )?(?<name>[^\s:]+):) (?<text>.+)$/su;
const BANNED = /^(\w+) has been (?:permanently )?(?:banned|timed out)/;
/** Chatterino gives the day once. */
const OPENING = /^# Start logging at (\d{4}-\d\d-\d\d)/;
const RAW_IRC = /^(?:@\S+ )?:\S*tmi\.twitch\.tv /;

export function isChatLog(head: string) {
  const first = head.trimStart().split(/[\r\n]/, 1)[0]!;
  return [STAMPED, OPENING, RAW_IRC].some((pattern) => pattern.test(first));
}

async function* linesOf(text: Text) {
  let pending = '';
  for await (const chunk of text()) {
    const lines = (pending + chunk).split('\n');
    pending = lines.pop()!;
    if (pending.length > LIMITS.rowChars) throw new InputError(pastLimit('a line', LIMITS.rowChars, 'characters'));
    yield lines;
  }
  yield [pending];
}

function lineReader(rules: TimeRules) {
  let openedOn: string | undefined;
  return (line: string): ChatEvent | undefined => {
    if (!line || line.startsWith('#')) return void (openedOn = OPENING.exec(line)?.[1] ?? openedOn);
    const irc = parseIrc(line);
    if (irc) return twitchIrcEvent(irc);
    const { day = openedOn && `${openedOn} `, clock, zone = '', channel, rest } = STAMPED.exec(line)?.groups ?? {};
    if (rest === undefined) throw new InputError('expected a line such as "[15:04:05] name: words"');
    const { bracketed, name = bracketed, text } = SAID.exec(rest)?.groups ?? {};
    if (!text) return ban(BANNED.exec(rest)?.[1]?.toLowerCase().replace(/^/, '@'));
    if (!day) rules.onWarning?.('the log has no dates, so its messages have no time: save it with full timestamps');
    const createdAt = day && postTime(day + clock + zone, 'the log', undefined, rules);
    const network = channel || openedOn ? 'twitch' : undefined;
    return message({ text, createdAt, network, author: { handle: name } }, rules);
  };
}

/** A chat saved as text, a message a line: by a chat client or a logging bot, or as Twitch's raw IRC. */
export async function* chatLogPosts(text: Text, reading: ReadContext): AsyncGenerator<Post[]> {
  const read = lineReader({ fromZone: reading.fromZone, onWarning: reading.warn });
  let number = 0;
  const skip = (error: InputError) => reading.skip(`line ${number}`, error.message);
  for await (const lines of linesOf(text)) {
    yield lines.flatMap((line) => {
      number++;
      return attempt(() => postOfEvent(read(line.trim()), reading), skip) ?? [];
    });
  }
}
