import './people.css';
import { Unlink } from 'lucide-react';
import { Empty } from '../ui/placeholder.tsx';

export function Revoked() {
  return (
    <main className="revoked" role="alert">
      <Empty icon={Unlink} title="This link has been revoked">
        Ask the producer for a new one.
      </Empty>
    </main>
  );
}
