const iri = (id) => `http://purl.obolibrary.org/obo/${id.replace(':', '_')}`;
const property = (name) => (val) => ({ pred: `http://www.geneontology.org/formats/oboInOwl#${name}`, val });
const RELATIONS = { is_a: 'is_a', part_of: iri('BFO:0000050'), regulates: iri('RO:0002211') };

/** An ontology that was read from OBO, as GO's JSON, which has a node for each retired id too. */
export function ontologyJson({ texts, ontology, proposed }) {
  const live = texts.map(({ id, name, namespace, definition, subsets, altIds }) => ({
    id: iri(id),
    lbl: name,
    type: 'CLASS',
    meta: {
      definition: { val: definition },
      subsets: subsets.map((each) => `http://purl.obolibrary.org/obo/go#${each}`),
      basicPropertyValues: [property('hasOBONamespace')(namespace), ...altIds.map(property('hasAlternativeId'))],
    },
  }));
  const retired = [...ontology.retired].map(([id, term]) => {
    const basicPropertyValues =
      term === null
        ? proposed.get(id).map((each) => property('consider')(ontology.terms[each].id))
        : [{ pred: iri('IAO:0100001'), val: iri(ontology.terms[term].id) }];
    return { id: iri(id), type: 'CLASS', meta: { deprecated: true, basicPropertyValues } };
  });
  const edges = texts.flatMap(({ id, links }) =>
    links.map(({ relation, target }) => ({ sub: iri(id), pred: RELATIONS[relation], obj: iri(target) })),
  );
  const meta = { version: 'http://purl.obolibrary.org/obo/go/releases/2026-01-01/go.json' };
  return JSON.stringify({ graphs: [{ meta, nodes: [...live, ...retired], edges }] });
}
