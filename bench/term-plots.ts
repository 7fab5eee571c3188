// Task 1 of Duong et al., as their Figure 2: scores of held-out pairs against degree and information content.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENCODER_NAMES } from '../src/main/contract/encoders.ts';
import { seededRandom } from '../src/main/engine/base/random.ts';
import { preparePairs, scorePairs, type TermPair } from '../src/main/engine/encode/term-pairs.ts';
import { type Panel, panelGrid } from '../src/main/engine/formats/text/svg-plot.ts';
import { neighbourhoods } from '../src/main/engine/ontology/graph.ts';
import type { ReadOntology } from '../src/main/engine/ontology/read-ontology.ts';
import { loadTermVectors } from '../src/main/engine/service/tools/encoding/vector-files.ts';
import { aic, informationContent } from '../src/main/engine/similarity/information.ts';
import type { TermMeasure } from '../src/main/engine/similarity/measure.ts';
import { cosine } from '../src/main/engine/similarity/vectors.ts';
import { type Bench, QUIET } from './measure.ts';

const MIN_PAIRS = 5;

export async function plotPairs({ work }: Bench, read: ReadOntology, annotated: number[][]): Promise<void> {
  const { graph } = read.ontology;
  const { heldOut } = preparePairs(read, annotated, seededRandom(1));
  const information = informationContent(graph, annotated);
  const degrees = neighbourhoods(graph.parents).map(({ length }) => length - 1);
  const axes = [
    {
      xLabel: 'Larger degree, from',
      edges: [1, 3, 5, 8, 13, 21, 50],
      of: ({ first, second }: TermPair) => Math.max(degrees[first], degrees[second]),
    },
    {
      xLabel: 'Smaller IC, from',
      edges: [0, 5, 7, 9, 11, Number.POSITIVE_INFINITY],
      of: ({ first, second }: TermPair) => Math.min(information[first], information[second]),
    },
  ];
  const measures: [string, TermMeasure][] = [['aic', aic(graph, information)]];
  for (const name of ENCODER_NAMES)
    measures.push([name, cosine(await loadTermVectors(join(work, `${name}.safetensors`), read.ontology, QUIET))]);
  const panels = measures.flatMap(([title, measure]) =>
    axes.map(({ xLabel, edges, of }): Panel => {
      const series = [true, false].map((isRelated) => {
        const bins = edges.map((_, bin) => {
          const pairs = heldOut.filter(
            (pair) => pair.isRelated === isRelated && edges.findLastIndex((edge) => edge <= of(pair)) === bin,
          );
          return scorePairs(pairs, measure).sort((a, b) => a - b);
        });
        const [low, values, high] = [0.25, 0.5, 0.75].map((share) =>
          bins.map((own) => (own.length < MIN_PAIRS ? Number.NaN : own[Math.floor(share * own.length)])),
        );
        return { low, values, high };
      });
      return {
        title,
        xLabel,
        categories: edges.map((edge) => (Number.isFinite(edge) ? `${edge}` : 'unused')),
        range: [-0.4, 1],
        series,
      };
    }),
  );
  writeFileSync(join(work, 'term-pairs.svg'), panelGrid(panels, 4));
}
