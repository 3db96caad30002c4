import { ZONE_HOURS } from '../date-spelling.ts';

const ABBREVIATIONS = [...ZONE_HOURS.keys()].filter((name) => name.length > 1).join('|');
const ZONE = new RegExp(
  [
    String.raw`(?:utc|gmt|(?<=\())\s*(?<offset>[+−–-]\s*\d\d?(?::?\d\d)?)`,
    String.raw`(?<place>(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/[a-z_/-]+)`,
    // Only these two are plain enough to be run into a name, as in "createdUTC".
    String.raw`(?<abbreviation>(?<![a-z])(?:${ABBREVIATIONS})(?![a-z])|(?<!o)utc|gmt)`,
  ].join('|'),
  'i',
);

/** The zone that a heading such as "Time (GMT+1)", "Posted CET" or "Date (Europe/London)" names, as `zoneRule` takes it. */
export function zoneInHeading(heading: string): string | undefined {
  const { offset, place, abbreviation } = ZONE.exec(heading)?.groups ?? {};
  if (offset)
    return offset
      .replace(/[−–]/, '-')
      .replace(/\s/g, '')
      .replace(/(?<=\d)(?=\d\d$)/, ':');
  const hours = ZONE_HOURS.get(abbreviation?.toLowerCase() ?? '');
  return hours === undefined ? place : `${hours < 0 ? '' : '+'}${hours}`;
}

export const withoutZone = (heading: string) => heading.replace(ZONE, '');
