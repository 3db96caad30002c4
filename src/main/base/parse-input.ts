import type { z } from 'zod';
import { anyOf } from '../../shared/any-of.ts';
import { InputError, TooLargeError } from './errors.ts';

type Issue = z.core.$ZodRawIssue;
type Bound = Extract<Issue, { code: 'too_small' | 'too_big' }>;

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
};
const FORMATS: Record<string, string> = {
  datetime: 'a time such as 2024-12-31T15:00:00Z',
  date: 'a date such as 2024-12-31',
  url: 'a web address',
};
const UNITS: Record<string, string> = { string: 'characters', array: 'items' };

function boundCause(issue: Bound): string {
  const isLeast = issue.code === 'too_small';
  const limit = (isLeast ? issue.minimum : issue.maximum).toLocaleString('en-GB');
  const unit = UNITS[issue.origin];
  if (unit && isLeast && limit === '1') return 'must not be empty.';
  if (unit) return `must have ${isLeast ? 'at least' : 'at most'} ${limit} ${unit}.`;
  if (issue.origin === 'int') return `is too ${isLeast ? 'small' : 'large'}.`;
  if (issue.inclusive) return `must be ${limit} or ${isLeast ? 'more' : 'less'}.`;
  return `must be ${isLeast ? 'more' : 'less'} than ${limit}.`;
}

/** What is wrong with a value, in words that follow its name. A schema's own message takes precedence. */
export function plainCause(issue: Issue): string {
  if (issue.input === undefined) return 'is missing.';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? 'a set of named fields'}.`;
    case 'too_small':
    case 'too_big':
      return boundCause(issue);
    case 'invalid_value':
      return `must be ${anyOf(issue.values.map(String))}.`;
    case 'invalid_format':
      return FORMATS[issue.format] ? `must be ${FORMATS[issue.format]}.` : 'is not written in the right form.';
    case 'unrecognized_keys':
      return `has no field called ${anyOf(issue.keys.map((key) => `"${key}"`))}.`;
    default:
      return 'is not one of the values that it can take.';
  }
}

/** The value as its schema reads it, or an error of the form "field: cause". */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown, prefix = ''): z.output<Schema> {
  const result = schema.safeParse(value, { error: plainCause });
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  const { path, message } = issue;
  const Fault = issue.code === 'too_big' && issue.origin === 'array' ? TooLargeError : InputError;
  throw new Fault(`${prefix}${path.join('.') || 'body'}: ${message}`);
}
