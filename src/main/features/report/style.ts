export const STYLE = `
@page { size: A4; margin: 14mm; }
* { box-sizing: border-box; margin: 0; }
html { background: #eef1f0; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 976px; margin: 32px auto; padding: 48px; background: #fff; color: #1c2628;
  font: 14px/1.45 Inter, system-ui, -apple-system, 'Segoe UI', sans-serif; overflow-wrap: anywhere; }
h1 { margin: 6px 0 2px; font-size: 34px; line-height: 1.15; letter-spacing: -0.025em; }
h2 { margin-bottom: 12px; padding-bottom: 6px; border-bottom: 2px solid #1c2628; font-size: 17px; break-after: avoid; }
h3 { font-size: 15px; }
section { margin-top: 34px; }
svg { display: block; width: 100%; height: auto; overflow: visible; font-family: inherit; font-size: 12px; }
svg text { white-space: pre; }
ol { padding: 0; list-style: none; }
.eyebrow { color: #4a6400; font-size: 12px; font-weight: 700; letter-spacing: 0.08em; text-transform: uppercase; }
.note { color: #566467; font-size: 12.5px; font-weight: 400; }
.figures { display: flex; flex-wrap: wrap; gap: 12px 44px; margin-top: 24px; }
.figures div { display: flex; flex-direction: column-reverse; }
.figures dd { font-size: 26px; font-weight: 650; letter-spacing: -0.02em; }
.whole, .moment, .post, tr { break-inside: avoid; }
.halves { display: grid; grid-template-columns: 1fr 1fr; gap: 40px; }
.key { margin-top: 6px; text-align: center; }
.key i { display: inline-block; width: 10px; height: 10px; margin: 0 5px 0 12px; }
.moment { display: grid; grid-template-columns: 200px minmax(0, 1fr); gap: 20px; padding: 14px 0; border-bottom: 1px solid #dce2e1; }
.moment header { display: grid; grid-template-columns: 24px 1fr; gap: 0 10px; align-content: start; }
.moment header .note { grid-column: 2; }
.number { height: 24px; border: 1px solid; border-radius: 50%; font-size: 12px; line-height: 22px; text-align: center; }
.number.goal { background: #1c2628; color: #fff; border-color: #1c2628; }
.post + .post { margin-top: 12px; }
.post blockquote { overflow: hidden; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 6px 16px 6px 0; border-bottom: 1px solid #dce2e1; text-align: left; vertical-align: top; }
th, td:not(:last-child) { white-space: nowrap; }
footer { margin-top: 34px; }
@media print { html { background: none; } body { max-width: none; margin: 0; padding: 0; font-size: 12px; }
  h1 { font-size: 25px; } .note { font-size: 11px; } section { margin-top: 24px; } }
@media screen and (max-width: 720px) { body { margin: 0; padding: 20px; } .halves, .moment { grid-template-columns: 100%; } }
`;
