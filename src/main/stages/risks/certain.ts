import type { Risk } from '../../../shared/risks.ts';
import { withoutLinks } from '../../base/text/entities.ts';
import { builtInTerms } from '../terms/built-in-terms.ts';
import { isRiskyName } from '../terms/risky-name.ts';

// The risks that need no model. Each rule takes a text as it is drawn, and gives the words that it found.

/** With a country code or a leading zero, or in the North American form. */
const PHONE = /(?<![\w@#.,/-])(?:(?:\+[1-9]|\(?0\d)(?:[ ()-]{0,2}\d){8,12}|\(?[2-9]\d\d\)?[ .-]\d{3}[ .-]\d{4})(?!\w)/g;
const SCORES_OR_DATE = /^\d-\d \d-\d|^\d\d[ -]\d\d[ -](?:19|20)\d\d\b/;
const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z]{2,})+\b/gi;
const POSTCODE = /\b[A-Z]{1,2}\d[A-Z\d]? \d(?!ST|ND|RD|TH)[ABD-HJLNP-UW-Z]{2}\b/g;
const STREET =
  /(?<![\w:.-]|\d ?[-–] ?)\d{1,4}[a-d]?,? (?:[A-Z][a-z']+ ){1,2}(?:Road|Rd|Street|Avenue|Ave|Lane|Ln|Close|Drive|Crescent|Terrace|Gardens|Grove|Mews|Boulevard)\b/g;
/** "3 Carrow Road wins" is no address. */
const GROUNDS = /(?:Carrow|Elland|Portman|Vicarage|Loftus|Kenilworth|Anfield|Easter|Maine) R|(?:Hart|Bramall|Plough) L/;
/** Only bookmakers whose names are not also a person's name or a common word. */
const BOOKMAKER =
  /(?<![a-z])(?:bet ?365|bet9ja|betfair|betfred|betway|bet ?victor|betmgm|betking|betika|betano|sky ?bet(?! (?:champ|league|efl))|paddy ?power|ladbrokes?|william ?hill|unibet|bwin|1xbet|22bet|888 ?sport|sportybet|sportpesa|draftkings|fanduel|boylesports|oddschecker|hollywoodbets)(?![a-z])/gi;

/** Words that mean nothing but a bet. */
const BETTING_JARGON = /\b(?:accas?|parlays?|btts|bet ?slips?|bet ?builders?|bookies?)\b/gi;

const GREETING =
  /\b(?:shout ?-?out|birthday|hello to|hi to|say hello|mention|my (?:mate|friend|pal|uncle|nan)|rip|memory of)\b/i;
const FULL_NAME = /\p{Lu}[\p{L}']+(?: \p{Lu}[\p{L}']+){1,3}/gu;
const MOST_NAMES = 5;

const SHORTEST_ACROSTIC = 4;
let rudeWords: Set<string> | undefined;

const found = (text: string, pattern: RegExp): string[] => text.match(pattern) ?? [];

function privateDetails(text: string): string[] {
  const emails = text.includes('@') ? found(text, EMAIL) : [];
  if (!/\d/.test(text)) return emails;
  return [
    ...emails,
    ...found(text, PHONE).filter((number) => !SCORES_OR_DATE.test(number)),
    ...found(text, POSTCODE),
    ...found(text, STREET).filter((address) => !GROUNDS.test(address)),
  ];
}

/** The words whose initials spell a listed term: those that open lines or sentences, or all that have a capital. */
function acrostic(text: string): string[] {
  rudeWords ??= new Set(
    builtInTerms()
      .terms.filter(({ isEnglish, tier }) => isEnglish && tier > 1)
      .map(({ term }) => term.replace(/[* ]/g, '')),
  );
  for (const parts of [text.split('\n'), text.split(/[.!?,\n]/), found(text, /\b\p{Lu}\p{L}*/gu)]) {
    if (parts.length < SHORTEST_ACROSTIC) continue;
    const words = parts.map((part) => /\p{L}+/u.exec(part)?.[0]).filter((word) => word !== undefined);
    const spelt = words.map((word) => word[0]!.toLowerCase()).join('');
    if (spelt.length >= SHORTEST_ACROSTIC && rudeWords.has(spelt)) return words;
  }
  return [];
}

/** A greeting is the usual way to have a presenter say a prank name. */
const greetedPranks = (text: string) =>
  GREETING.test(text)
    ? found(text, FULL_NAME)
        .slice(0, MOST_NAMES)
        .filter((name) => isRiskyName({ name }))
    : [];

export function certainRisks(drawn: string): [risk: Risk, words: string[]][] {
  const text = withoutLinks(drawn);
  const findings: [Risk, string[]][] = [
    ['gambling', [...found(text, BOOKMAKER), ...found(text, BETTING_JARGON)]],
    ['private', privateDetails(text)],
    ['name', [...acrostic(text), ...greetedPranks(text)]],
  ];
  return findings.filter(([, words]) => words.length > 0);
}
