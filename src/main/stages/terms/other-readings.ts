import { twinOf } from '../../base/text/lookalikes.ts';

/** What "upside-down text" generators write for a to z. */
const TURNED = new Map([...'ɐqɔpǝɟƃɥᴉɾʞlɯuodbɹsʇnʌʍxʎz'].map((turned, at) => [turned, String.fromCharCode(97 + at)]));
const VARIANTS: Record<string, string> = { ı: 'i', ɓ: 'g', ə: 'e', ן: 'l', ʃ: 'l' };
/** Not ɔ and ǝ, which everyday African alphabets have. */
const PLAINLY_TURNED = /[ɐɟƃɥᴉɾʞɯɹʇʌʍʎ]/;

/** A longer run is a list of countries. */
const FEW_FLAGS = /(?<!\p{Regional_Indicator})\p{Regional_Indicator}{4,8}(?!\p{Regional_Indicator})/gu;
/** Two flags that spell a listed term, and are also two teams that may meet. */
const FIXTURES = ['ARSE', 'BBBS', 'CLIT', 'CUMS'];

/** What a text also says to a viewer who turns it over, or whose screen draws flags as their letters. */
export function otherReadings(text: string): string[] {
  const spelt = text.match(FEW_FLAGS)?.map((run) => [...run].map(twinOf).join('')) ?? [];
  const readings = spelt.filter((word) => !FIXTURES.includes(word));
  if (PLAINLY_TURNED.test(text)) {
    const letters = [...text].reverse().map((letter) => TURNED.get(letter) ?? VARIANTS[letter] ?? letter);
    readings.push(letters.join(''));
  }
  return readings;
}
