import type { z } from 'zod';
import { InputError, TooLargeError } from './errors.ts';

/** The value as its schema reads it, or an error that names the field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown, prefix = ''): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  const { path, message } = issue;
  const Fault = issue.code === 'too_big' && issue.origin === 'array' ? TooLargeError : InputError;
  throw new Fault(`${prefix}${path.join('.') || 'body'}: ${message}`);
}
