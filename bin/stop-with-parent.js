const WINDOWS_GRACE_MS = 10_000;

/**
 * Passes on a request to stop. On Windows any signal kills outright, before the child has cleared its outputs. There it
 * hears Ctrl+C from the console itself, and is killed only if it has not left in time.
 */
export function stopWithParent(child) {
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (process.platform === 'win32') setTimeout(() => child.kill(signal), WINDOWS_GRACE_MS).unref();
      else child.kill(signal);
    });
  }
}
