const PRESSED = 'button, input[type=checkbox]';
const DATE_FIELD = 'input[type^=date]';

const isIn = ({ target }: Event, selector: string) => target instanceof Element && target.closest(selector) !== null;

function swallow<Type extends keyof WindowEventMap>(type: Type, applies: (event: WindowEventMap[Type]) => boolean) {
  const listener = (event: WindowEventMap[Type]) => {
    if (!applies(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(type, listener, { capture: true });
}

/**
 * A double click, or Enter held down, presses once. This listens on the window because the second click often lands on
 * another button: one that has taken the first one's place.
 */
export function pressButtonsOnce() {
  swallow('click', (event) => event.detail > 1 && isIn(event, PRESSED));
  swallow('keydown', (event) => event.repeat && event.key === 'Enter' && isIn(event, PRESSED));
}

/** The browser's own menus and calendars take every key, panic included. Dates are typed, and lists are in the page. */
export function blockNativePopups() {
  const opensCalendar = ({ key, altKey }: KeyboardEvent) =>
    key === ' ' || (altKey ? key === 'ArrowDown' : key === 'F4');
  swallow('contextmenu', () => true);
  swallow('click', (event) => isIn(event, DATE_FIELD));
  swallow('keydown', (event) => isIn(event, DATE_FIELD) && opensCalendar(event));
}
