const levelsOf = (colour: string) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

/** Black or white, whichever has the greater WCAG contrast on a station's colour. */
export function inkOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = levelsOf(colour).map((level) =>
    level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? '#07090c' : '#ffffff';
}

/** The station's colour stands for a good mood, unless it is a red, which every viewer reads as a bad one. */
export function moodColours(accent: string) {
  const [red = 0, green = 0, blue = 0] = levelsOf(accent);
  const isRed = red > 1.5 * green && red > blue;
  return isRed ? { positive: '#1aa865', negative: accent } : { positive: accent, negative: '#ff5f5f' };
}
