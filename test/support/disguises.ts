const shifted = (capitalA: number, smallA: number) => (text: string) =>
  text.replace(/[a-z]/gi, (letter) =>
    String.fromCodePoint(letter < 'a' ? capitalA + letter.charCodeAt(0) - 65 : smallA + letter.charCodeAt(0) - 97),
  );

const swapped = (latin: string, others: string) => (text: string) =>
  text.replace(/[a-z]/gi, (letter) => [...others][latin.indexOf(letter)] ?? letter);

/** Ways to store a text in other characters, so that a viewer still reads the same. */
export const DISGUISES: Record<string, (text: string) => string> = {
  reversed: (text) => `\u202e${[...text].reverse().join('')}\u202c`,
  bold: shifted(0x1d5d4, 0x1d5ee),
  monospace: shifted(0x1d670, 0x1d68a),
  wide: shifted(0xff21, 0xff41),
  cyrillic: swapped('aceopxAEOPT', 'асеорхАЕОРТ'),
  cherokee: swapped('ACEHKLMSTW', 'ᎪᏟᎬᎻᏦᏞᎷᏚᎢᏔ'),
  smallCapitals: swapped('acdeghklmnoprtuw', 'ᴀᴄᴅᴇɢʜᴋʟᴍɴᴏᴘʀᴛᴜᴡ'),
  split: (text) => [...text].join('\u200b'),
  underlined: (text) => text.replace(/[a-z]/gi, '$&\u0332'),
  stacked: (text) => text.replace(/[aeiou]/g, '$&\u0301\u0308\u200d\u0303\u0304'),
};
