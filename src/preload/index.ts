import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../shared/contract/index.ts';
import type { CoreEvent } from '../shared/contract/operation.ts';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('call', name, input),
  onChange(listener) {
    const relay = (_ipc: unknown, event: CoreEvent) => listener(event);
    ipcRenderer.on('change', relay);
    return () => void ipcRenderer.off('change', relay);
  },
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('touchline', bridge);
