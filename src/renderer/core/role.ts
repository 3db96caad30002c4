import { type OperationName, contract } from '../../shared/contract/index.ts';
import type { Me } from '../../shared/contract/people.ts';
import { isAllowed } from '../../shared/roles.ts';
import { queryClient } from './query-client.ts';

/** The app draws nothing until the core has named the role, which never changes while a page is open. */
export const ownRole = () => queryClient.getQueryData<Me>(['me', {}])?.role ?? 'presenter';

/** Whether to offer an operation. The core checks again. */
export const may = (name: OperationName) => isAllowed(ownRole(), contract[name].roles);
