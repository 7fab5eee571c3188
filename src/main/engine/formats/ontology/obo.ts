import { appended, NONE } from '../../base/arrays.ts';
import { inputError, quote } from '../../base/errors.ts';
import { forEachLine, type Source } from '../text/lines.ts';

/** A `[Term]` stanza, cut down to the tags that GO and its taxon files give meaning to. */
export interface OboTerm {
  id: string;
  line: number;
  name: string;
  namespace: string;
  definition: string;
  isObsolete: boolean;
  altIds: readonly string[];
  subsets: readonly string[];
  replacedBy: readonly string[];
  consider: readonly string[];
  unionOf: readonly string[];
  /** The Enzyme Commission's numbers among its cross-references. */
  ec: readonly string[];
  /** From `is_a`, `relationship` and `property_value` lines. */
  links: readonly { relation: string; target: string }[];
}

export interface OboHeader {
  version: string;
}

export async function readObo(source: Source, visit: (term: OboTerm) => void): Promise<OboHeader> {
  const header = { version: '', namespace: '' };
  let term: OboTerm | undefined;
  let inHeader = true;
  const close = (): void => {
    if (term?.id === '') throw inputError(source.name, term.line, 'the term has no id');
    if (term) visit(term);
  };
  await forEachLine(source, (raw, line) => {
    // A third of GO's lines are synonyms, and cross-references that nothing here uses.
    if (raw.startsWith('synonym:') || (raw.startsWith('xref:') && !raw.startsWith('xref: EC:'))) return;
    const text = raw.trim();
    if (text === '' || text[0] === '!') return;
    if (text[0] === '[') {
      close();
      inHeader = false;
      term = /^\[term\]/i.test(text) ? emptyTerm(line, header.namespace) : undefined;
      return;
    }
    const colon = text.indexOf(':');
    if (colon < 1 || text[0] === '<') {
      throw inputError(source.name, line, `expected an OBO line of the form "tag: value", but found ${quote(text)}`);
    }
    const tag = text.slice(0, colon).trimEnd();
    const value = text.slice(colon + 1).trimStart();
    if (term && tag === 'id' && term.id !== '') {
      throw inputError(source.name, line, `${term.id} has a second id; a "[Term]" line is missing above it`);
    }
    if (term) readTag(term, tag, value);
    else if (inHeader && tag === 'data-version') header.version = value;
    else if (inHeader && tag === 'default-namespace') header.namespace = value;
  });
  close();
  return { version: header.version };
}

export function emptyTerm(line: number, namespace: string): OboTerm {
  return {
    id: '',
    name: '',
    definition: '',
    line,
    namespace,
    isObsolete: false,
    altIds: NONE,
    subsets: NONE,
    replacedBy: NONE,
    consider: NONE,
    unionOf: NONE,
    ec: NONE,
    links: NONE,
  };
}

function readTag(term: OboTerm, tag: string, value: string): void {
  switch (tag) {
    case 'id':
      term.id = firstWord(value);
      break;
    case 'name':
      term.name = unescapeText(value.includes(' !') ? value.replace(/\s+!\s.*$/, '') : value);
      break;
    case 'namespace':
      term.namespace = firstWord(value);
      break;
    case 'def':
      term.definition = unescapeText(/^"([^"\\]*(?:\\.[^"\\]*)*)"/.exec(value)?.[1] ?? value);
      break;
    case 'is_obsolete':
      term.isObsolete = firstWord(value).toLowerCase() === 'true';
      break;
    case 'alt_id':
      term.altIds = appended(term.altIds, firstWord(value));
      break;
    case 'subset':
      term.subsets = appended(term.subsets, firstWord(value));
      break;
    case 'replaced_by':
      term.replacedBy = appended(term.replacedBy, firstWord(value));
      break;
    case 'consider':
      term.consider = appended(term.consider, firstWord(value));
      break;
    case 'union_of':
      term.unionOf = appended(term.unionOf, firstWord(value));
      break;
    case 'xref':
      if (value.startsWith('EC:')) term.ec = appended(term.ec, firstWord(value).slice(3));
      break;
    case 'is_a':
      term.links = appended(term.links, { relation: 'is_a', target: firstWord(value) });
      break;
    case 'relationship':
    case 'property_value': {
      const relation = firstWord(value);
      term.links = appended(term.links, { relation, target: firstWord(value.slice(relation.length).trimStart()) });
    }
  }
}

function firstWord(value: string): string {
  const end = value.search(/[\s!{]/);
  return end < 0 ? value : value.slice(0, end);
}

function unescapeText(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(/\\(.)/g, (_, character: string) => ('ntW'.includes(character) ? ' ' : character));
}
