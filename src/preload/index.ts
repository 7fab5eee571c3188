import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, CHANNELS, type WindowEvent } from '../main/contract/bridge.ts';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input),
  pathOfDropped: (file) => ipcRenderer.invoke(CHANNELS.dropped, webUtils.getPathForFile(file)),
  listen(listener) {
    const relay = (_sender: unknown, event: WindowEvent): void => listener(event);
    ipcRenderer.on(CHANNELS.event, relay);
    return () => ipcRenderer.off(CHANNELS.event, relay);
  },
};

contextBridge.exposeInMainWorld('ontoscribe', bridge);
