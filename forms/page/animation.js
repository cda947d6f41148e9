// Animations that may bring fields into view, such as a section fading in.

import { allRoots, nextFrame } from "../../browser/page/dom.js";

const animationLongestMs = 1000;
/** On a busy machine an animation starts late, so it is given more than its length. */
const animationPatienceMs = 3000;

const animationState = {
  /** Whether one was running when the forms were last read. */
  atReading: false,
};

/** Those that are running and will soon end. */
function animationsRunning() {
  return allRoots()
    .flatMap((root) => root.getAnimations())
    .filter(({ playState, effect }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect) || Number(effect.getComputedTiming().endTime) > animationLongestMs) return false;
      // Ripples, arrows and floating labels hold nothing to wait for.
      if (effect.pseudoElement || !effect.target?.querySelector(":not(path,svg,g)") || effect.target.matches("label")) return false;
      return effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => /opacity|transform|height|scale|visibility|grid/i.test(key)));
    });
}

/** Notes that the forms are being read now. */
export function animationNoteReading() {
  animationState.atReading = animationsRunning().length > 0;
}

/**
 * Waits for the animations to end.
 * @returns {Promise<boolean>} whether the last reading of the forms may have missed what they show
 */
export async function formAwaitAnimations() {
  const running = animationsRunning();
  if (!running.length) return animationState.atReading;
  const ended = Promise.allSettled(running.map((animation) => animation.finished));
  await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, animationPatienceMs))]);
  await nextFrame();
  return true;
}
