import type { ReactNode } from 'react';

/** Stands where a chart would be, and says what the data lacks. */
export const Lacking = ({ children }: { children: ReactNode }) => <p className="lab-lacking note">{children}</p>;

export function Key({ colours }: { colours: Record<string, string> }) {
  return (
    <ul className="lab-key">
      {Object.entries(colours).map(([name, background]) => (
        <li key={name}>
          <i style={{ background }} />
          {name}
        </li>
      ))}
    </ul>
  );
}

interface FiguresProps {
  label: string;
  headings: string[];
  /** The first cell of each row names it. */
  rows: [name: string, ...cells: ReactNode[]][];
}

export function Figures({ label, headings, rows }: FiguresProps) {
  return (
    <table className="lab-figures figure" aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
