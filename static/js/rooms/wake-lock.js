/** Keeps the display from going to sleep, in a browser that can. Plain HTTP has no wake locks. */

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;

function follow() {
  if (!isWanted) {
    void held?.then((lock) => lock?.release());
  } else if (!held && !document.hidden) {
    held = navigator.wakeLock?.request("screen").then(
      (lock) => {
        lock.addEventListener("release", forget);
        return lock;
      },
      // A phone that is saving its battery refuses. The game goes on without the lock.
      forget,
    );
  }
}

/** @returns {undefined} */
function forget() {
  held = undefined;
}

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  follow();
}

// A browser takes the lock away when the page is hidden, and Safari grants one only just after a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, follow);
