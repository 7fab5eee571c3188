import type { z } from 'zod';
import type { Reply } from '../contract/events.ts';
import { toFailure } from '../engine/base/errors.ts';

/** Checks a call's input against its schema, runs its handler and wraps the outcome. */
export async function dispatch(
  schemas: Record<string, z.ZodType>,
  handlers: Record<string, (input: never) => unknown>,
  name: string,
  input: unknown,
): Promise<Reply<unknown>> {
  try {
    if (!Object.hasOwn(schemas, name)) throw new Error(`Unknown call: ${name}`);
    return { ok: true, value: await handlers[name](schemas[name].parse(input) as never) };
  } catch (error) {
    return { ok: false, failure: toFailure(error) };
  }
}
