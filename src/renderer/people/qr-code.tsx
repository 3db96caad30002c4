import { renderSVG } from 'uqr';

/** Nobody can type a token on a tablet. */
export function QrCode({ text, label }: { text: string; label: string }) {
  const svg = renderSVG(text, { border: 3 });
  return <img className="qr-code" alt={label} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />;
}
