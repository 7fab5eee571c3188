import { expect } from 'vitest';

/** A refusal is a message without a stack, and exit status 1. */
export function expectRefusal({ status, stderr }, message) {
  expect(stderr).toMatch(message);
  expect([status, /\n\s+at /.test(stderr)]).toEqual([1, false]);
}
