const WORD_OR_EMOJI = /[\p{L}\p{N}]+(?:'\p{L}+)?|\p{Extended_Pictographic}/gu;
const NOT_ASCII = /[^ -~]/;
const UNACCENTED: Record<string, string> = {
  ø: 'o',
  æ: 'ae',
  œ: 'oe',
  ß: 'ss',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ı: 'i',
  '’': "'",
};

/** Lower case with no accents, so that Ødegaard and ODEGAARD are one word. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[øæœßłđðı’]/g, (letter) => UNACCENTED[letter]!);
}

/** Folded words and single emoji, in order. */
export const wordsOf = (text: string): string[] => fold(text).match(WORD_OR_EMOJI) ?? [];
