import { Badge } from '../ui/badge.tsx';
import { Panel as PlainPanel, type PanelProps } from '../ui/panel.tsx';

/** A panel that says so when its figures are of the invented audience. */
export const Panel = ({ simulated, ...props }: PanelProps & { simulated?: boolean }) => (
  <PlainPanel {...props} actions={simulated && <Badge tone="warning">Simulated</Badge>} />
);
