// Plays a script: a generator that changes the state and yields how long to show it, in ms.

// For a reader who asks for less motion, frames shorter than this are skipped; stills remain.
const SHORTEST_STILL = 700;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function createPlayer(redraw) {
  let frames = null;
  let timer = null;

  function advance() {
    let frame = frames.next();
    while (reducedMotion.matches && !frame.done && frame.value < SHORTEST_STILL) {
      frame = frames.next();
    }
    if (frame.done) stop();
    else timer = setTimeout(showNext, frame.value);
  }

  function showNext() {
    advance();
    redraw();
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
  }

  /** Any other control stops the script, whose `finally` block may then tidy up. */
  function stop() {
    pause();
    frames?.return();
    frames = null;
  }

  return {
    stop,
    get playing() {
      return timer !== null;
    },
    get paused() {
      return frames !== null && timer === null;
    },
    toggle(script) {
      if (timer !== null) return pause();
      frames ??= script();
      advance();
    },
  };
}
