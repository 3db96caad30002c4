import * as fc from 'fast-check';
import { DateTime } from 'luxon';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/main/base/errors.ts';
import { postTime } from '../../../src/main/posts/times.ts';

const SPELLINGS = [
  "yyyy-MM-dd'T'HH:mm:ss.SSSZZ",
  'yyyy-MM-dd HH:mm:ss ZZZ',
  'yyyy/M/d H:mm:ssZZ',
  'EEE MMM dd HH:mm:ss ZZZ yyyy',
  'EEE, dd MMM yyyy HH:mm:ss ZZZ',
  "EEE MMM dd yyyy HH:mm:ss 'GMT'ZZZ '(Some Time)'",
  "EEEE, MMMM d, yyyy 'at' h:mm:ss a ZZ",
  'h:mm:ss a ZZ · MMM d, yyyy',
  'dd.MM.yyyy HH:mm:ss ZZ',
  'dd-MMM-yy HH:mm:ss ZZ',
  'X',
  'x',
];

describe('a written time', () => {
  it('means the same in every spelling, zone and letter case', async () => {
    const seconds = fc.integer({ min: 1.2e9, max: 2e9 });
    const zones = fc.constantFrom('UTC', 'UTC+5:30', 'UTC-8', 'UTC+13');
    await fc.assert(
      fc.property(seconds, zones, fc.constantFrom(...SPELLINGS), fc.boolean(), (second, zone, spelling, isUpper) => {
        const text = DateTime.fromSeconds(second, { zone, locale: 'en-US' }).toFormat(spelling);
        expect(postTime(isUpper ? text.toUpperCase() : text, 'date')).toBe(new Date(second * 1000).toISOString());
      }),
      { numRuns: 1000 },
    );
  });

  it.each([
    ['27th November 2021 12:00 am', '2021-11-27T00:00:00.000Z'],
    ['2021-11-27 08:43:20 EST', '2021-11-27T13:43:20.000Z'],
    ['20211127T134320Z', '2021-11-27T13:43:20.000Z'],
    ['20211127', '2021-11-27T00:00:00.000Z'],
    ['44527.5', '2021-11-27T12:00:00.000Z'],
    ['11/27/21 13:43', '2021-11-27T13:43:00.000Z'],
    ['05/05/2021', '2021-05-05T00:00:00.000Z'],
  ])('%s is read', (text, time) => expect(postTime(text, 'date')).toBe(time));

  it.each([
    ['01/02/2024', 'ambiguous'],
    ['21-11-27', 'ambiguous'],
    ['2021-11-27 13:43 IST', 'zone'],
    ['2021-02-29', 'not a time'],
    ['2021-11-27 25:00', 'not a time'],
    ['Nov 27', 'not a time'],
    ['2h', 'not a time'],
  ])('%s is refused', (text, message) => expect(() => postTime(text, 'date')).toThrow(message));

  it('is read or refused, whatever it holds', async () => {
    const parts = fc.constantFrom('2021', '9999', '11', '0', '27', '-', '/', ':', ' ', '.', 'T', 'Z', '+', 'nov', 'pm');
    await fc.assert(
      fc.property(fc.array(parts, { minLength: 1, maxLength: 14 }), (list) => {
        try {
          expect(postTime(list.join(''), 'date')).toMatch(/^\d{4}-\d\d-\d\dT[\d:.]{12}Z$/);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { numRuns: 2000 },
    );
  });
});
