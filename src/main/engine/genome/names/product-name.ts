// Product names as the International Protein Nomenclature Guidelines, which NCBI follows, have them.
import { isUniProtAccession } from '../../formats/text/identifiers.ts';

const PLACEHOLDER =
  /^((conserved|putative|predicted|novel|expressed|hypothetical|uncharacteri[sz]ed|unknown|unnamed|protein|product|of|function|orf|gene|none|n\/?a)\b[\s,.]*)*$/i;
/** Such as Rv1155A, MJ0001, HI_0001, At1g01010, SPAC23H3.04, YGL001W and C1orf12, which name a gene of another genome. */
const LOCUS_TAG =
  /^(?!(UPF|DUF|CYP|P450|IS|Tn|COG|PF|TIGR|F4[23]0|SPAN|PE_PGRS)\d*)([A-Za-z][\w.]{0,11}_[A-Za-z]{0,3}\d{3,}\w*(\.\d)?|[A-Za-z]{1,6}\d{4,}[\w.]*|MG\d{3}(\.\d)?|At[1-5CM]g\d{5}|Os\d\dg\d+|SP[ABC][CP]\w+\.\d+c?|C\w+\.\d\dc?|Y[A-P][LR]\d{3}[WC](-[A-Z])?|C\w{1,2}orf\d+|ORF\w*)$/;
const PLACE =
  /,? \(?(mitochondrial|chloroplastic|cytoplasmic|cytosolic|peroxisomal|glyoxysomal|amyloplastic|chromoplastic|organellar chromatophore|cyanelle|plastid|apicoplast|nuclear)(\/\w+)*( \d+)?\)?$/;
const PROPER_NOUNS =
  /^(Golgi|Holliday|Rieske|Kunitz|Kazal|Bowman|Fanconi|Niemann|Baeyer|Lewis|Willebrand|Toll|Hedgehog|Notch|Rossmann|Tudor|Kelch|Nudix|Werner|Wiskott)$/;
const SHORT_WORDS = /^(Low|Non|Pre|Pro|Bis|Cis|Two|Sex|Gas|Cap|Co|De|Di|Tri|All|Egg|Eye|Oil|Rod|Ion|Fat|Red|End|Gap)$/;
const PROTEIN_SYMBOL = / [A-Z][a-z]{2}[A-Z]\d?$/;

export const isPlaceholder = (name: string): boolean => PLACEHOLDER.test(name.trim());

export const isLocusTag = (word: string): boolean => word.split('/').some((each) => LOCUS_TAG.test(each));

/** `groL2` is the second copy in its own genome. `nqo2`, a subunit 2, is not. */
export function isNumberedCopy(name: string, gene: string): boolean {
  const [, letter, number] = /^[a-z]{3}([A-Z]?)-?(\d)$/.exec(gene) ?? [];
  return name.endsWith(` ${number}`) && (letter !== '' || /ase( [A-Z])? \d$/.test(name));
}

/** Most of a protein's hits have one name, and a page of the queue names dozens of proteins. */
const transferred = new Map<string, string | undefined>();

/** Another protein's name, without what is true of that protein alone. Undefined if nothing is left to say. */
export function transferableName(name: string, gene = ''): string | undefined {
  const key = `${gene} ${name}`;
  if (!transferred.has(key)) transferred.set(key, generalised(name, gene));
  return transferred.get(key);
}

function generalised(name: string, gene: string): string | undefined {
  // A reference protein without a name goes by its accession or its entry name.
  if (isUniProtAccession(name) || /^\w+_[A-Z\d]+$/.test(name)) return undefined;
  const isUnstudied = /^(putative |probable )?uncharacteri[sz]ed /i.test(name);
  let text = name
    .normalize('NFKD')
    .replace(/[^ -~]/g, '')
    .replace(/ ?\[(Cleaved into|Includes|Contains).*| ?\((Fragments?|EC [\d.n-]+)\)|^Isoform \S+ of | precursor\b/g, '')
    .replace(PLACE, '')
    .replace(
      /\b[\d.]+ ?kDa? ?| homolog(ue)?( \w{1,2})?$| homolog(ue)?\b|\s*\bin \S+ (\S+ )?(intergenic |[35]')?region$/g,
      '',
    )
    .replace(/^((probable|putative|possible|potential|predicted|uncharacteri[sz]ed|hypothetical) )+/i, 'putative ')
    .replace(/([Hh])aem\b/g, '$1eme')
    .replace(/\b([Hh])aem/g, '$1em')
    .replace(/\[([^[\]]+)\]$/, '($1)')
    .replace(/([Ss])ulph/g, '$1ulf')
    .split(' ')
    .filter((word) => word !== '' && !isLocusTag(word))
    .join(' ')
    .replace(/[\s,;:/.-]+$/, '');
  if (isNumberedCopy(text, gene)) text = text.slice(0, -2);
  if (isUnstudied) text = text.replace(/ [A-Za-z][a-z]{2}[A-Z]\d?$|(?<=protein) \S*\d\S*$/, '');
  const family = /\b(UPF\d{4})\b/.exec(text)?.[1];
  if (family) return `${family} family protein`;
  return isPlaceholder(text) || !/[A-Za-z]{3}/.test(text)
    ? undefined
    : text.replace(/^(putative )?([A-Za-z]+)/, (_, hedge = '', word) => hedge + lowered(word));
}

/** Abbreviations, symbols and proper nouns keep their capital. */
function lowered(word: string): string {
  const isPlain = /^[A-Z][a-z]{3,}$/.test(word) ? !PROPER_NOUNS.test(word) : SHORT_WORDS.test(word);
  return isPlain ? word.toLowerCase() : word;
}

/** A symbol at the end of a name claims the very ortholog. */
function withoutSymbol(name: string): string {
  const rest = name.replace(PROTEIN_SYMBOL, '');
  return isPlaceholder(rest) || rest.endsWith('protein') ? name : rest;
}

/** For a distant match over the whole length. */
export function putative(name: string): string {
  if (/^protein \w+$/.test(name)) return `${name.slice('protein '.length)}-like protein`;
  return /^putative |(family|domain-containing|-like) protein$/.test(name) ? name : `putative ${withoutSymbol(name)}`;
}

/** For a match over part of either protein. */
export function alike(name: string): string {
  if (/(family|domain-containing|-like|-related) protein$/.test(name)) return name;
  const stem = withoutSymbol(name)
    .replace(/^putative /, '')
    .replace(/^protein | protein$/, '')
    .replace(/-like$/, '');
  return stem.includes('protein') || stem.includes('-like') ? putative(name) : `${stem}-like protein`;
}

/** From the name of an InterPro entry or a signature, such as "Protein kinase domain" or "Enolase, C-terminal". */
export function domainName(title: string): string | undefined {
  const stem = transferableName(
    title
      .replace(/^(Protein|Domain) of unknown function,? \(?(DUF\d+)\)?.*/, '$2')
      .replace(/, .*| (super)?family$|(-like)? domain$/g, ''),
  );
  return stem && `${stem.replace(/ (domain|protein)$/, '')} domain-containing protein`;
}

/** From the name of a catalytic activity. Undefined for one that names a class of reactions. */
export function enzymeName(activity: string): string | undefined {
  const [, name] = /^([^,]*(?:,\S[^,]*)*ase(?: \(.*\))?) activity$/.exec(activity) ?? [];
  return name && `putative ${name}`;
}
