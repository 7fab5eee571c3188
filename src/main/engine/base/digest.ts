import { createHash } from 'node:crypto';
import { bytesOf } from './arrays.ts';

/** Sixteen hex digits for plain data. A checkpoint is named by all that it depends on, so no other run goes on from it. */
export function digest(data: unknown): string {
  const hash = createHash('sha256');
  const text = JSON.stringify(data, (_, value) =>
    ArrayBuffer.isView(value) ? void hash.update(bytesOf(value)) : value,
  );
  return hash.update(text).digest('hex').slice(0, 16);
}
