/** Emoji that can stand for a group of people. A skin tone counts only on a person, not on a hand. */
const GROUPS: [RegExp, string][] = [
  [/🧕\p{Emoji_Modifier}?|👳\p{Emoji_Modifier}?|🕌|☪|🕋/gu, 'muslims'],
  [/✡|🕍|🕎/gu, 'jews'],
  [/🏳\ufe0f?\u200d?⚧|⚧/gu, 'trans people'],
  [/🏳\ufe0f?\u200d?🌈|👬|👭/gu, 'gay people'],
  [/♿|🦽|🦼/gu, 'disabled people'],
  [/[👨👩🧑👦👧👶👴👵🧔][🏾🏿]/gu, 'black people'],
  [/👲/gu, 'chinese people'],
  [/[👩👧👵]\p{Emoji_Modifier}?|🚺/gu, 'women'],
];
/** What these say when they are aimed at a group. 🔫 is left out as Arsenal's, and 💣 as any hard shot. */
const HOSTILE: [RegExp, string][] = [
  [/[🐒🐵🦍🦧🍌]+/gu, 'monkeys'],
  [/[🐀🐁🪳🐛🦠🐍]+/gu, 'vermin'],
  [/[🐷🐖🐽]+/gu, 'pigs'],
  [/[💩🗑🚮🚽]+/gu, 'filth'],
  [/[🤮🤢]+/gu, 'disgusting'],
  [/[🔪🪓🗡⚰]+/gu, 'kill'],
];
const EMOJI = /\p{Extended_Pictographic}|⚧/gu;

/** Puts the emoji of hate into words, which the models know better, and drops the rest: "✡️ are 🐀" is "jews are vermin". */
export function withEmojiAsWords(text: string): string {
  if (text.search(EMOJI) < 0) return text;
  const said = [...GROUPS, ...HOSTILE].reduce((so, [emoji, words]) => so.replace(emoji, ` ${words} `), text);
  return said === text ? text : said.replace(EMOJI, ' ');
}
