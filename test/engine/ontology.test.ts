import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { describe, expect, test } from 'vitest';
import { Tally } from '../../src/main/engine/base/task.ts';
import { emptyTaxonFiles, readTaxonFolder } from '../../src/main/engine/formats/ontology/taxa.ts';
import { positiveTerms, readAnnotationSet } from '../../src/main/engine/ontology/annotation-set.ts';
import { AncestorWalker } from '../../src/main/engine/ontology/graph.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { forbiddenTerms, resolveConstraints } from '../../src/main/engine/ontology/taxon-constraints.ts';
import { createDatabase } from '../../src/main/engine/store/database.ts';
import { REFERENCE_FORMAT } from '../../src/main/engine/store/reference/schema.ts';
import { openTaxonomy, searchTaxa, writeTaxa } from '../../src/main/engine/store/reference/taxa.ts';
import { GO, gafLine, OBO, quietTask, scratch, source, write } from '../support/world.ts';

const { ontology, texts } = await readOntology(source(OBO));
const ids = (terms) => Array.from(terms, (term) => ontology.terms[term].id).sort();
const ancestors = (id) => ids(new AncestorWalker(ontology.graph).closure([ontology.find(id)]));
const withLine = (name, line) => OBO.replace(`name: ${name}\n`, `name: ${name}\n${line}\n`);

describe('the graph', () => {
  test('follows is_a and part_of, and not regulates', () => {
    expect(ancestors(GO.initiation)).toEqual([GO.initiation, GO.translation, GO.cellular, GO.process].sort());
    expect(ancestors(GO.regulation)).toEqual([GO.regulation, GO.process].sort());
  });

  test('is the same with the further relations of go.obo', async () => {
    const extra = [
      `has_part ${GO.initiation}`,
      `occurs_in ${GO.ribosome}`,
      `part_of ${GO.nucleus} ! in another aspect`,
    ];
    const full = await readOntology(
      source(withLine('translation', extra.map((each) => `relationship: ${each}`).join('\n'))),
    );
    expect(full.ontology.terms).toEqual(ontology.terms);
  });

  test('numbers parents before children, and keeps definitions', () => {
    expect(ontology.terms.every(({ isA, partOf }, term) => [...isA, ...partOf].every((parent) => parent < term))).toBe(
      true,
    );
    expect(texts[ontology.find(GO.proteinKinase)].definition).toBe('Adds a "phosphate" group.');
  });

  test('refuses a cycle and names its terms', async () => {
    const reading = readOntology(source(withLine('complex', `relationship: part_of ${GO.ribosome}`)));
    await expect(reading).rejects.toThrow(/cycle: GO:0005840 .*GO:0032991/);
  });

  test.each(['{"graphs": []}', '<?xml version="1.0"?>', '>a\nMKE'])('refuses %s', async (text) => {
    await expect(readOntology(source(text))).rejects.toThrow(/OBO/);
  });
});

