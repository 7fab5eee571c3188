// A protein's names, from its homologs, its terms and other tools' findings.
import { type Confidence, type Names, NO_NAME, type Sourced } from '../../../contract/names.ts';
import { commonClass, ecDepth, narrowest, numberOfTerm } from './ec-numbers.ts';
import {
  alike,
  domainName,
  enzymeName,
  isLocusTag,
  isNumberedCopy,
  putative,
  transferableName,
} from './product-name.ts';

export interface Homolog {
  xref: string;
  name: string;
  gene: string;
  ec: string[];
  bits: number;
  expect: number;
  /** Shares, from 0 to 1. */
  identity: number;
  queryCover: number;
  donorCover: number;
}

/** A molecular function that the protein is exported with, directly or through a descendant. */
export interface Activity {
  goId: string;
  name: string;
  ec: readonly string[];
  /** Those of its descendants in GO. */
  ecBelow: readonly string[];
  /** Whether it has a row of its own. An ancestor's number is often that of another enzyme. */
  isExported: boolean;
  score: number;
}

export interface NameEvidence {
  /** Best first. */
  homologs: Homolog[];
  activities: Activity[];
  /** Those of the terms that a curator rejected. */
  rejectedEc: string[];
  /** From the tools that the curator trusts. */
  toolEc: Sourced[];
  domains: { name: string; source: string }[];
}

// Enzymes mostly keep their reaction above 40% identity over the whole length, and nearly always above 60%.
const CLOSE_IDENTITY = 0.6;
const SAME_FUNCTION_IDENTITY = 0.4;
const WHOLE = 0.8;
const MOST = 0.7;
const PART = 0.5;
const MAX_EXPECT = 1e-10;
/** A homolog within this share of another's bits is about as near. */
export const ABOUT_AS_NEAR = 0.9;
/** A distant homolog with less than this share of the best one's bits is of another subfamily. */
const FAR_BEHIND = 0.5;
/** GO puts every ATPase and GTPase under this number, which the Enzyme Commission keeps for one enzyme. */
const ANY_NTPASE = '3.6.1.15';
const BACTERIAL_SYMBOL = /^[a-z]{3}([A-Z][A-Za-z]?)?\d{0,2}$/;

type Match = 'close' | 'whole' | 'distant' | 'partial';
const CONFIDENCE: Record<Match, Confidence> = { close: 'high', whole: 'medium', distant: 'low', partial: 'low' };

function matchOf({ identity, expect, queryCover, donorCover }: Homolog): Match | undefined {
  const cover = Math.min(queryCover, donorCover);
  if (cover >= WHOLE && identity >= CLOSE_IDENTITY) return 'close';
  if (expect > MAX_EXPECT) return undefined;
  if (cover >= WHOLE && identity >= SAME_FUNCTION_IDENTITY) return 'whole';
  if (cover >= MOST) return 'distant';
  return Math.max(queryCover, donorCover) >= PART ? 'partial' : undefined;
}

const isWhole = (match: Match | undefined): boolean => match === 'close' || match === 'whole';

/** The nearest homolog with a name that says something. One that matches in full outranks a slightly nearer one. */
function nameDonor(homologs: Homolog[]): (Homolog & { match: Match; product: string }) | undefined {
  const named = homologs.flatMap((homolog) => {
    const [match, product] = [matchOf(homolog), transferableName(homolog.name, homolog.gene)];
    if (!match || !product) return [];
    const isParalog = match === 'distant' && homolog.bits < FAR_BEHIND * homologs[0].bits;
    return { ...homolog, match: isParalog ? 'partial' : match, product };
  });
  return named.find(({ match, bits }) => isWhole(match) && bits >= ABOUT_AS_NEAR * named[0].bits) ?? named[0];
}

export const withoutCopyNumber = (gene: string): string => gene.replace(/-?\d$/, '');

