import './core/no-eval.ts';
import './overlay/fonts.css';
import './styles/tokens.css';
import './styles/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { followChanges, queryClient } from './core/query-client.ts';
import { listenForKeys } from './keys/actions.ts';
import { App } from './shell/app.tsx';
import { blockNativePopups, pressButtonsOnce } from './ui/input-guards.ts';

followChanges();
listenForKeys();
pressButtonsOnce();
blockNativePopups();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
