import type { AnySource } from '../source.ts';
import { esm } from './esm/index.ts';
import { homology } from './homology/index.ts';
import { lineage } from './lineage/index.ts';
import { network } from './network/index.ts';

/** Each source may read the findings of those before it. */
const LISTED = [lineage, homology, esm, network] as const;

export const SOURCES = LISTED as readonly unknown[] as readonly AnySource[];

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
export const SOURCE_JOBS: Intersection<(typeof LISTED)[number]['jobs']> = Object.assign(
  {},
  ...SOURCES.map(({ jobs }) => jobs),
);

export const SOURCE_SCORES: NonNullable<AnySource['scores']> = Object.assign(
  {},
  ...SOURCES.map(({ scores }) => scores),
);
