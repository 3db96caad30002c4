/** The terms of a typed list: "Ozil, Xhaka" is two, and "10,000" is one. */
export const termsIn = (typed: string): string[] => [
  ...new Set(
    typed
      .split(/,(?!\d{3}\b)|[;\n]/)
      .map((term) => term.trim())
      .filter(Boolean),
  ),
];
