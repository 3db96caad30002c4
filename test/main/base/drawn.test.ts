import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asDrawn } from '../../../src/main/base/text/drawn.ts';
import { DISGUISES } from '../../support/disguises.ts';

describe('a text is read as it is drawn', () => {
  test.each([
    ['an override', 'a \u202erenroc etal\u202c again', 'a late corner again'],
    ['an override, to the end of its line only', '\u202eeno\ntwo', 'one\ntwo'],
    ['right-to-left marks between letters', '\u200fn\u200fi\u200fw', 'win'],
    ['isolates', '\u2067\u2066n\u2069\u2066i\u2069\u2066w\u2069\u2069', 'win'],
    ['an override on styled letters and a flag', '\u202e🇧🇷 𝐧𝐢𝐰', 'win 🇧🇷'],
    ['an override on Hebrew', '\u202dרעש', 'שער'],
    ['regional indicators that make no flag', '🇼\u200c🇮\u200c🇳 🇬 🇴', 'WIN G O'],
    ['Cherokee, syllabics and Lisu', 'ᏔᎪᏞᏞ ᗷᗩᒪᒪ ꓗꓲꓚꓗ', 'WALL BALL KICK'],
    ['Cyrillic and Greek among Latin', 'frее kісk ΝΟΤ given', 'free kick NOT given'],
    ['small capitals, circles, squares and wide letters', 'ᴛᴏᴘ ⓑⓘⓝ 🅶🅾🅰🅻 ｎｏｗ！', 'top bin GOAL now!'],
    ['underlining and stacked accents', 'i\u0332n\u0332 o\u0301\u0302\u200d\u0303\u0304ff', 'in off'],
    ['blanks that are not spaces', 'off\u2800the\u3164bar', 'off the bar'],
  ])('through %s', (_, written, read) => expect(asDrawn(written)).toBe(read));

  test.each([
    'Ødegaard, Gündoğan, Szczęsny, Mitriță and Nguyễn… “€50m” ½ 2º™',
    'Mbappe\u0301',
    '🇫🇷🇦🇷 🇸🇭🇮🇹 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f} 👨\u200d👩\u200d👧 ❤️\u200d🔥 1️⃣ ⚽️ 🅰️ ℹ️ 👍🏾 ₦500',
    'Артём Дзюба, а он с нами',
    'Ο Κώστας Τσιμίκας',
    'هدف رائع يا صلاح',
    'איזה שער של Solomon',
    '손흥민 三笘薫 ゴール गोल',
  ])('and %s is left as it is', (text) => expect(asDrawn(text)).toBe(text));

  test('and Arabic with its usual marks keeps its order', () => {
    expect(asDrawn('\u200fهدف رائع يا صلاح!')).toBe('هدف رائع يا صلاح!');
  });

  test('and a reading reads as itself', async () => {
    const disguised = fc.tuple(fc.constantFrom(...Object.values(DISGUISES)), fc.string());
    const readsAsItself = ([disguise, text]) => asDrawn(asDrawn(disguise(text))) === asDrawn(disguise(text));
    await fc.assert(fc.property(disguised, readsAsItself), { seed: 16 });
  });

  test.each([
    ['isolates', '\u2068'],
    ['overrides', '\u202e1'],
    ['marked lines', '\u200f\n'],
    ['accents', '\u0301'],
    ['flags', '🇫🇷'],
    ['lookalikes', 'ꓗ'],
  ])('to its end, after a very long run of %s', (_, unit) => {
    expect(asDrawn(`${unit.repeat(100_000)} 𝐞𝐧𝐝`).slice(-3)).toBe('end');
  });
});
