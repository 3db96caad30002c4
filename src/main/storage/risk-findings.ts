import type { RiskFindings } from '../../shared/risks.ts';

/** Shared by most posts of an open match. */
const NONE: RiskFindings = { risks: [] };

export const packRisks = ({ risks, riskWords, watched }: RiskFindings) =>
  risks.length > 0 || watched ? JSON.stringify({ risks, riskWords, watched }) : null;

export const unpackRisks = (packed: string | null): RiskFindings => (packed ? JSON.parse(packed) : NONE);
