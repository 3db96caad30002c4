/** The app hears this whichever program has the keyboard. It is a chord that other programs leave alone. */
export const SYSTEM_PANIC_KEY = 'Ctrl+Alt+Shift+P';