/** The symbol of the nearest homolog that has one, unless a homolog of another gene and name is about as near. */
export function proposeSymbol(homologs: Homolog[], isProkaryote: boolean): (Sourced & { bits: number }) | undefined {
  const donor = nameDonor(homologs);
  const symbolOf = ({ gene, name }: Homolog): string =>
    isProkaryote && isNumberedCopy(name, gene) ? withoutCopyNumber(gene) : gene;
  if (!donor || !isWhole(donor.match)) return undefined;
  const symbol = symbolOf(donor);
  const isUsable = isProkaryote
    ? BACTERIAL_SYMBOL.test(symbol)
    : /^[A-Za-z][\w.-]+$/.test(symbol) && !isLocusTag(symbol);
  const isRival = (other: Homolog): boolean =>
    other.gene !== '' &&
    other.bits >= ABOUT_AS_NEAR * donor.bits &&
    symbolOf(other).toLowerCase() !== symbol.toLowerCase() &&
    transferableName(other.name, other.gene)?.toLowerCase() !== donor.product.toLowerCase();
  // A symbol with y gives only a place on the map of another species.
  const isProvisional = /^y[a-z]{2}[A-Z]/.test(symbol) && donor.match !== 'close';
  if (!isUsable || isProvisional || homologs.some(isRival)) return undefined;
  return { value: symbol, source: donor.xref, confidence: CONFIDENCE[donor.match], bits: donor.bits };
}

/** A symbol goes to the one gene that is clearly nearest to its bearer. `proposed` has one entry for each gene. */
export function clearOrthologs<Proposal extends Sourced & { bits: number }>(
  proposed: (Proposal | undefined)[],
): (Sourced | undefined)[] {
  const bySymbol = Map.groupBy(proposed, (each) => each?.value.toLowerCase());
  return proposed.map((own) => {
    if (!own) return undefined;
    const { bits, value, source, confidence } = own;
    const isShared = bySymbol
      .get(value.toLowerCase())
      ?.some((other) => other && other !== own && other.bits >= ABOUT_AS_NEAR * bits);
    return isShared ? undefined : { value, source, confidence };
  });
}

export function proposeNames({
  homologs,
  activities,
  rejectedEc,
  toolEc,
  domains,
}: NameEvidence): Omit<Names, 'symbol'> {
  const found = nameDonor(homologs);
  // A curator who rejects an enzyme's activity rejects its name too.
  const donor = found?.ec.some((ec) => rejectedEc.includes(ec)) ? undefined : found;
  const enzymes = activities
    .map((activity) => ({ ...activity, number: commonClass(activity.ec) }))
    .filter(({ number }) => ecDepth(number) >= 3 && number !== ANY_NTPASE)
    .sort((a, b) => ecDepth(b.number) - ecDepth(a.number) || b.score - a.score);
  const fromDonor = (value: string): Sourced | undefined =>
    donor && { value, source: donor.xref, confidence: CONFIDENCE[donor.match] };
  const products: (Sourced | undefined)[] = [
    donor && isWhole(donor.match) ? fromDonor(donor.product) : undefined,
    donor?.match === 'distant' ? fromDonor(putative(donor.product)) : undefined,
    ...enzymes.map(({ name, goId }): Sourced => ({ value: enzymeName(name) ?? '', source: goId, confidence: 'low' })),
    donor && fromDonor(alike(donor.product)),
    ...domains.map(({ name, source }): Sourced => ({ value: domainName(name) ?? '', source, confidence: 'low' })),
  ];
  const byDonor = donor && isWhole(donor.match) ? donor.ec.flatMap((ec) => fromDonor(ec) ?? []) : [];
  const byTerms = enzymes.flatMap(({ number, ecBelow, isExported, goId, score }): Sourced[] => {
    const value = isExported && numberOfTerm(number, ecBelow);
    return value ? [{ value, source: goId, confidence: score >= 0.9 ? 'medium' : 'low' }] : [];
  });
  return {
    product: products.find((each) => each?.value) ?? { value: NO_NAME, source: '' },
    // An ortholog's own record is surer than terms gathered from the whole family.
    ec: narrowest([
      ...(byDonor.some(({ value }) => ecDepth(value) === 4) ? byDonor : [...byDonor, ...byTerms]),
      ...toolEc.filter(({ value }) => !rejectedEc.includes(value)),
    ]),
  };
}
