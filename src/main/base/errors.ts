/** The folder that holds the copy of a file that a browser has sent. */
const UPLOAD_FOLDER = /(?:\b[A-Z]:)?[\\/][^:"']{0,500}?[\\/]uploads[\\/]file-\w{6}[\\/]/g;

/** An uploaded file is known to its user by its name alone. */
export const withoutUploadFolder = (message: string) => message.replace(UPLOAD_FOLDER, '');

/** A fault in what the user gave or asked for. Its message is one line that they can act on. */
export class InputError extends Error {
  override name = 'InputError';

  constructor(message: string, options?: ErrorOptions) {
    super(withoutUploadFolder(message), options);
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The thing asked for by id is not there. */
export class NotFoundError extends InputError {}

/** A well-formed command that the present state does not allow. */
export class RefusedError extends InputError {}

/** Past a stated limit of size. */
export class TooLargeError extends InputError {}

/** The caller's role does not allow it. */
export class ForbiddenError extends InputError {}
