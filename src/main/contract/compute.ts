/** In order of preference. */
export const BACKEND_NAMES = ['cuda', 'webgpu', 'native', 'wasm'] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

export interface BackendReport {
  name: BackendName;
  works: boolean;
  /** The device, or why the back end cannot be used. */
  detail: string;
}
