import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { queries } from './app/engine.ts';
import './styles/base.css';
import './styles/screens.css';
import './styles/review.css';
import './styles/log.css';
import './styles/protein.css';
import './styles/graph.css';
import './styles/genome.css';
import './styles/evaluate.css';

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
