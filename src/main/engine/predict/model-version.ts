/**
 * Raised whenever the same reference and proteins would give other scores, or a build would learn something else.
 * Runs and builds of different versions never resume or merge with each other.
 */
export const MODEL_VERSION = 2;
