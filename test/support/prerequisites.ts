/** Passes on why some tests must be skipped, if they must. In CI it fails them, so that a pass means they all ran. */
export function skipReason(missing) {
  if (missing && process.env.CI === 'true') throw new Error(`CI may not skip tests. ${missing}`);
  return missing;
}
