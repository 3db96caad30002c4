/** The oldest browser engine that the outputs are built for: that of OBS 28. CasparCG 2.4 has a later one. */
export const OLDEST_CHROMIUM = 103;
export const OLDEST_CASPARCG = '2.4';

/** The files that Touchline gives to other programs, under `/output/`. */
export const PLAYOUT_FILES = ['touchline-obs.html', 'touchline-ograf.zip', 'touchline-companion.tgz'] as const;
export type PlayoutFile = (typeof PLAYOUT_FILES)[number];