describe('annotations', () => {
  const read = (text) => readAnnotationSet(source(text), ontology);
  const positives = ({ proteins }) =>
    Object.fromEntries([...proteins].map(([key, each]) => [key, ids(positiveTerms(each.annotations))]));

  test('outdated ids are remapped or reported', async () => {
    const set = await read(
      ['GO:0043037', 'GO:0000001', 'GO:0000002', 'GO:9999999'].map((id, i) => gafLine(`p${i}`, id)).join(''),
    );
    expect(positives(set)).toEqual({ p0: [GO.translation], p1: [GO.organelle] });
    expect(set.notes.join('\n')).toMatch(/obsolete.*GO:0000002, line 3[\s\S]*lacks.*GO:9999999, line 4/);
  });

  test.each(['NOT', 'NOT|enables', 'contributes_to|NOT', 'not|ENABLES'])(
    '%s supports nothing, and denies descendants',
    async (relation) => {
      const set = await read(
        gafLine('p', GO.kinase, { relation }) + gafLine('p', GO.proteinKinase) + gafLine('p', GO.atpBinding),
      );
      expect(positives(set)).toEqual({ p: [GO.atpBinding] });
    },
  );

  test('GAF 2.1 rows with 15 to 17 columns and upper-case qualifiers', async () => {
    const lines = [15, 16, 17].map((columns) =>
      gafLine(`p${columns}`, GO.kinase, { columns, relation: 'CONTRIBUTES_TO' }),
    );
    const { proteins } = await read(`!gaf-version: 2.1\r\n${lines.join('')}`);
    expect([...proteins.values()].map((each) => each.annotations[0].relation)).toEqual(Array(3).fill('contributes_to'));
  });

  test('a cut-off GAF row is refused with its line', async () => {
    await expect(read(gafLine('p', GO.kinase) + gafLine('q', GO.kinase, { columns: 6 }))).rejects.toThrow(
      /line 2: .*columns/,
    );
  });

  test('tables join on the accession, and may list several terms on a row', async () => {
    const set = await read(`protein\tterm\nsp|P12345|X_HUMAN\t${GO.kinase}\t${GO.nucleus}\nP12345\t${GO.ribosome}\n`);
    expect(positives(set)).toEqual({ P12345: [GO.nucleus, GO.ribosome, GO.kinase] });
  });
});

describe('taxa', () => {
  const load = async (files) => {
    const folder = scratch();
    for (const [name, content] of Object.entries(files)) write(folder, name, content);
    const taxa = emptyTaxonFiles();
    await readTaxonFolder(folder, taxa, quietTask().signal);
    return taxa;
  };

  test('constraints from tables and OBO are inherited, and unions expanded', async () => {
    const taxa = await load({
      'only_in_taxon.tsv': `defined_class\ttaxon\n${GO.nucleus} \tNCBITaxon:Union_0000001\n`,
      'constraints.obo': `[Term]\nid: ${GO.kinase}\nproperty_value: RO:0002161 NCBITaxon:4751\n\n[Term]\nid: NCBITaxon_Union:0000001\nunion_of: NCBITaxon:2759\nunion_of: NCBITaxon:2157\n`,
    });
    const constraints = resolveConstraints(taxa, ontology, new Tally());
    const forbidden = (lineage) =>
      ids(
        [...forbiddenTerms(ontology.graph, constraints, lineage).entries()]
          .filter(([, is]) => is)
          .map(([term]) => term),
      );
    expect(forbidden([1, 2])).toEqual([GO.nucleus, GO.nucleolus]);
    expect(forbidden([1, 2157])).toEqual([]);
    expect(forbidden([1, 2759, 4751])).toEqual([GO.proteinKinase, GO.kinase]);
  });

  test("lineages and names come from NCBI's archive, also for merged ids", async () => {
    const archive = tar.pack();
    archive.entry({ name: 'nodes.dmp' }, '1\t|\t1\t|\n2\t|\t1\t|\n562\t|\t2\t|\n77\t|\t76\t|\n');
    archive.entry({ name: 'readme.txt' }, 'not read');
    archive.entry({ name: 'merged.dmp' }, '600\t|\t562\t|\n');
    archive.entry(
      { name: 'names.dmp' },
      '562\t|\tE. coli\t|\t\t|\tsynonym\t|\n562\t|\tEscherichia coli\t|\t\t|\tscientific name\t|\n',
    );
    archive.finalize();
    const db = createDatabase(`${scratch()}/store`, REFERENCE_FORMAT);
    writeTaxa(db, await load({ 'taxdump.tar.gz': gzipSync(Buffer.concat(await Array.fromAsync(archive))) }), []);
    expect(openTaxonomy(db).lineageOf(600)).toEqual([1, 2, 562, 600]);
    expect(openTaxonomy(db).lineageOf(77)).toBeUndefined();
    expect(searchTaxa(db, 'escher')).toEqual([{ taxon: 562, name: 'Escherichia coli' }]);
  });
});
