import {
  keepPreviousData,
  QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import type { Bridge } from '../../main/contract/bridge.ts';
import type { CallName, Input, Result } from '../../main/contract/calls.ts';
import { withControlNames } from '../../main/contract/controls.ts';
import type { ErrorCode } from '../../main/contract/events.ts';

export const bridge = (window as unknown as { ontoscribe: Bridge }).ontoscribe;

export class CallError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export const isCancellation = (error: unknown): boolean => error instanceof CallError && error.code === 'cancelled';

type Arguments<Name extends CallName> = Input<Name> extends undefined ? [] : [Input<Name>];

export async function call<Name extends CallName>(name: Name, ...[input]: Arguments<Name>): Promise<Result<Name>> {
  const reply = await bridge.call(name, input as Input<Name>);
  if (!reply.ok) throw new CallError(reply.failure.code, withControlNames(reply.failure.message));
  return reply.value;
}

/** Results stay valid until this page changes something. Calls use no network, so they go on when offline. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: 2000,
      // The engine drops work for a screen that has been left, and the user may be back before it says so.
      retry: (failures, error) => isCancellation(error) && failures < 3,
      retryDelay: 0,
      networkMode: 'always',
      structuralSharing: false,
    },
  },
});

/** Makes a call that changes the project, and waits until all that is on screen shows the change. */
export async function change<Name extends CallName>(name: Name, ...input: Arguments<Name>): Promise<Result<Name>> {
  const result = await call(name, ...input);
  await reload();
  return result;
}

export function reload(): Promise<void> {
  queries.removeQueries({ type: 'inactive' });
  return queries.invalidateQueries();
}

export function callOptions<Name extends CallName>(name: Name, input: Input<Name>): UseQueryOptions<Result<Name>> {
  return { queryKey: [name, input], queryFn: () => call(name, ...([input] as Arguments<Name>)) };
}

/** A call whose answer grows: it is made again, after a pause in ms, until the share that is `done` reaches 1. */
export function useGrowingCall<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  done: (result: Result<Name>) => number,
  pause = 1,
): UseQueryResult<Result<Name>> {
  return useQuery({
    ...callOptions(name, input),
    refetchInterval: ({ state: { data, error } }) => !error && data !== undefined && done(data) < 1 && pause,
  });
}

/** The answer to a call. While a new one is on its way, the last stays, marked as a placeholder. */
export function useCall<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  enabled = true,
): UseQueryResult<Result<Name>> {
  return useQuery({
    ...callOptions(name, input),
    enabled,
    placeholderData: enabled ? keepPreviousData : undefined,
  } as UseQueryOptions<Result<Name>>);
}
