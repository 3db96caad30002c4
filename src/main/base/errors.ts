/** A fault in what the user gave or asked for. Its message is one line that they can act on. */
export class InputError extends Error {
  override name = 'InputError';
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The thing asked for by id is not there. */
export class NotFoundError extends InputError {}

/** A well-formed command that the present state does not allow. */
export class RefusedError extends InputError {}

/** Past a stated limit of size. */
export class TooLargeError extends InputError {}
