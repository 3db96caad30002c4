import type { Random } from '../../base/random.ts';
import { hashtagsOf } from '../../base/text/entities.ts';
import { hasNegativeWord, hasRudeWord, read } from '../../stages/classifier/text-features.ts';
import { CLASS } from '../../stages/moderator.ts';
import type { Example } from '../classifier/example.ts';
import { pick, readSlots } from '../classifier/own-labels.ts';

const SOME_PEOPLE =
  /\b(?:people|fans|friends|kids|children|players|guys|folks|students|families|everyone|liberals|conservatives)\b/i;

/** Sets half of the examples inside real clean posts, or the model would learn that match talk excuses what follows. */
export function setInsidePosts(examples: Example[], hosts: Example[], random: Random): Example[] {
  return examples
    .filter(() => hosts.length > 0 && random() < 0.5)
    .map((row) => {
      const host = pick(hosts, random).text;
      const texts = [`${host} ${row.text}`, `${row.text}. ${host}`, [row.text, ...hashtagsOf(host)].join(' ')];
      return { ...row, text: pick(texts, random) };
    });
}

/**
 * Puts a group's name in place of "people" or "fans": in clean rows that say nothing bad, and in toxic rows that do.
 * The public sets were collected by searching for such names, so in them a name is nearly enough to make a row toxic.
 */
export function withGroupsNamed(examples: Example[], random: Random): Example[] {
  const groups = readSlots().get('people')!;
  return examples.flatMap((row) => {
    const clean = row.classes.includes(CLASS.clean);
    if (!SOME_PEOPLE.test(row.text) || saysNothingBad(row.text) !== clean) return [];
    const text = row.text.replace(SOME_PEOPLE, pick(groups, random));
    return [{ ...row, text, classes: clean ? row.classes : [CLASS.offensive, CLASS.hateful] }];
  });
}

function saysNothingBad(text: string): boolean {
  const features = read(text);
  return !hasNegativeWord(features) && !hasRudeWord(features);
}
