import { expect, test } from 'vitest';
import { evaluateGaf } from '../../src/main/engine/service/tools/evaluate-gaf.ts';
import { GO, gafLine, OBO, quietTask, scratch, write } from '../support/world.ts';

test('a GAF is measured in bits, over the proteins that have truth in the aspect', async () => {
  const folder = scratch();
  const bits = {
    catalytic: 1,
    kinase: 3,
    proteinKinase: 2,
    hydrolase: 4,
    binding: 1,
    proteinBinding: 1,
    translation: 5,
  };
  const called = [
    ['a', 'proteinKinase'],
    ['a', 'translation'],
    ['b', 'catalytic'],
    ['unknown', 'hydrolase'],
  ];
  const truth = [
    ['a', 'kinase', 'IEA'],
    ['b', 'hydrolase', 'IDA'],
    ['b', 'proteinBinding', 'IPI'],
  ];
  const request = {
    ontology: write(folder, 'go.obo', OBO),
    truth: write(
      folder,
      'truth.gaf',
      truth.map(([id, name, evidence]) => gafLine(id, GO[name], { evidence })).join(''),
    ),
    ia: write(
      folder,
      'ia.tsv',
      Object.entries(bits)
        .map(([name, value]) => `${GO[name]}\t${value}\n`)
        .join(''),
    ),
  };
  const gaf = write(
    folder,
    'ours.gaf',
    called.map(([id, name]) => gafLine(id, GO[name], { evidence: 'IEA' })).join(''),
  );
  // Of the 6 + 1 bits said of a and b, 4 + 1 are among the 4 + 5 on record.
  expect(await evaluateGaf(gaf, request, quietTask())).toMatchObject({
    MF: { precision: 5 / 7, recall: 5 / 9, f: 10 / 16, experimentalRecall: 1 / 5 },
    vague: 1 / 4,
    specificFunction: 2,
  });
});
