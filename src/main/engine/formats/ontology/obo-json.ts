// GO's JSON, in the OBO Graphs layout.
import { z } from 'zod';
import { appended } from '../../base/arrays.ts';
import { forEachJsonItem } from '../text/json.ts';
import type { Source } from '../text/lines.ts';
import { emptyTerm, type OboHeader, type OboTerm } from './obo.ts';

const WANTED = /^graphs\.0\.(meta|(nodes|edges)\.\d+)$/;
const text = z.string();
const Item = z
  .object({
    id: text,
    lbl: text,
    sub: text,
    pred: text,
    obj: text,
    version: text,
    meta: z
      .object({
        definition: z.object({ val: text.optional() }),
        deprecated: z.boolean(),
        subsets: z.array(text),
        basicPropertyValues: z.array(z.object({ pred: text, val: text.default('') })),
      })
      .partial(),
  })
  .partial();

/** `GO:0005634` from its IRI, or the fragment of a property's. */
const shortId = (iri: string): string => iri.replace(/^.*[#/]/, '').replace(/_(?=\d+$)/, ':');

/** A term's `line` is 0, since such files are often one line. */
export async function readOboJson(source: Source, visit: (term: OboTerm) => void): Promise<OboHeader> {
  const terms = new Map<string, OboTerm>();
  const edges: { id: string; relation: string; target: string }[] = [];
  let version = '';
  await forEachJsonItem(source, WANTED, "GO's JSON", (value) => {
    const item = Item.parse(value);
    if (item.sub && item.pred && item.obj)
      edges.push({ id: shortId(item.sub), relation: shortId(item.pred), target: shortId(item.obj) });
    else if (item.id) terms.set(shortId(item.id), termOf(shortId(item.id), item));
    else version = /releases\/[^/]+/.exec(item.version ?? '')?.[0] ?? item.version ?? '';
  });
  for (const { id, ...link } of edges) {
    const term = terms.get(id);
    if (term) term.links = appended(term.links, link);
  }
  for (const term of terms.values()) visit(term);
  return { version };
}

function termOf(id: string, { lbl = '', meta = {} }: z.infer<typeof Item>): OboTerm {
  const properties = (meta.basicPropertyValues ?? []).map(({ pred, val }) => ({
    relation: shortId(pred),
    target: shortId(val),
  }));
  const valuesOf = (name: string): string[] =>
    properties.filter(({ relation }) => relation === name).map(({ target }) => target);
  return {
    ...emptyTerm(0, valuesOf('hasOBONamespace')[0] ?? ''),
    id,
    name: lbl,
    definition: meta.definition?.val ?? '',
    isObsolete: meta.deprecated ?? false,
    subsets: (meta.subsets ?? []).map(shortId),
    altIds: valuesOf('hasAlternativeId'),
    replacedBy: valuesOf('IAO:0100001'),
    consider: valuesOf('consider'),
    links: properties.filter(({ relation }) => relation.startsWith('RO:')),
  };
}
