import type { RiskFindings } from '../../shared/risks.ts';

/** One shared value for the many posts that have no risk, to save memory. */
const NONE: RiskFindings = { risks: [] };

export const packRisks = ({ risks, riskWords, watched }: RiskFindings) =>
  risks.length > 0 || watched ? JSON.stringify({ risks, riskWords, watched }) : null;

export const unpackRisks = (packed: string | null): RiskFindings => (packed ? JSON.parse(packed) : NONE);
