import { useState } from 'react';
import { SLUR_TIER, TIER_NAMES, type TermChanges } from '../../shared/scores.ts';
import { changeSettings, useSettings } from '../core/settings.ts';
import { capital } from '../text/format.ts';
import { AddTerm } from '../ui/add-term.tsx';
import { Chip } from '../ui/badge.tsx';
import { Select } from '../ui/field.tsx';
import { PageSection } from '../ui/page.tsx';

const tierLabel = (tier: number) => (tier === SLUR_TIER ? 'all hours' : TIER_NAMES[tier]!);
const TIERS = TIER_NAMES.map((_, tier) => [String(tier), capital(tierLabel(tier))] as const)
  .slice(1)
  .reverse();

export function TermSettings() {
  const { added, allowed } = useSettings().terms;
  const [tier, setTier] = useState(SLUR_TIER);
  const without = (terms: string[]): TermChanges => {
    const gone = new Set(terms.map((term) => term.toLowerCase()));
    return {
      added: added.filter(({ term }) => !gone.has(term.toLowerCase())),
      allowed: allowed.filter((term) => !gone.has(term.toLowerCase())),
    };
  };
  const remove = (term: string) => changeSettings({ terms: without([term]) });
  const hold = (terms: string[]) => {
    const rest = without(terms);
    changeSettings({ terms: { ...rest, added: [...rest.added, ...terms.map((term) => ({ term, tier }))] } });
  };
  const allow = (terms: string[]) => {
    const rest = without(terms);
    changeSettings({ terms: { ...rest, allowed: [...rest.allowed, ...terms] } });
  };
  return (
    <PageSection
      title="Term list"
      about="Your changes to the built-in list of swearing and slurs. Put commas between terms. One given a tier follows the desk’s Swearing slider and the watershed."
    >
      <div className="columns">
        <div className="stack">
          <AddTerm label="Hold a word or phrase" onAdd={hold}>
            <Select
              bare
              label="Tier"
              value={String(tier)}
              options={TIERS}
              onChange={(value) => setTier(Number(value))}
            />
          </AddTerm>
          {added.length === 0 ? (
            <p className="note">You have added no terms.</p>
          ) : (
            <ul className="chips" aria-label="Added terms">
              {added.map(({ term, tier }) => (
                <Chip key={term} removeLabel={`Remove ${term}`} onRemove={() => remove(term)}>
                  {term}
                  <small>{tierLabel(tier)}</small>
                </Chip>
              ))}
            </ul>
          )}
        </div>
        <div className="stack">
          <AddTerm label="Allow a word or name" onAdd={allow} />
          {allowed.length === 0 ? (
            <p className="note">Allow a name that the list mistakes for swearing.</p>
          ) : (
            <ul className="chips" aria-label="Allowed terms">
              {allowed.map((term) => (
                <Chip key={term} removeLabel={`Remove ${term}`} onRemove={() => remove(term)}>
                  {term}
                  <small>allowed</small>
                </Chip>
              ))}
            </ul>
          )}
        </div>
      </div>
    </PageSection>
  );
}
