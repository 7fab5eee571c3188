import { expect, test } from 'vitest';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { alignInBand } from '../../src/main/engine/search/banded-alignment.ts';
import { cigarRuns, findHits } from '../../src/main/engine/search/hits.ts';
import { CODE_SCORES, MASK_BIT, queryCode } from '../../src/main/engine/search/scoring.ts';
import { prepareTargets, searchJobs, seedBatch, spansOf } from '../../src/main/engine/search/search.ts';
import { packSequences, sequenceAt } from '../../src/main/engine/search/sequences.ts';
import { mutate, randomProtein } from '../support/world.ts';

const letters = (sequence) => sequenceAt(packSequences([sequence]), 0);

async function search(queries, references, threads = 1) {
  const pool = { size: threads, run: async (name, input) => searchJobs[name](input) };
  const batch = await seedBatch(queries, await prepareTargets(references, pool), pool, { onProgress() {} });
  return spansOf(queries.length).flatMap((span) => findHits({ ...batch, span }).map(({ hits }) => hits));
}

/** Gotoh's recurrences, cell by cell, over the diagonals from `low` to `high`. */
function plainScore(codes, target, low, high) {
  let above = new Array(target.length + 1).fill(0);
  const down = new Array(target.length + 1).fill(-99);
  let best = 0;
  codes.forEach((code, i) => {
    const row = new Array(target.length + 1).fill(0);
    let across = -99;
    for (let j = Math.max(0, i + low); j < target.length && j <= i + high; j++) {
      down[j] = Math.max(down[j] - 1, above[j + 1] - 12);
      across = Math.max(across - 1, row[j] - 12);
      row[j + 1] = Math.max(0, above[j] + CODE_SCORES[code * 256 + target[j]], down[j], across);
      best = Math.max(best, row[j + 1]);
    }
    above = row;
  });
  return best;
}

function pathScore(codes, target, { queryStart, targetStart, cigar }) {
  let [i, j, score] = [queryStart, targetStart, 0];
  for (const { length, operation } of cigarRuns(cigar)) {
    if (operation === 'M') for (let k = 0; k < length; k++) score += CODE_SCORES[codes[i + k] * 256 + target[j + k]];
    else score -= 11 + length;
    if (operation !== 'D') i += length;
    if (operation !== 'I') j += length;
  }
  return { score, queryEnd: i, targetEnd: j };
}

test.each([2, 4])('the %i-byte kernel gives the Smith-Waterman score, and a path that earns it', (scoreBytes) => {
  const random = seededRandom(1);
  for (let round = 0; round < 150; round++) {
    const original = randomProtein(random, 60 + Math.floor(random() * 120));
    const cut = 20 + Math.floor(random() * 20);
    const gapped =
      round % 2
        ? original.slice(0, cut) + original.slice(cut + 14)
        : original.slice(0, cut) + randomProtein(random, 19) + original.slice(cut);
    const [residues, target] = [original, mutate(random, gapped, 0.4)].map(letters);
    const codes = residues.map((letter) => queryCode(letter, Math.floor(random() * 3) - 1));
    const half = [8, 24, 256][round % 3];
    const band = { queryStart: 0, queryEnd: codes.length, lowDiagonal: -half, highDiagonal: half - 1 };
    const alignment = alignInBand({ residues, codes }, target, band, scoreBytes);
    expect(alignment.score).toBe(plainScore(codes, target, -half, half - 1));
    expect(alignment).toMatchObject(pathScore(codes, target, alignment));
  }
});

const random = seededRandom(2);
const references = Array.from({ length: 300 }, () => randomProtein(random, 100 + Math.floor(random() * 400)));
const relatives = references.slice(0, 60).map((each) => mutate(random, each, 0.4));

test('finds each relative, and nothing for strangers', async () => {
  expect((await search(relatives, references)).map((hits) => hits[0]?.target)).toEqual(relatives.map((_, i) => i));
  expect(
    (
      await search(
        relatives.map((each) => [...each].reverse().join('')),
        references,
      )
    ).flat(),
  ).toEqual([]);
});

test('hits depend neither on the number of threads nor on the other queries', async () => {
  const family = [...references, ...Array.from({ length: 90 }, () => mutate(random, references[0], 0.3))];
  const all = await search(relatives, family);
  expect(all[0]).toHaveLength(25);
  expect(await search(relatives, family, 5)).toEqual(all);
  expect(await search([relatives[7], relatives[0]], family)).toEqual([all[7], all[0]]);
});

test('a 35,000-residue protein aligns whole, past the 16-bit limit', async () => {
  const giant = randomProtein(random, 35_000);
  const [[hit]] = await search([giant], [giant]);
  expect(hit).toMatchObject({ identities: 35_000, cigar: '35000M' });
  expect(hit.bits).toBeGreaterThan(60_000);
});

test('a shared repeat is masked and makes no hit', async () => {
  const [a, b] = [0, 1].map(() => randomProtein(random, 100) + 'QPSA'.repeat(30) + randomProtein(random, 100));
  const masked = sequenceAt(
    await prepareTargets([a], { size: 1, run: async (name, input) => searchJobs[name](input) }),
    0,
  );
  expect(masked.subarray(110, 215).every((residue) => residue & MASK_BIT)).toBe(true);
  expect(masked.subarray(0, 90).some((residue) => residue & MASK_BIT)).toBe(false);
  expect(await search([a], [b])).toEqual([[]]);
});
