/** Starts a press of panic. The function gives the input for each try at it. */
export function startPress() {
  const pressId = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const pressedMs = performance.now();
  return () => ({ pressId, ageMs: performance.now() - pressedMs });
}
