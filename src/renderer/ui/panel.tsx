import './panel.css';
import type { ReactNode } from 'react';

export interface PanelProps {
  title: string;
  about?: ReactNode;
  /** At the right of the title. */
  actions?: ReactNode;
  /** Across every column of its grid. */
  wide?: boolean;
  children: ReactNode;
}

export function Panel({ title, about, actions, wide, children }: PanelProps) {
  return (
    <section className="titled-panel" aria-label={title} data-wide={wide || undefined}>
      <div className="titled-panel-head">
        <div>
          <h2>{title}</h2>
          {about && <p className="note">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
